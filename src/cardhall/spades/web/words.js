/** The state of a game in words, for the eye and for screen readers. */

import { list, number, t } from "../../web/core/i18n.js";
import { deckOf } from "./deck.js";
import { sideName, sideOfSeat, sidesOf } from "./seating.js";

/** @import { Rules, Scene, Scoreboard, Trick, View } from "./types.js" */

/**
 * @param {number | null} bid null for a seat that makes none
 * @param {boolean} blind
 * @param {Pick<Rules, "nil_allowed">} [rules]
 */
export function bidName(bid, blind, { nil_allowed } = { nil_allowed: true }) {
  if (bid === null) return "–";
  if (bid === 0 && nil_allowed) return t(blind ? "spades.blind_nil" : "spades.nil");
  return blind ? t("spades.blind_bid", { count: bid }) : String(bid);
}

/**
 * Whether a bid is chosen as the team's total. The move is still the seat's own share.
 * @param {Rules} rules
 * @param {number | null} partnerBid
 */
export function picksTotal(rules, partnerBid) {
  return rules.teams_bid_in_turn && rules.bidding === "free" && Boolean(partnerBid);
}

/** @param {number | null | undefined} count of sets that would put a side out */
export function setsLeft(count) {
  return count === 0 ? t("spades.out") : count ? t("spades.sets_left", { count }) : "";
}

/**
 * Whether the hand is being played with no bids of any kind.
 * @param {View} view
 */
export function bidsItself({ phase, bids, held, taken }) {
  const dealt = [...held, ...taken].some(Boolean);
  return dealt && phase !== "bid" && phase !== "blind" && bids.every((bid) => bid === null);
}

/**
 * Text about a seat, from `KEY.you` if that is the viewer's own.
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 */
export function about({ view, players }, seat, key, values = {}) {
  return t(seat === view.seat ? `${key}.you` : key, { name: players[seat].name, ...values });
}

/**
 * Whose turn it is and what for, or who has just won.
 * @param {Scene} scene
 */
export function prompt(scene) {
  const { view } = scene;
  if (view.trick?.winner !== undefined) return about(scene, view.trick.winner, "spades.takes");
  if (view.phase === "over") return verdict(scene);
  if (view.to_act === null) return t("spades.dealing");
  const leading = view.phase === "play" && view.trick?.cards.length === 0;
  return about(scene, view.to_act, `spades.to_${leading ? "lead" : view.phase}`, { count: view.count });
}

/** @param {Scoreboard} scene of a finished game */
export function verdict(scene) {
  const { view, rules } = scene;
  const won = view.seat !== null && sideOfSeat(rules, view.seat) === view.winner;
  if (view.winner === null) return t("spades.drawn");
  const name = sideName(scene, view.winner);
  if (!rules.partners) return t(won ? "spades.won.alone" : "spades.winner", { name });
  if (view.seat === null) return t("spades.winners", { team: name });
  return t(won ? "spades.won" : "spades.lost");
}

/**
 * Which rule ended the game.
 * @param {Scoreboard} scene of a finished game
 */
export function endingOf(scene) {
  const { view, rules } = scene;
  const ending = view.ending ?? view.sheets.at(-1)?.ending;
  if (!ending) return "";
  if (ending === "sets") {
    const out =
      view.sheets.at(-1)?.sets_left.flatMap((left, side) => (left === 0 ? sideName(scene, side) : [])) ?? [];
    const everyone = out.length === sidesOf(rules).length;
    return t(everyone ? "spades.ending.sets.all" : "spades.ending.sets", { names: list(out) });
  }
  // Time may have been called, or a tie played off.
  const lastHand = view.sheets.at(-1)?.number ?? 0;
  const count = ending === "boston" ? 0 : ending === "max_hands" ? lastHand : (rules[ending] ?? 0);
  return t(`spades.ending.${ending}`, { count: count === 1 ? 1 : number(count) });
}

/**
 * The card played between two views, if that is all that happened, with the trick as it then lay.
 * @param {View} before
 * @param {View} after
 * @returns {{seat: number, card: string, trick: Trick} | null}
 */
export function playBetween(before, after) {
  const held = (/** @type {View} */ view) => view.held.reduce((sum, count) => sum + count);
  if (before.phase !== "play" || before.hand_number !== after.hand_number || held(before) - held(after) !== 1)
    return null;
  const trick = after.trick?.cards.length ? after.trick : after.last_trick;
  if (!trick) return null;
  const place = trick.cards.length - 1;
  return { seat: (trick.leader + place) % after.held.length, card: trick.cards[place], trick };
}

/**
 * The seat that bid between two views.
 * @param {View} before
 * @param {View} after
 */
export function bidderBetween(before, after) {
  const seat = before.to_act;
  return seat !== null && before.bids[seat] === null && after.bids[seat] !== null ? seat : null;
}

/**
 * Whether the trick that a seat has just taken is the one that ends its nil.
 * @param {Scene} scene
 * @param {number} winner
 */
export function nilFalls({ view, rules }, winner) {
  return rules.nil_allowed && view.bids[winner] === 0 && view.taken[winner] === 1;
}

/**
 * What a listener needs to hear of the step from one view to the next.
 * @param {View | undefined} before
 * @param {Scene} scene
 */
export function commentary(before, scene) {
  const { view, rules } = scene;
  const deck = deckOf(rules);
  const lines = [];
  const play = before && playBetween(before, view);
  const bidder = before ? bidderBetween(before, view) : null;
  if (before?.hand_number !== view.hand_number) lines.push(t("spades.hand", { number: view.hand_number }));
  if (bidsItself(view) && !(before && bidsItself(before))) lines.push(t("spades.bids_itself"));
  if (bidder !== null) {
    const bid = bidName(view.bids[bidder], view.blind[bidder], rules);
    lines.push(about(scene, bidder, "spades.bids", { bid }));
  }
  if (play) lines.push(about(scene, play.seat, "spades.plays", { card: deck.name(play.card) }));
  if (play && view.broken && !before.broken) lines.push(t("spades.broken.long"));
  if (play?.trick.winner !== undefined) lines.push(about(scene, play.trick.winner, "spades.takes"));
  if (play?.trick.winner !== undefined && nilFalls(scene, play.trick.winner)) {
    lines.push(about(scene, play.trick.winner, "spades.nil_falls"));
  }
  if (view.received.length > (before?.received.length ?? 0)) {
    lines.push(t("spades.received", { cards: view.received.map(deck.name).join(", ") }));
  }
  if (view.legal.length > 0) lines.push(prompt(scene));
  return lines.join(". ");
}
