/** Tells people elsewhere in the hall that others are waiting for a rated game. */

import { allowCalls, call, mayCall } from "../../../web/core/calls.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { news } from "../../../web/core/news.js";
import { hall } from "../../../web/core/session.js";
import { recall, remember } from "../../../web/core/settings.js";
import { button, savedToggle } from "../../../web/ui/controls.js";
import { redrawNotices } from "../../../web/ui/hall-notices.js";
import { joinQueue, ticket } from "./queue.js";

const WISH = "rated.call";

/** Counts the times that the queue has filled, so that each is called once. */
let fillings = 0;
let isDismissed = false;

const needed = () => hall.rated.seats - 1;
const needsOne = () => recall(WISH, false) && ticket?.state === "idle" && (news?.queue_size ?? 0) >= needed();
const words = () => t("queue.waiting", { count: news?.queue_size });

/** @returns {import("../../../web/core/features.js").Errand | false} */
export function waitingErrand() {
  const count = hall.rated.waiting - Number(ticket?.state === "waiting");
  return count > 0 && { place: 1, icon: "star", title: t("queue.waiting", { count }), to: "/rated" };
}

export function callSwitch() {
  /** @param {boolean} wanted */
  async function set(wanted) {
    remember(WISH, wanted);
    // Without a browser's leave, the notice on the page still comes.
    if (wanted && !mayCall()) await allowCalls().catch(() => {});
  }
  return savedToggle(t("queue.call", { count: needed() }), recall(WISH, false), set, t("queue.call.hint"));
}

export function callIfNeeded() {
  if (needsOne()) return void call(`queue ${fillings}`, words(), "/rated");
  fillings++;
  isDismissed = false;
}

export function neededNotice() {
  const dismiss = () => {
    isDismissed = true;
    redrawNotices();
  };
  const answers = [
    button(t("queue.join"), () => joinQueue(), { class: "primary small" }),
    button(t("ui.close"), dismiss, { class: "quiet small" }),
  ];
  return (
    needsOne() &&
    !isDismissed &&
    h("p", { class: "notice" }, words(), h("span", { class: "row tight" }, answers))
  );
}
