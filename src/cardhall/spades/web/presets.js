/** What the server says of house rules: the named sets of them, and which options fit together. */

import { api } from "../../web/core/api.js";

/** @import { Condition, Options } from "../hosting/routes.py" */
/** @import { Rules } from "../rules/options.py" */

/** @type {Record<string, Rules>} */
export let presets;
/** @type {Options["options"]} */
export let options;
/** @type {Options["decks"]} */
export let decks;
/** @type {Options["conflicts"]} */
let conflicts;
/** @type {Options["idle"]} */
let idle;
/** @type {(keyof Rules)[]} every option, in the order in which they prevail */
let keys;

/** Where two options contradict each other, one that is listed here prevails over one that comes later. */
const FOREMOST = ["players", "partners", "pack", "bidding", "nil_allowed"];

/** @type {(keyof Rules)[]} the options that can end a game */
export const ENDINGS = [
  "target",
  "losing_score",
  "max_hands",
  "set_limit",
  "sets_running_limit",
  "boston_wins",
];

/** Nothing else here works until this has. `index.js` awaits it on every way into the game. */
export async function loadPresets() {
  if (keys) return;
  [presets, { options, conflicts, idle, decks }] = await Promise.all([
    api("GET /api/spades/presets", {}),
    api("GET /api/spades/options", {}),
  ]);
  keys = /** @type {(keyof Rules)[]} */ ([...new Set([...FOREMOST, ...Object.keys(options)])]);
}

/**
 * Every option, from a table's or a record's rules, which list only what is not standard.
 * @param {Partial<Rules>} rules
 * @returns {Rules}
 */
export function allRules(rules) {
  return { ...presets.standard, partners: rules.players !== 3, ...rules };
}

/**
 * Rules from an address or from storage, where anything may have been written. What cannot be read is standard.
 * @param {any} written
 */
export function readRules(written) {
  const readable = keys.filter((key) => isValueOf(key, written?.[key]));
  return fitted(allRules(Object.fromEntries(readable.map((key) => [key, written[key]]))));
}

/**
 * @param {keyof Rules} key
 * @param {any} value
 */
function isValueOf(key, value) {
  const { least, most, choices, entries } = options[key];
  if (entries)
    return (
      Array.isArray(value) &&
      value.every((one, place) => entries.includes(one) && value.indexOf(one) === place)
    );
  if (choices) return choices.includes(value);
  if (least === undefined || most === undefined) return typeof value === "boolean";
  return Number.isInteger(value) && least <= value && value <= most;
}

/** @type {(one: unknown, other: unknown) => boolean} of an option's values, some of which are lists */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Rules} rules */
export function changedKeys(rules) {
  return keys.filter((key) => !isSame(rules[key], presets.standard[key]));
}

/**
 * The first preset that these rules are, or "custom".
 * @param {Rules} rules
 * @param {(rules: Rules) => Rules} [asPlayed]
 */
export function presetOf(rules, asPlayed = (given) => given) {
  const played = asPlayed(rules);
  const same = (/** @type {Rules} */ preset) => keys.every((key) => isSame(preset[key], played[key]));
  return Object.keys(presets).find((name) => same(asPlayed(presets[name]))) ?? "custom";
}

/**
 * The nearest rules to those wanted with no contradiction in them, and no option that would have no effect.
 * @param {Rules} wanted
 */
export function fitted(wanted) {
  const rules = { ...wanted };
  for (const key of keys) {
    if (!fits(rules, key, rules[key])) Object.assign(rules, { [key]: valuesThatFit(rules, key)[0] });
  }
  const unused = keys.filter((key) => isIdle(rules, key));
  return Object.assign(rules, ...unused.map((key) => ({ [key]: presets.standard[key] })));
}

/**
 * The rules as they work in a duplicate game, where each hand starts from 0-0 and no total ends the game.
 * @param {Rules} rules
 */
export function inDuplicate(rules) {
  const endless = ENDINGS.map((key) => ({ [key]: presets.standard[key] }));
  const neverBehind = rules.blind_nil_behind > 0 ? { blind_nil: 0, blind_bid: 0 } : {};
  return fitted(Object.assign({ ...rules }, ...endless, neverBehind));
}

/**
 * Whether there is anything to choose for an option under these rules.
 * @param {Rules} rules
 * @param {keyof Rules} key
 */
export function isOpen(rules, key) {
  return !isIdle(rules, key) && valuesThatFit(rules, key).length > 1;
}

/**
 * Whether a value agrees with the options that prevail over this one.
 * @param {Rules} rules
 * @param {keyof Rules} key
 * @param {unknown} value
 */
export function fits(rules, key, value) {
  const tried = { ...rules, [key]: value };
  const yielding = (/** @type {Condition[]} */ pair) =>
    keys.findLast((k) => pair.some((c) => c.option === k));
  return !conflicts.some((pair) => yielding(pair) === key && allHold(tried, pair));
}

/**
 * @param {Rules} rules
 * @param {keyof Rules} key
 */
export function isIdle(rules, key) {
  return (idle[key] ?? []).some((conditions) => allHold(rules, conditions));
}

/**
 * The standard value comes first. A range of numbers is tried by its ends.
 * @param {Rules} rules
 * @param {keyof Rules} key
 */
function valuesThatFit(rules, key) {
  const { least, most, choices, entries } = options[key];
  const values = (entries && [entries]) ?? choices ?? (least === undefined ? [true, false] : [least, most]);
  return [...new Set([presets.standard[key], ...values])].filter((value) => fits(rules, key, value));
}

/**
 * @param {Record<string, any>} rules
 * @param {Condition[]} conditions
 */
function allHold(rules, conditions) {
  return conditions.every(
    ({ option, values, among }) => values.some((one) => isSame(one, rules[option])) === among,
  );
}
