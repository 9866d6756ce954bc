/** The frame that the review and the puzzles share: a bar, a table, and things to read beside it. */

import { h, stylesheets } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { iconLink } from "../../../web/ui/controls.js";
import { preferencesButton } from "../../../web/ui/preferences.js";

/** @import { Child } from "../../../web/core/dom.js" */

stylesheets(import.meta.url, "study.css");

/**
 * On a phone these follow one another down the page. On a desktop the stage stays in view beside the rest.
 * @param {{title: string, tools: Child, lead?: HTMLElement, stage: HTMLElement, side: Child, back?: string}} parts
 */
export function studyPage({ title, tools, lead, stage, side, back = "/coach" }) {
  return h(
    "div",
    { class: ["coach-study", !lead && "stage-first"] },
    h(
      "div",
      { class: "coach-bar" },
      iconLink("back", t("coach.back"), back),
      h("h1", { class: "clip" }, title),
      tools,
      preferencesButton(),
    ),
    lead,
    stage,
    h("div", { class: "coach-side stack" }, side),
  );
}

/** @param {HTMLElement} stage brought wholly into view, unless it is already */
export function reveal(stage) {
  stage.scrollIntoView({ block: "nearest" });
}
