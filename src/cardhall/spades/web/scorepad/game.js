/** A game with real cards, as a browser stores it and a link carries it. */

import { api } from "../../../web/core/api.js";
import { readRules } from "../presets.js";
import { sidesOf } from "../seating.js";
import { asPlayed, bidsAreIn, blankEntry, hasBids } from "./entry.js";

/** @import { Scored } from "../../hosting/scorepad.py" */
/** @import { Rules, Scoreboard } from "../types.js" */
/** @import { Entry } from "./entry.js" */

/**
 * @typedef {{after: number, side: number, points: number, note: string}} Correction it follows `after` hands
 *
 * @typedef {object} PadGame
 * @property {number} started in milliseconds. No two of a browser's games share it
 * @property {string[]} names by seat
 * @property {Rules} rules
 * @property {number} dealer of the first hand
 * @property {{title: string, path: string}} [match] of a tournament, with the page that takes its result
 * @property {Entry[]} hands
 * @property {Correction[]} corrections
 * @property {Entry} draft the hand being played
 * @property {{index: number, entry: Entry} | null} editing an earlier hand, while it is being changed
 * @property {Pick<Scored, "sheets"> & Partial<Scored>} scored the last answer, cut back to the hands that have not changed since
 */

/**
 * @param {string[]} names
 * @param {Rules} rules
 * @returns {PadGame}
 */
export function newGame(names, rules) {
  const draft = blankEntry(rules, rules.teams_bid_in_turn || !rules.nil_allowed);
  const blank = { hands: [], corrections: [], editing: null, scored: { sheets: [] } };
  return { started: Date.now(), names, rules, dealer: rules.players - 1, draft, ...blank };
}

/**
 * @param {any} written where anything may have been written
 * @returns {PadGame | null}
 */
export function readGame(written) {
  const rules = readRules(written?.rules);
  const lists = [
    written?.names,
    written?.hands,
    written?.corrections ?? [],
    written?.draft?.bids ?? [],
    written?.scored?.sheets ?? [],
  ];
  if (!lists.every(Array.isArray) || written.names.length !== rules.players) return null;
  // 0.2.0 had another name for `editing`, and kept no time.
  const { correction: editing = null, ...rest } = written;
  return {
    ...newGame(written.names, rules),
    started: 0,
    editing,
    ...rest,
    names: written.names.map(String),
    rules,
  };
}

/**
 * Has the hands scored, and the draft's bids checked.
 * @param {PadGame} game
 * @param {AbortSignal} signal
 */
export function score({ rules, hands, corrections, draft }, signal) {
  const playing = hasBids(rules, hands.length) && bidsAreIn(rules, draft) ? draft : null;
  const played = hands.map((entry, index) => asPlayed(rules, entry, index));
  const changes = corrections.map(({ after, side, points }) => ({ after, side, points }));
  return api("POST /api/spades/score", { rules, hands: played, corrections: changes, playing }, signal);
}

/**
 * @param {PadGame} game
 * @returns {Scoreboard & {view: Pick<Scored, "scores" | "bags" | "sets_left">}}
 */
export function sceneOf({ names, rules, scored }) {
  const zeros = sidesOf(rules).map(() => 0);
  const {
    scores = zeros,
    bags = zeros,
    sets_left = [],
  } = (scored.scores ? scored : scored.sheets.at(-1)) ?? {};
  const { sheets, winner = null, ending } = scored;
  const view = { seat: null, sheets, winner, ending, scores, bags, sets_left };
  return { view, rules, players: names.map((name) => ({ name })) };
}
