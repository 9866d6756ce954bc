import { fill, h } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { recall, remember } from "../../web/core/settings.js";
import { field } from "../../web/ui/controls.js";
import { sameNumbers, sources } from "./shelf.js";

/** @import { Rules } from "../hosting/wire.py" */

/**
 * Which two rulesets the report is on: the draft, a preset or a version, and another or none.
 * @param {() => Rules} draft
 * @param {Rules[]} presets
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
export function comparison(draft, presets, changed, signal) {
  const picked = {
    subject: "draft",
    against: recall("burst.against", draft().roles ? "contest" : "standard"),
  };
  const keys = /** @type {const} */ (["subject", "against"]);
  const selects = keys.map((key) => {
    const select = h("select", { "data-self-restoring": true, onchange: () => pick(key, select.value) });
    return select;
  });
  const rulesOf = (/** @type {string} */ value) =>
    presets.find(({ name }) => name === value) ??
    /** @type {Rules | undefined} */ (sources(draft()).find((source) => source.value === value)?.rules);

  /**
   * @param {keyof typeof picked} key
   * @param {string} value
   */
  function pick(key, value) {
    picked[key] = value;
    remember("burst.against", picked.against);
    update();
  }

  function draw() {
    const listed = sources(draft()).map(({ value, label }) => [
      value,
      value === "draft" ? t("burst.compare.draft") : label,
    ]);
    if (!rulesOf(picked.subject)) picked.subject = "draft";
    if (!rulesOf(picked.against)) picked.against = "";
    keys.forEach((key, index) => {
      const options = key === "against" ? [["", t("burst.compare.nothing")], ...listed] : listed;
      fill(
        selects[index],
        options.map(([value, label]) => h("option", { value, selected: value === picked[key] }, label)),
      );
    });
  }

  function update() {
    draw();
    changed();
  }

  addEventListener("storage", ({ key }) => key?.endsWith("burst.versions") && update(), { signal });
  draw();
  return {
    fields: keys.map((key, index) => field(t(`burst.compare.${key}`), selects[index])),
    update,
    against: (/** @type {string} */ value) => pick("against", value),
    showDraft: () => (selects[0].value = picked.subject = "draft"),
    question() {
      const [rules, against] = [rulesOf(picked.subject) ?? draft(), rulesOf(picked.against)];
      return { rules, against: against && !sameNumbers(rules, against) ? against : null };
    },
  };
}
