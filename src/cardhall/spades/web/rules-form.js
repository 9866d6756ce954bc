/** Choosing house rules: a preset, and one step further each option that fits with the rest. */

import { fill, h, stylesheets, update } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { choice, field, toggle } from "../../web/ui/controls.js";
import { icon } from "../../web/ui/icons.js";
import { fits, fitted, isOpen, options, presetOf, presets } from "./presets.js";
import { howToPath, rulePhrases } from "./summary.js";

/** @import { Rules } from "./types.js" */
/** @typedef {{element: HTMLElement, input: HTMLInputElement | HTMLSelectElement, show: (rules: Rules) => void}} Control */

stylesheets(import.meta.url, "setup.css");

/** @type {Record<string, (keyof Rules)[]>} */
const GROUPS = {
  table: ["players", "pack", "partners"],
  bidding: ["bidding", "min_team_bid", "min_bid_with_nil", "first_hand_bids_itself"],
  nil: ["nil_allowed", "nil", "nil_exchange", "nil_tricks_count"],
  blind: ["blind_nil", "blind_bid", "blind_nil_behind", "blind_nil_exchange"],
  play: ["lead_spades_any_time", "trump_first_trick", "low_club_leads"],
  scoring: ["bag_points", "bag_limit", "bag_penalty", "ten_for_200"],
  ending: ["target", "losing_score", "max_hands", "boston_wins"],
};

/** These presets' hints name a target or a deficit, and a challenge has neither. */
const HINTS_WITH_A_SCORE = ["standard", "pagat", "quick", "solo"];

/**
 * @param {Rules} start
 * @param {(rules: Rules) => void} changed
 * @param {boolean} [duplicate] for a challenge, which no score ends
 */
export function rulesForm(start, changed, duplicate = false) {
  /** A choice that another option has ruled out is kept here, and comes back when it fits again. */
  let wanted = start;
  const tiles = Object.keys(presets).map((value) => ({
    value,
    label: t(`spades.preset.${value}`),
    hint:
      duplicate && HINTS_WITH_A_SCORE.includes(value)
        ? rulePhrases(presets[value], true).slice(0, 2).join(" · ")
        : t(`spades.preset.${value}.hint`),
  }));
  const picker = choice(t("setup.rules"), tiles, presetOf(start), (name) => want(presets[name]));
  const phrases = h("ul", { class: "row tight plain", "aria-label": t("spades.setup.chosen") });
  const howTo = h(
    "a",
    { class: "button quiet small", target: "_blank" },
    icon("help"),
    t("spades.setup.how_to"),
  );
  const offered = Object.entries(GROUPS).filter(([name]) => !duplicate || name !== "ending");
  const groups = offered.map(([name, keys]) => {
    const controls = keys.map((key) => control(key, (value) => want({ ...wanted, [key]: value })));
    const parts = controls.map(({ element }) => element);
    const heading = h("h2", {}, t(`spades.options.${name}`));
    return { keys, controls, element: h("section", { class: "sp-options ruled" }, heading, parts) };
  });

  /** @param {Rules} rules */
  function want(rules) {
    wanted = rules;
    show(fitted(wanted));
    changed(fitted(wanted));
  }

  /** @param {Rules} rules */
  function show(rules) {
    for (const radio of picker.querySelectorAll("input")) radio.checked = radio.value === presetOf(rules);
    for (const { keys, controls, element } of groups) {
      controls.forEach(({ element, input, show }, place) => {
        // A hidden field is disabled too, or a wrong value in it would stop the form unseen.
        element.hidden = input.disabled = !isOpen(rules, keys[place]);
        show(rules);
      });
      element.hidden = controls.every(({ element }) => element.hidden);
    }
    fill(
      phrases,
      rulePhrases(rules, duplicate).map((phrase) => h("li", { class: "tag" }, phrase)),
    );
    update(howTo, { href: howToPath(rules, duplicate) });
  }

  show(start);
  const details = h(
    "details",
    { open: presetOf(start) === "custom" },
    h("summary", {}, t("setup.every_rule")),
    h(
      "div",
      { class: "stack" },
      groups.map(({ element }) => element),
    ),
  );
  // A browser cannot point at a wrong value that is folded away.
  details.addEventListener("invalid", () => (details.open = true), { capture: true });
  const chosen = h("div", { class: "row spread" }, phrases, howTo);
  return h("section", { class: "sp-rules panel stack" }, picker, chosen, details);
}

/**
 * @param {keyof Rules} key
 * @param {(value: unknown) => void} set
 * @returns {Control}
 */
function control(key, set) {
  const [label, hint] = [t(`spades.option.${key}`), t(`spades.option.${key}.hint`)];
  const { least, most } = options[key];
  const choices = least !== undefined && most === least + 1 ? [least, most] : options[key].choices;
  if (choices) {
    const items = choices.map((value) => h("option", { value }, choiceName(key, value)));
    const input = h("select", { name: key, onchange: () => set(choices[input.selectedIndex]) }, items);
    const show = (/** @type {Rules} */ rules) => {
      items.forEach((item, place) => (item.hidden = item.disabled = !fits(rules, key, choices[place])));
      input.value = String(rules[key]);
    };
    return { element: field(label, input, hint), input, show };
  }
  if (least === undefined) {
    const element = toggle(label, false, set, hint);
    const input = /** @type {HTMLInputElement} */ (element.querySelector("input"));
    return { element, input, show: (rules) => (input.checked = Boolean(rules[key])) };
  }
  const optional = presets.standard[key] === null;
  const limits = {
    min: least,
    max: most,
    required: !optional,
    placeholder: optional ? t("setup.none") : null,
  };
  // A half-typed number changes nothing yet, and the form will not be sent with one.
  const oninput = () => input.validity.valid && set(input.value === "" ? null : input.valueAsNumber);
  const input = h("input", { type: "number", name: key, ...limits, oninput });
  const show = (/** @type {Rules} */ rules) => {
    if (input !== document.activeElement) input.value = String(rules[key] ?? "");
  };
  return { element: field(label, input, hint), input, show };
}

/**
 * @param {keyof Rules} key
 * @param {unknown} value
 */
function choiceName(key, value) {
  if (typeof value === "string") return t(`spades.rule.${key}.${value}`);
  return value ? String(value) : t("setup.none");
}
