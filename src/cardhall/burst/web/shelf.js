/** The rulesets that this browser keeps: the workshop's draft, and its named versions. */

import { api, Refusal } from "../../web/core/api.js";
import { t } from "../../web/core/i18n.js";
import { recall } from "../../web/core/settings.js";
import { PRESETS, rulesName } from "./words.js";

/** @import { Moment, Rules } from "../hosting/wire.py" */

/**
 * @typedef {{name: string, rules: Rules, saved: number}} Version
 *
 * @typedef {object} Source a ruleset that can be picked from a list
 * @property {string} value
 * @property {string} label
 * @property {string} hint
 * @property {Rules | string} rules a preset goes by its name
 */

/** A fault of the ruleset itself, which no retry will cure. */
export class RulesFault extends Refusal {
  /** @param {{place: string, message: string}} fault */
  constructor({ place, message }) {
    super("burst_rules", message, 400);
    this.place = place;
  }
}

/**
 * The ruleset as the server reads it. A fault is thrown, named as the workshop's form names it.
 * @param {unknown} rules
 * @param {AbortSignal} [signal]
 */
export async function checked(rules, signal) {
  const reply = await api("POST /api/burst/check", { rules }, signal);
  if (reply.fault) throw new RulesFault(reply.fault);
  return /** @type {{rules: Rules, example: Moment[]}} */ (reply);
}

/** @returns {Rules | null} */
export function storedDraft() {
  // 0.1.0 also kept the draft that was last played, which may be all that a browser has.
  const draft = recall("burst.draft", recall("burst.playable", /** @type {Rules | null} */ (null)));
  return Array.isArray(draft?.tracks) ? draft : null;
}

/** @returns {Version[]} newest first */
export function storedVersions() {
  const versions = recall("burst.versions", /** @type {Version[]} */ ([]));
  return Array.isArray(versions) ? versions : [];
}

/**
 * The draft without cards for rounds that it no longer has. They come back if the rounds do.
 * @param {Rules} draft
 * @returns {Rules}
 */
export function tidied(draft) {
  const add = Object.entries(draft.add).filter(
    ([round, cards]) => Number(round) <= draft.rounds && cards.length > 0,
  );
  return { ...draft, add: Object.fromEntries(add) };
}

/**
 * @param {Rules | null} [draft]
 * @returns {Source[]}
 */
export function sources(draft = storedDraft()) {
  return [
    ...PRESETS.map((name) => ({
      value: name,
      label: rulesName({ name }),
      hint: t(`burst.preset.${name}.hint`),
      rules: name,
    })),
    ...(draft
      ? [{ value: "draft", label: rulesName(draft), hint: t("burst.setup.draft"), rules: tidied(draft) }]
      : []),
    ...storedVersions().map(({ name, rules }) => ({
      value: `version:${name}`,
      label: name,
      hint: t("burst.setup.version"),
      rules,
    })),
  ];
}

/**
 * Whether two rulesets differ in nothing but their name. The order of their keys does not count.
 * @param {Rules} one
 * @param {Rules} other
 */
export function sameNumbers(one, other) {
  const sorted = (/** @type {string} */ _, /** @type {any} */ value) =>
    value?.constructor === Object
      ? Object.fromEntries(
          Object.keys(value)
            .sort()
            .map((key) => [key, value[key]]),
        )
      : value;
  const [a, b] = [one, other].map((rules) => JSON.stringify({ ...rules, name: "" }, sorted));
  return a === b;
}
