import { h, refill } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { leaveQueue, ticket, watchQueue } from "../core/queue.js";
import { button } from "./controls.js";

/**
 * A line that shows only while the player waits for a rated game.
 * @param {AbortSignal} signal
 */
export function queueNotice(signal) {
  const words = h("span");
  const stop = button(t("queue.stop"), leaveQueue, { class: "small quiet" });
  const element = h("p", { class: "notice" }, h("span", { class: "spinner" }), words, stop);
  watchQueue(() => {
    element.hidden = ticket?.state !== "waiting";
    refill(words, ticket?.waiting ?? 0, () => t("queue.notice", { count: ticket?.waiting ?? 0 }));
  }, signal);
  return element;
}
