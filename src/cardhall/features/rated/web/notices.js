/** What is said of the queue, on any page. */

import { h } from "../../../web/core/dom.js";
import { gameName } from "../../../web/core/games.js";
import { t } from "../../../web/core/i18n.js";
import { here } from "../../../web/core/router.js";
import { hall } from "../../../web/core/session.js";
import { button } from "../../../web/ui/controls.js";
import { joinQueue, leaveQueue, offline, ticket } from "./queue.js";

export const ratedTitle = () => t("rated.title", { game: gameName(hall.rated.game) });

/** @param {number} count of people in the queue, apart from this player */
export function othersWaiting(count) {
  return count ? t("queue.others", { count }) : t("queue.others.none");
}

export function queueNotice() {
  // The queue's own page says the rest itself.
  const onItsPage = here().pathname === "/rated";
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
