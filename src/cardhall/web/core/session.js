/** Who is playing in this browser, and what this server offers. */

import { api, transport } from "./api.js";
import { go, here } from "./router.js";
import { recall, remember } from "./settings.js";

/** @import { About } from "../../api/home.py" */
/** @import { Who as Player } from "../../hall/players.py" */
/** @import { Offers } from "../../server/feature.py" */

/** @type {About & Offers} */
export let hall;

/** @type {Player | null} */
export let player = null;

/** The name of the account last seen in this browser, until it signs out here. */
export let lastAccount = recall("account", /** @type {string | null} */ (null));

/** @type {(() => void)[]} */
const listeners = [];

export async function loadHall() {
  hall = /** @type {typeof hall} */ (await api("GET /api/hall", {}));
  // A device's one player is no account, and shares this storage with its hall.
  if (hall.me && !transport.onDevice) rememberAccount(hall.me);
  become(hall.me);
}

/** @param {AbortSignal} signal */
export async function loadFront(signal) {
  return /** @type {import("./features.js").Front} */ (await api("GET /api/me", {}, signal));
}

/** @param {() => void} listener called when someone else is playing, or the same player with another name or avatar */
export function onPlayer(listener) {
  listeners.push(listener);
}

/** @param {Player | null} signedIn null for signing out on purpose */
export function setPlayer(signedIn) {
  hall.signed_out = false;
  rememberAccount(signedIn);
  become(signedIn);
}

/** Whether a sign-in has ended without its being asked for on this page: on another device, say. */
export function wasSignedOut() {
  return !player && (hall.signed_out || lastAccount !== null);
}

/** The address of the page for signing in, which then leads back to this one. */
export function signInPath() {
  const { pathname, search } = here();
  if (pathname === "/account") return pathname + search;
  return pathname === "/" ? "/account" : `/account?${new URLSearchParams({ next: pathname + search })}`;
}

/** Takes someone who was signed out to the page that says so, and aborts what they were doing. */
export async function checkSignedIn() {
  await loadHall();
  if (!wasSignedOut()) return;
  go(signInPath(), { replace: true });
  throw new DOMException("Signed out", "AbortError");
}

/** Nobody has to sign up: a stranger becomes a guest when first they need a seat. */
export async function ensurePlayer() {
  // Another tab may have signed in or out, and a new guest would replace its cookie.
  await checkSignedIn();
  if (!player) await becomeGuest();
  return /** @type {Player} */ (player);
}

export async function becomeGuest() {
  setPlayer((await api("POST /api/guests", {})).player);
}

/** @param {Player | null} someone */
function rememberAccount(someone) {
  lastAccount = someone && !someone.guest ? someone.name : null;
  remember("account", lastAccount);
}

/** @param {Player | null} someone */
function become(someone) {
  const [before, after] = [player, someone].map(
    (one) => `${one?.id} ${one?.guest} ${one?.name} ${one?.avatar}`,
  );
  player = someone;
  if (before !== after) for (const listener of listeners) listener();
}
