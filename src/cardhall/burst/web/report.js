/** The balance report, kept in step with the form. The last good one stays up through a fault. */

import { api } from "../../web/core/api.js";
import { fill, h, saveFile, update } from "../../web/core/dom.js";
import { number, t } from "../../web/core/i18n.js";
import { button } from "../../web/ui/controls.js";
import { icon } from "../../web/ui/icons.js";
import { reasonFor } from "../../web/ui/notices.js";
import { fileName } from "./print.js";
import { checked, RulesFault } from "./shelf.js";

/** @import { Report, Rules } from "../hosting/wire.py" */

const TYPING_MS = 350;

/**
 * @param {() => {rules: Rules | string, against: Rules | string | null}} question
 * @param {(place: string) => void} mark told the place of a fault, or "" when there is none
 * @param {AbortSignal} signal
 */
export function liveReport(question, mark, signal) {
  const words = h("p", { role: "status" });
  const retry = button([icon("again"), t("burst.retry")], () => refresh(0), { class: "small", hidden: true });
  const status = h("div", { class: "burst-status" }, words, retry);
  const element = h("div", { class: "burst-report" });
  let [timer, whole, name] = [0, "", ""];
  /** Aborted when the draft changes, so that the server drops a report that nobody wants. */
  let measuring = new AbortController();
  signal.addEventListener("abort", () => measuring.abort());
  const save = () => saveFile(fileName({ name }, "html"), new Blob([whole], { type: "text/html" }));
  const saver = button([icon("download"), t("burst.save_report")], save, { class: "small" });

  async function run() {
    const [asking, { rules: draft, against }] = [measuring.signal, question()];
    try {
      const { rules } = await checked(draft, asking);
      draw(await api("POST /api/burst/balance", { rules, against }, asking), rules);
    } catch (error) {
      if (asking.aborted) return;
      settle("fault", reasonFor(error));
      if (error instanceof RulesFault) mark(error.place);
      else retry.hidden = /** @type {{status?: number}} */ (error).status === 400;
    }
  }

  /**
   * @param {Report} report
   * @param {Rules} rules
   */
  function draw(report, rules) {
    [whole, name] = [report.document, rules.name];
    // The server builds this from elements and text, never by joining strings.
    fill(element, [...new DOMParser().parseFromString(report.fragment, "text/html").body.children]);
    const score = number(report.expected_score, 2);
    settle(
      "fresh",
      t(report.faults ? "burst.status" : "burst.status.sound", { score, count: report.faults }),
    );
  }

  /**
   * @param {string} state
   * @param {string} text
   */
  function settle(state, text) {
    fill(
      words,
      state === "busy" ? h("span", { class: "spinner" }) : icon(state === "fault" ? "warning" : "chart"),
      text,
    );
    update(status, { "data-state": state });
    update(element, { "data-state": state, "aria-busy": state === "busy" });
    saver.disabled = state !== "fresh";
    retry.hidden = true;
    mark("");
  }

  function refresh(delay = TYPING_MS) {
    if (signal.aborted) return;
    measuring.abort();
    measuring = new AbortController();
    if (status.dataset.state !== "busy") settle("busy", t("burst.status.busy"));
    clearTimeout(timer);
    timer = setTimeout(run, delay);
  }

  return { element, status, saver, refresh };
}
