/** One hand as it is tapped in, by seat or by team. An entry is never changed in place. */

import { partnerOf, seatsOf, sidesOf } from "../seating.js";

/** @import { Rules } from "../../rules/options.py" */

/**
 * @typedef {object} Entry lists by seat or by team, with null for what is not known yet
 * @property {(number | null)[]} bids
 * @property {boolean[]} blind
 * @property {(number | null)[]} taken
 * @property {number[]} [reneges] by side
 *
 * @typedef {{column: "bids" | "taken", seat: number}} Cell a team's figure stands at its first seat
 */

/**
 * @param {Rules} rules
 * @param {boolean} byTeam
 * @returns {Entry}
 */
export function blankEntry(rules, byTeam) {
  const unknown = (byTeam && mayGoByTeam(rules) ? sidesOf(rules) : seatsOf(rules)).map(() => null);
  return { bids: unknown, blind: unknown.map(() => false), taken: unknown };
}

/** @param {Rules} rules in Suicide every hand has a nil, which needs each player's own tricks */
export const mayGoByTeam = (rules) => rules.partners && rules.bidding !== "suicide";

/** @type {(rules: Rules, entry: Entry) => boolean} */
export const isByTeam = (rules, entry) => entry.taken.length < rules.players;

/**
 * The entry the other way. Players' figures are added up where both are in, and a team's cannot be shared out.
 * @param {Rules} rules
 * @param {Entry} entry
 * @returns {Entry}
 */
export function regrouped(rules, entry) {
  const blank = { ...blankEntry(rules, !isByTeam(rules, entry)), reneges: entry.reneges };
  if (isByTeam(rules, entry)) return blank;
  const summed = (/** @type {Entry["bids"]} */ figures) =>
    sidesOf(rules).map(([one, other]) =>
      figures[one] === null || figures[other] === null ? null : figures[one] + figures[other],
    );
  return { ...blank, bids: summed(entry.bids), taken: summed(entry.taken) };
}

/**
 * @param {Rules} rules
 * @param {number} index of a hand
 */
export function hasBids(rules, index) {
  return !(rules.first_hand_bids_itself && index === 0);
}

/**
 * A hand may have been given bids before it became the first, or before the rules changed.
 * @param {Rules} rules
 * @param {Entry} entry
 * @param {number} index
 * @returns {Entry}
 */
export function asPlayed(rules, entry, index) {
  if (hasBids(rules, index)) return entry;
  return { ...entry, bids: entry.bids.map(() => null), blind: entry.blind.map(() => false) };
}

/**
 * An entry's seats, in the order in which they bid.
 * @param {Rules} rules
 * @param {Entry} entry
 * @param {number} dealer
 */
export function biddingOrder(rules, entry, dealer) {
  const steps = isByTeam(rules, entry)
    ? [1, 2]
    : rules.teams_bid_in_turn
      ? [1, 3, 2, 4]
      : [1, 2, 3, 4].slice(0, rules.players);
  return steps.map((step) => (dealer + step) % entry.taken.length);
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
  return entry.bids.every((bid, seat) => bid !== null || !makesBid(rules, entry, seat));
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
  if (silent === null || isByTeam(rules, entry) || makesBid(rules, made, silent)) return made;
  return { ...made, bids: made.bids.with(silent, null), blind: made.blind.with(silent, false) };
}

/** @param {(number | null)[]} figures */
export function sumOf(figures) {
  return figures.reduce((/** @type {number} */ sum, figure) => sum + (figure ?? 0), 0);
}
