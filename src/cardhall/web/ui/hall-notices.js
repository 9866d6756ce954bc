/** What the hall and its features have to tell a player on whichever page they are. */

import { transport } from "../core/api.js";
import { h, render } from "../core/dom.js";
import { features } from "../core/features.js";
import { t } from "../core/i18n.js";
import { here } from "../core/router.js";
import { onPlayer, signInPath, wasSignedOut } from "../core/session.js";
import { buttonLink } from "./controls.js";
import { placeNotice, watchRequests } from "./place.js";
import { unsavedNotice } from "./saving.js";

/**
 * @param {AbortSignal} signal
 * @param {import("../table/room.js").Room} [room] on a table's page
 */
export function hallNotices(signal, room) {
  const element = h("div", { class: "hall-notices", role: "status" });
  const ofHall = () => [
    signedOutNotice(),
    placeNotice(),
    features.map((feature) => feature.notices?.(room?.latest)),
  ];
  const build = () => [unsavedNotice(), (transport.notices ?? ofHall)()];
  watchNotices(() => render(element, build), signal);
  return element;
}

const changes = new EventTarget();

/**
 * @param {() => void} listener called now, and whenever a feature has news
 * @param {AbortSignal} signal
 */
export function watchNotices(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  listener();
}

/** A feature calls this when its notices may have changed. */
export const redrawNotices = () => changes.dispatchEvent(new Event("change"));

onPlayer(redrawNotices);
watchRequests(redrawNotices);

function signedOutNotice() {
  if (!wasSignedOut() || here().pathname === "/account") return null;
  const signIn = buttonLink(t("account.sign_in_again"), signInPath(), { class: "primary small" });
  return h("p", { class: "notice urgent" }, t("account.signed_out"), signIn);
}
