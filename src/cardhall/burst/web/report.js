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
  let [timer, wanted, whole, name] = [0, 0, "", ""];
  /** @type {Promise<unknown>} one report is asked for at a time, since the server cannot drop one */
  let measuring = Promise.resolve();
  const save = () => saveFile(fileName({ name }, "html"), new Blob([whole], { type: "text/html" }));
  const saver = button([icon("download"), t("burst.save_report")], save, { class: "small" });

  async function run() {
    const [asked, { rules: draft, against }] = [wanted, question()];
    try {
      const { rules } = await checked(draft, signal);
      const job = measuring.then(() =>
        asked === wanted ? api("POST /api/burst/balance", { rules, against }, signal) : null,
      );
      measuring = job.catch(() => {});
      const report = await job;
      if (report && asked === wanted) draw(report, rules);
    } catch (error) {
      if (signal.aborted || asked !== wanted) return;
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
    wanted++;
    if (status.dataset.state !== "busy") settle("busy", t("burst.status.busy"));
    clearTimeout(timer);
    timer = setTimeout(run, delay);
  }

  return { element, status, saver, refresh };
}
