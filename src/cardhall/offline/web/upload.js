/** Hands the games that were finished on this device in to the hall that it came from. */

import { t } from "../../web/core/i18n.js";
import { settings } from "../../web/core/settings.js";
import { toast } from "../../web/ui/notices.js";
import { store } from "./store.js";

/** @typedef {import("./store.js").Row & {refused?: string}} Kept with the reason, if the hall will never take it */

/** Its moves are not a game, or it is too long. After any other refusal it is sent again. */
const FINAL_REFUSALS = ["upload_event", "upload_unfinished", "upload_too_long", "body_too_big"];

/**
 * Not `api.js`, which on the device leads to the worker.
 * @param {string} path
 * @param {object} [body]
 */
function askHall(path, body) {
  const headers = { "Accept-Language": settings.language, "Content-Type": "application/json" };
  return fetch(path, body && { method: "POST", headers, body: JSON.stringify(body) });
}

/** @returns {Promise<Kept[]>} newest first */
export async function notHandedIn() {
  /** @type {import("./store.js").Row[]} */
  const tables = JSON.parse(await store.tables());
  const over = tables.filter(({ status }) => status === "over");
  // True, or the reason for a refusal. 0.2.0 wrote false for any refusal, even one that would have passed.
  const marks = await Promise.all(over.map(async ({ id }) => JSON.parse(await store.get(`sent ${id}`))));
  return over
    .flatMap((row, place) => (marks[place] === true ? [] : { ...row, refused: marks[place] || undefined }))
    .sort((one, other) => other.listing.updated_at - one.listing.updated_at);
}

async function hasPlayer() {
  const { me, signed_out, games } = await (await askHall("/api/hall")).json();
  // Someone who was signed out wants these games in their account, and not with a new guest.
  return Boolean(me) || (Boolean(games) && !signed_out && (await askHall("/api/guests", {})).ok);
}

async function sendAll() {
  const ids = (await notHandedIn()).flatMap(({ id, refused }) => (refused ? [] : id)).reverse();
  if (ids.length === 0 || !(await hasPlayer())) return 0;
  let count = 0;
  for (const id of ids) {
    const [asked, events] = (await Promise.all([store.get(`asked ${id}`), store.entries(id, 1)])).map(
      (text) => JSON.parse(text),
    );
    const reply = await askHall("/api/me/offline-games", { id, asked, events });
    const { error, message } = await reply.json();
    if (reply.ok) count++;
    // The rest would meet the same trouble, unless it lies in this game.
    else if (reply.status !== 400 && reply.status !== 413) break;
    else if (!FINAL_REFUSALS.includes(error)) continue;
    else toast(t("device.not_taken", { reason: message }));
    await store.put(`sent ${id}`, JSON.stringify(reply.ok || message));
  }
  return count;
}

let sending = Promise.resolve(0);

/** Gives how many the hall took. With no connection that is none, and they wait for the next call. */
export async function uploadFinished() {
  // One tab at a time, or two might each become a new guest. Plain HTTP has no locks.
  const send = () => navigator.locks?.request("cardhall upload", sendAll) ?? sendAll();
  const count = await (sending = sending.then(send).catch(() => 0));
  if (count) toast(t("device.handed_in", { count }));
  return count;
}
