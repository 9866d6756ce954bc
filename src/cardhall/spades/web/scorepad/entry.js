/** One hand as it is tapped in: each seat's bid and tricks. An entry is never changed in place. */

import { partnerOf, seatsOf } from "../seating.js";

/** @import { Rules } from "../../rules/options.py" */

/**
 * @typedef {object} Entry lists by seat, with null for what is not known yet
 * @property {(number | null)[]} bids
 * @property {boolean[]} blind
 * @property {(number | null)[]} taken
 *
 * @typedef {{column: "bids" | "taken", seat: number}} Cell
 */

/**
 * @param {Rules} rules
 * @returns {Entry}
 */
export function blankEntry(rules) {
  const unknown = seatsOf(rules).map(() => null);
  return { bids: unknown, blind: unknown.map(() => false), taken: unknown };
}

/**
 * @param {Rules} rules
 * @param {number} index of a hand
 */
export function hasBids(rules, index) {
  return !(rules.first_hand_bids_itself && index === 0);
}

/**
 * Whether a seat bids at all: the partner of a blind contract does not.
 * @param {Rules} rules
 * @param {Entry} entry
 * @param {number} seat
 */
export function makesBid(rules, { bids, blind }, seat) {
  const partner = partnerOf(rules, seat);
  return partner === null || !(blind[partner] && bids[partner]);
}

/**
 * @param {Rules} rules
 * @param {Entry} entry
 */
export function bidsAreIn(rules, entry) {
  return seatsOf(rules).every((seat) => entry.bids[seat] !== null || !makesBid(rules, entry, seat));
}

/**
 * @param {Rules} rules
 * @param {Entry} entry
 * @param {Cell} cell
 * @param {number} value
 * @param {boolean} blind
 * @returns {Entry}
 */
export function withCell(rules, entry, { column, seat }, value, blind) {
  if (column === "taken") return { ...entry, taken: entry.taken.with(seat, value) };
  const made = { ...entry, bids: entry.bids.with(seat, value), blind: entry.blind.with(seat, blind) };
  const silent = partnerOf(rules, seat);
  if (silent === null || makesBid(rules, made, silent)) return made;
  return { ...made, bids: made.bids.with(silent, null), blind: made.blind.with(silent, false) };
}

/** @param {Entry} entry */
export function tricksCounted({ taken }) {
  return taken.reduce((/** @type {number} */ sum, tricks) => sum + (tricks ?? 0), 0);
}
