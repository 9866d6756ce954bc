/** The control for one house rule, by what the server says of its values. */

import { cardChip } from "../../web/cards/card.js";
import { fill, h, render, update } from "../../web/core/dom.js";
import { number, t } from "../../web/core/i18n.js";
import { field, toggle } from "../../web/ui/controls.js";
import { deckOf } from "./deck.js";
import { fits, options, presets } from "./presets.js";

/** @import { Rules } from "./types.js" */
/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {HTMLInputElement | HTMLSelectElement | HTMLFieldSetElement} input
 * @property {(rules: Rules, afresh: boolean) => void} show `afresh` drops whatever was half typed
 *
 * @typedef {(value: unknown) => void} Setter
 */

/** @param {keyof Rules} key */
const wordsFor = (key) => [t(`spades.option.${key}`), t(`spades.option.${key}.hint`)];

/**
 * @param {keyof Rules} key
 * @param {Setter} set
 * @returns {Control}
 */
export function control(key, set) {
  const { least, most, choices, entries } = options[key];
  if (entries) return listControl(key, entries, set);
  if (choices) return choiceControl(key, choices, set);
  if (least === undefined || most === undefined) return switchControl(key, set);
  return most === least + 1 ? choiceControl(key, [least, most], set) : numberControl(key, least, most, set);
}

/**
 * @param {keyof Rules} key
 * @param {readonly (string | number)[]} choices
 * @param {Setter} set
 * @returns {Control}
 */
function choiceControl(key, choices, set) {
  const [label, hint] = wordsFor(key);
  const nameOf = (/** @type {string | number} */ value) =>
    typeof value === "string" ? t(`spades.rule.${key}.${value}`) : value || t("setup.none");
  const items = choices.map((value) => h("option", { value }, nameOf(value)));
  const input = h("select", { name: key, onchange: () => set(choices[input.selectedIndex]) }, items);
  const show = (/** @type {Rules} */ rules) => {
    items.forEach((item, place) => (item.hidden = item.disabled = !fits(rules, key, choices[place])));
    input.value = String(rules[key]);
  };
  return { element: field(label, input, hint), input, show };
}

/**
 * @param {keyof Rules} key
 * @param {Setter} set
 * @returns {Control}
 */
function switchControl(key, set) {
  const [label, hint] = wordsFor(key);
  const element = toggle(label, false, set, hint, { name: key });
  const input = /** @type {HTMLInputElement} */ (element.querySelector("input"));
  return { element, input, show: (rules) => (input.checked = Boolean(rules[key])) };
}

/**
 * A wrong number stays as typed, and is flagged. It changes no rule, and the form will not be sent with it.
 * @param {keyof Rules} key
 * @param {number} least
 * @param {number} most
 * @param {Setter} set
 * @returns {Control}
 */
function numberControl(key, least, most, set) {
  const [label, hint] = wordsFor(key);
  const optional = presets.standard[key] === null;
  const limits = {
    min: least,
    max: most,
    required: !optional,
    placeholder: optional ? t("setup.none") : null,
  };
  const fault = h("small", { class: "bad", role: "status" });
  let isWrong = false;

  /** @param {boolean} wrong */
  function flag(wrong) {
    update(input, { "aria-invalid": (isWrong = wrong) || null });
    fill(fault, wrong && t("spades.setup.range", { least: number(least), most: number(most) }));
  }

  function oninput() {
    flag(!input.validity.valid);
    if (!isWrong) set(input.value === "" ? null : input.valueAsNumber);
  }

  const input = h("input", { type: "number", name: key, ...limits, oninput });
  const element = field(label, input, hint);
  element.append(fault);
  /** @type {Control["show"]} */
  const show = (rules, afresh) => {
    if (afresh) flag(false);
    if (!isWrong && input !== document.activeElement) input.value = String(rules[key] ?? "");
  };
  return { element, input, show };
}

/**
 * Boxes to tick. The top trumps are numbered in the order in which they were ticked.
 * @param {keyof Rules} key
 * @param {readonly string[]} entries
 * @param {Setter} set
 * @returns {Control}
 */
function listControl(key, entries, set) {
  const [label, hint] = wordsFor(key);
  const input = h("fieldset", { class: "sp-list", name: key });

  /** @param {Rules} rules */
  function show(rules) {
    const deck = deckOf(rules);
    const chosen = key === "left_out" ? deck.removed : /** @type {string[]} */ (rules[key]);
    const count = key === "left_out" ? deck.toTakeOut : null;
    const fault =
      count === null ? "" : t(count ? "spades.setup.take_out" : "spades.setup.take_none", { count });
    const box = (/** @type {string} */ entry) => {
      const checked = chosen.includes(entry);
      const next = checked ? chosen.filter((other) => other !== entry) : [...chosen, entry];
      const onchange = () => set(key === "top_trumps" ? next : entries.filter((one) => next.includes(one)));
      const disabled = key === "left_out" && deck.promoted.includes(entry);
      return h(
        "label",
        {},
        h("input", { type: "checkbox", value: entry, checked, disabled, onchange }),
        key === "misdeal" ? t(`spades.rule.misdeal.${entry}`) : cardChip(entry),
        key === "top_trumps" && checked && h("b", {}, chosen.indexOf(entry) + 1),
      );
    };
    render(input, () => [
      h("legend", {}, label),
      h("div", { class: "row tight" }, entries.map(box)),
      h("small", { class: "muted" }, hint),
      h("small", { class: "bad", role: "status" }, fault),
    ]);
    input.querySelectorAll("input").forEach((one, place) => {
      // Unticking the last card left out brings back the pack's own choice.
      one.checked = chosen.includes(entries[place]);
      one.setCustomValidity(fault);
    });
  }

  return { element: input, input, show };
}
