/** Choosing house rules: a preset, one step further each option that fits with the rest, and then the rare ones. */

import { fill, h, stylesheets, update } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { choice } from "../../web/ui/controls.js";
import { icon } from "../../web/ui/icons.js";
import { deckOf } from "./deck.js";
import { control } from "./option-controls.js";
import { changedKeys, ENDINGS, fitted, inDuplicate, isOpen, presetOf, presets } from "./presets.js";
import { howToPath, rulePhrases } from "./summary.js";

/** @import { Rules } from "./types.js" */
/** @typedef {Record<string, (keyof Rules)[]>} Groups */

stylesheets(import.meta.url, "setup.css");

/** @type {Groups} */
const GROUPS = {
  table: ["players", "pack", "partners"],
  bidding: ["bidding", "min_team_bid", "min_bid_with_nil", "teams_bid_in_turn", "first_hand_bids_itself"],
  nil: ["nil_allowed", "nil", "nil_exchange", "nil_tricks_count"],
  blind: ["blind_nil", "blind_bid", "blind_nil_behind", "blind_nil_exchange", "blind_bid_or_more"],
  play: ["lead_spades_any_time", "trump_first_trick", "low_club_leads"],
  scoring: ["bag_points", "bag_limit", "bag_penalty", "ten_for_200"],
  ending: ["target", "losing_score", "max_hands", "set_limit", "boston_wins"],
};

/** @type {Groups} */
const RARE_GROUPS = {
  pack: ["top_trumps", "left_out", "misdeal"],
  stakes: ["ten_made", "ten_set", "boston_points", "sets_running_limit"],
  reneges: ["renege_tricks", "renege_gives_tricks"],
};

/** These presets' hints name a target, a deficit or a limit, and a challenge has none. */
const HINTS_WITH_A_SCORE = ["standard", "pagat", "solo", "tournament"];

/** What most tables take out, in that order. */
const USUALLY_LEFT_OUT = ["2C", "2H", "2D", "3C", "3H"];

/**
 * @param {Rules} start
 * @param {(rules: Rules) => void} changed
 * @param {"table" | "duplicate" | "real cards"} [use] no score ends a duplicate game, and only real cards allow a renege
 */
export function rulesForm(start, changed, use = "table") {
  const duplicate = use === "duplicate";
  const nameOf = (/** @type {Rules} */ rules) => presetOf(rules, duplicate ? inDuplicate : undefined);
  /** A choice that another option has ruled out is kept here, and comes back when it fits again. */
  let wanted = start;
  const names = Object.keys(presets).filter((name) => nameOf(presets[name]) === name);
  const tiles = names.map((value) => ({
    value,
    label: t(`spades.preset.${value}`),
    hint:
      duplicate && HINTS_WITH_A_SCORE.includes(value)
        ? rulePhrases(presets[value], true).slice(-2).join(" · ")
        : t(`spades.preset.${value}.hint`),
  }));
  const picker = choice(t("setup.rules"), tiles, nameOf(start), (name) => want(presets[name], true));
  const phrases = h("ul", { class: "row tight plain", "aria-label": t("spades.setup.chosen") });
  const howTo = h(
    "a",
    { class: "button quiet small", target: "_blank" },
    icon("help"),
    t("spades.setup.how_to"),
  );

  /** @param {keyof Rules} key */
  const applies = (key) =>
    RARE_GROUPS.reneges.includes(key) ? use === "real cards" : !(duplicate && ENDINGS.includes(key));
  const [usual, rare] = [GROUPS, RARE_GROUPS].map((groups) =>
    Object.entries(groups).map(([name, all]) => {
      const keys = all.filter(applies);
      const controls = keys.map((key) => control(key, (value) => want(withOption(wanted, key, value))));
      const parts = [h("h2", {}, t(`spades.options.${name}`)), controls.map(({ element }) => element)];
      return { keys, controls, element: h("section", { class: "sp-options ruled" }, parts) };
    }),
  );

  /** @param {Rules} rules */
  function want(rules, afresh = false) {
    wanted = rules;
    show(fitted(wanted), afresh);
    changed(fitted(wanted));
  }

  /** @param {Rules} rules */
  function show(rules, afresh = false) {
    for (const radio of picker.querySelectorAll("input")) radio.checked = radio.value === nameOf(rules);
    for (const { keys, controls, element } of [...usual, ...rare]) {
      controls.forEach(({ element, input, show }, place) => {
        // A hidden field is disabled too, or a wrong value in it would stop the form unseen.
        element.hidden = input.disabled = !isOpen(rules, keys[place]);
        show(rules, afresh);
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
  const hasRare = changedKeys(start).some((key) => rare.some(({ keys }) => keys.includes(key)));
  const rarely = folded(
    t("spades.setup.rare"),
    hasRare,
    rare.map(({ element }) => element),
  );
  const details = folded(t("setup.every_rule"), nameOf(start) === "custom", [
    ...usual.map(({ element }) => element),
    rarely,
  ]);
  const chosen = h("div", { class: "row spread" }, phrases, howTo);
  return h("section", { class: "sp-rules panel stack" }, picker, chosen, details);
}

/**
 * @param {string} summary
 * @param {boolean} open
 * @param {HTMLElement[]} content
 */
function folded(summary, open, content) {
  const details = h("details", { open }, h("summary", {}, summary), h("div", { class: "stack" }, content));
  // A browser cannot point at a wrong value that is folded away.
  details.addEventListener("invalid", () => (details.open = true), { capture: true });
  return details;
}

/**
 * A change to the pack brings a choice of cards to leave out that deals evenly, if the old one no longer does.
 * @param {Rules} before
 * @param {keyof Rules} key
 * @param {unknown} value
 * @returns {Rules}
 */
function withOption(before, key, value) {
  const rules = { ...before, [key]: value };
  if (!["pack", "players", "top_trumps"].includes(key)) return rules;
  const { promoted, removed, toTakeOut } = deckOf(fitted(rules));
  if (toTakeOut === null && !removed.some((card) => promoted.includes(card))) return rules;
  const count = deckOf(fitted({ ...rules, left_out: [] })).toTakeOut ?? 0;
  return { ...rules, left_out: USUALLY_LEFT_OUT.filter((card) => !promoted.includes(card)).slice(0, count) };
}
