/** What is always in view: each seat's tricks and bid, and each side's contract, score and bags. */

import { cardBack, cardLook, isJoker, suitSign } from "../../web/cards/card.js";
import { h, render, update } from "../../web/core/dom.js";
import { number, t } from "../../web/core/i18n.js";
import { avatar, guestTag } from "../../web/ui/avatar.js";
import { icon } from "../../web/ui/icons.js";
import { deckOf } from "./deck.js";
import { arcPlace } from "./rows.js";
import { partnerOf, placeOf, sideLook, sideName, sideOfSeat, sidesOf } from "./seating.js";
import { bidName, bidsItself, setsLeft } from "./words.js";

/** @import { Scene } from "./types.js" */

/** Bags turn to a warning this close to the penalty. */
const BAGS_TO_SPARE = 3;

/** @type {(look: string, label: string) => import("../../web/core/dom.js").Props} for a sign that is read as its label */
const picture = (look, label) => ({ class: look, role: "img", "aria-label": label });

export class SeatPlate {
  #plate = h("div", { class: "sp-plate" });
  #cards = h("div", { class: "sp-their-cards" });
  /** For the table page's clock and chat bubble. */
  status = h("div", { class: "sp-status" });
  element = h("div", { role: "group" }, this.#plate, this.status, this.#cards);
  #seat;

  /** @param {number} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  get box() {
    return this.#plate.getBoundingClientRect();
  }

  get tally() {
    return this.#plate.querySelector(".sp-tally") ?? this.#plate;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const seat = this.#seat;
    const { view } = scene;
    const player = scene.players[seat];
    const place = placeOf(scene, seat);
    const look = sideLook(scene, sideOfSeat(scene.rules, seat));
    const open = place === "south" ? null : scene.hands?.[seat];
    const acting = view.to_act === seat;
    update(this.element, {
      class: ["sp-seat", place, look, acting && "acting", open && "open"],
      "aria-label": player.name,
      "data-seat": seat,
    });
    render(this.#plate, () => [
      avatar(player.name, player),
      guestTag(player),
      h("span", { class: "sp-name clip", title: player.note }, player.name),
      tally(scene, seat),
      view.dealer === seat && h("span", picture("sp-dealer", t("spades.dealer")), t("spades.dealer.short")),
      acting && h("span", picture("sp-pointer", t("spades.on_turn"))),
    ]);
    const count = place === "south" ? 0 : view.held[seat];
    render(this.#cards, () => (open ? openHand(deckOf(scene.rules), open) : fanOfBacks(count)));
  }
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function tally(scene, seat) {
  const { view, rules } = scene;
  const [bid, taken, blind] = [view.bids[seat], view.taken[seat], view.blind[seat]];
  if (makesNoBid(scene, seat))
    return h("span", picture("sp-tally", t("spades.tally.no_bid", { taken })), h("b", {}, taken));
  if (bid === null) return h("span", picture("sp-tally unbid", t("spades.no_bid")), "–");
  const name = bidName(bid, blind, rules);
  const nil = bid === 0 && rules.nil_allowed;
  const badge = { class: ["sp-nil", nil && taken > 0 && "failed"] };
  return h(
    "span",
    picture("sp-tally", t("spades.tally", { taken, bid: name })),
    h("span", {}, h("b", {}, taken), `/${bid}`),
    (nil || blind) && h("span", badge, blind ? t("spades.blind.short") : name),
  );
}

/**
 * As against a seat whose bid is still to come.
 * @param {Scene} scene
 * @param {number} seat
 */
function makesNoBid({ view, rules }, seat) {
  const partner = partnerOf(rules, seat);
  return bidsItself(view) || (partner !== null && view.blind[partner] && Boolean(view.bids[partner]));
}

/** @param {number} count */
function fanOfBacks(count) {
  return Array.from({ length: count }, (_, place) =>
    update(cardBack(), { vars: { fan: arcPlace(place, count) } }),
  );
}

/**
 * Another seat's cards, suit by suit, as a bridge column prints them.
 * @param {import("./deck.js").Deck} deck
 * @param {string[]} cards
 */
function openHand(deck, cards) {
  /** @param {string} card */
  function rank(card) {
    const stars = card === "BJ" ? "★★" : "★";
    const signed = deck.promoted.includes(card) && !isJoker(card) && suitSign(card[1]);
    const props = picture(cardLook(card), deck.name(card));
    const sign = h("span", props, isJoker(card) ? stars : card[0].replace("T", "10"), signed);
    return h("span", { "data-move": card }, sign);
  }

  return [..."SHCD"].map((suit) => {
    const held = deck.sorted(cards.filter((card) => deck.suitOf(card) === suit)).reverse();
    return held.length > 0 && h("div", { class: `suit-${suit}` }, suitSign(suit), held.map(rank));
  });
}

/**
 * A side's score and bags. A team's plate adds up its contract too; a lone player's is on their seat.
 * @param {Scene} scene
 * @param {number} side
 */
export function sidePlate(scene, side) {
  const { view, rules } = scene;
  const [name, score, bags] = [sideName(scene, side), view.scores[side], view.bags[side]];
  const progress = rules.partners && progressOf(scene, sidesOf(rules)[side]);
  const nearPenalty = rules.bag_penalty > 0 && bags > 0 && rules.bag_limit - bags <= BAGS_TO_SPARE;
  const left = view.sets_left[side];
  const cramped = view.scores.length > 3;
  const contract = progress && h("b", { class: progress.made ? "good" : null }, progress.figure);
  const bagSign = nearPenalty ? icon("warning") : cramped && icon("bag");
  return h(
    "div",
    { class: ["sp-team", sideLook(scene, side)], role: "group", "aria-label": name },
    h("span", { class: "sp-team-name clip" }, name),
    h("b", { class: "sp-score" }, number(score)),
    progress && h("span", { class: "sp-contract" }, progress.label, " ", contract),
    h(
      "span",
      { class: "sp-bags" },
      h("span", { class: cramped ? "sr-only" : null }, t("spades.bags")),
      " ",
      h("b", { class: nearPenalty ? "bad" : null }, bagSign, bags),
    ),
    left !== null && h("span", { class: ["sp-sets", left <= 1 && "bad"] }, setsLeft(left)),
  );
}

/**
 * @param {Scene} scene
 * @param {number[]} seats a team's
 */
function progressOf({ view, rules }, seats) {
  const counted = seats.filter(
    (seat) => view.bids[seat] !== 0 || !rules.nil_allowed || rules.nil_tricks_count,
  );
  const tricks = counted.reduce((sum, seat) => sum + view.taken[seat], 0);
  if (bidsItself(view)) return { label: t("spades.tricks"), figure: String(tricks), made: false };
  const contract = seats.reduce((sum, seat) => sum + (view.bids[seat] ?? 0), 0);
  const figure = seats.every((seat) => view.bids[seat] === null) ? "–" : `${tricks}/${contract}`;
  return { label: t("spades.contract"), figure, made: contract > 0 && tricks >= contract };
}

/**
 * @param {HTMLElement} element
 * @param {Scene} scene
 */
export function drawBroken(element, { view, rules }) {
  const state = view.broken ? "broken" : rules.lead_spades_any_time ? "free" : "unbroken";
  element.dataset.state = state;
  render(element, () => [
    suitSign("S"),
    h("span", { "aria-hidden": true }, t(`spades.${state}`)),
    h("span", { class: "sr-only" }, t(`spades.${state}.long`)),
  ]);
}
