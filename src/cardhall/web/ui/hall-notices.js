/** What the hall has to tell a player on whichever page they are: the queue, invitations, being signed out. */

import { api, transport } from "../core/api.js";
import { h, render } from "../core/dom.js";
import { gameName } from "../core/games.js";
import { t } from "../core/i18n.js";
import { checkPeople, people, watchPeople } from "../../features/lobby/web/invitations.js";
import { joinQueue, leaveQueue, offline, ticket, watchQueue } from "../../features/rated/web/queue.js";
import { go } from "../core/router.js";
import { hall, signInPath, wasSignedOut } from "../core/session.js";
import { markedName } from "./avatar.js";
import { button, buttonLink } from "./controls.js";

const INVITATIONS_SHOWN = 2;

/** @param {AbortSignal} signal */
export function hallNotices(signal) {
  if (transport.notices) return transport.notices();
  const element = h("div", { class: "hall-notices", role: "status" });
  const draw = () => render(element, () => [signedOutNotice(), queueNotice(), invitationNotices()]);
  watchQueue(draw, signal);
  watchPeople(draw, signal);
  return element;
}

/** @param {number} count of people in the queue, apart from this player */
export function othersWaiting(count) {
  return count ? t("queue.others", { count }) : t("queue.others.none");
}

function signedOutNotice() {
  if (!wasSignedOut() || location.pathname === "/account") return null;
  const signIn = buttonLink(t("account.sign_in_again"), signInPath(), { class: "primary small" });
  return h("p", { class: "notice urgent" }, t("account.signed_out"), signIn);
}

function queueNotice() {
  // The queue's own page says the rest itself.
  const onItsPage = location.pathname === "/rated";
  const seconds = { count: hall.rated.ticket_s };
  const stop = (/** @type {string} */ key) => button(t(key), leaveQueue, { class: "small quiet" });
  const spinner = h("span", { class: "spinner" });
  if (offline) return h("p", { class: "notice urgent" }, spinner, t("queue.offline", seconds));
  if (ticket?.state === "waiting") {
    const words = h("span", {}, `${t("queue.notice")} · ${othersWaiting(ticket.others)}`);
    return !onItsPage && h("p", { class: "notice" }, spinner, words, stop("queue.stop"));
  }
  if (!ticket?.lapsed) return null;
  const again = !onItsPage && button(t("queue.again"), () => joinQueue(), { class: "small primary" });
  return h("p", { class: "notice urgent" }, t("queue.lapsed", seconds), again, stop("ui.close"));
}

function invitationNotices() {
  // Nobody should be drawn away from a rated game, or invited to the table that they are looking at.
  if (location.pathname === `/t/${ticket?.table}`) return null;
  const open = people.invitations.filter(({ table }) => location.pathname !== `/t/${table}`);
  return open.slice(0, INVITATIONS_SHOWN).map(invitationNotice);
}

/** @param {import("../wire.js").Invitation} invitation */
function invitationNotice({ table, game, sender: name, guest }) {
  async function accept() {
    await api.post(`/api/tables/${table}/join`).finally(checkPeople);
    await go(`/t/${table}`);
  }
  const decline = () => api.delete(`/api/invitations/${table}`).then(checkPeople);
  return h(
    "p",
    { class: "notice", "data-key": table },
    t("people.invitation", { name: markedName({ name, guest }), game: gameName(game) }),
    h(
      "span",
      { class: "row tight" },
      button(t("queue.accept"), accept, { class: "primary small" }),
      button(t("people.decline"), decline, { class: "quiet small" }),
    ),
  );
}
