/** House rules in short phrases, for the lobby, an invitation and the table's menu. */

import { cardText } from "../../web/cards/card.js";
import { number, t } from "../../web/core/i18n.js";
import { changedKeys, inDuplicate, isIdle, presets } from "./presets.js";

/** @import { Rules } from "./types.js" */

/** These say which game it is, so they come before the target. */
const LEADING = ["players", "partners", "pack", "bidding", "target"];

/**
 * The target, and whatever else differs from the standard game and has an effect.
 * @param {Rules} given
 * @param {boolean} [duplicate] as in a daily deal or a challenge, which have no target
 */
export function rulePhrases(given, duplicate = false) {
  const rules = duplicate ? inDuplicate(given) : given;
  const keys = /** @type {(keyof Rules)[]} */ ([...new Set([...LEADING, ...Object.keys(presets.standard)])]);
  return keys
    .filter((key) => key === "target" || (changedKeys(rules).includes(key) && !isIdle(rules, key)))
    .flatMap((key) => (duplicate && key === "target" ? t("spades.rule.duplicate") : phrase(rules, key)));
}

/**
 * @param {Rules} rules
 * @param {keyof Rules} key
 * @returns {string | string[]}
 */
function phrase(rules, key) {
  const value = rules[key];
  if (key === "misdeal") return rules.misdeal.map((kind) => t(`spades.rule.misdeal.${kind}`));
  if (Array.isArray(value)) return t(`spades.rule.${key}`, { cards: value.map(cardText).join(" ") });
  if (typeof value === "string") return t(`spades.rule.${key}.${value}`);
  const values = { count: value === 1 ? 1 : number(Number(value)), behind: number(rules.blind_nil_behind) };
  switch (key) {
    case "blind_bid":
      if (rules.blind_bid_or_more) values.count = t("spades.rule.or_more", values);
    // falls through
    case "blind_nil":
      return t(`spades.rule.${key}.${rules.blind_nil_behind ? "behind" : "any"}`, values);
    case "blind_nil_behind":
    case "blind_bid_or_more":
      return [];
    case "min_team_bid":
      return t(rules.partners ? "spades.rule.min_team_bid" : "spades.rule.min_bid", values);
    default:
      return t(`spades.rule.${key}`, values);
  }
}

/**
 * The page that explains these rules.
 * @param {Rules} rules
 * @param {boolean} [duplicate]
 */
export function howToPath(rules, duplicate = false) {
  const changed = changedKeys(rules);
  const written = JSON.stringify(Object.fromEntries(changed.map((key) => [key, rules[key]])));
  const query = new URLSearchParams(changed.length ? { rules: written } : {});
  if (duplicate) query.set("duplicate", "");
  return String(query) ? `/spades/rules?${query}` : "/spades/rules";
}
