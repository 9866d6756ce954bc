/** A card is its rank and suit, as in "QH" or "TS". The big and little jokers are "BJ" and "LJ". */

import { h, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { courtFigure } from "./courts.js";
import { jokerArt } from "./jokers.js";
import { pip, pipsOf, SUIT_SHAPES } from "./pips.js";

const RANKS = "23456789TJQKA";

/** Colours alternate across a sorted hand, and spades and jokers come last. */
const ORDER = [...[..."DCHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit)), "LJ", "BJ"];

/** Ranks are drawn as strokes in a 14 by 20 box, so that they look the same whatever fonts a device has. */
const RANK_STROKES = /** @type {Record<string, string>} */ ({
  2: "M1.6 5.2C1.6-.6 12.4-.6 12.4 5.6 12.4 10.5 3 13 1.4 19H13",
  3: "M1.8 1H12L6 8C15 7 15 19.2 6.8 19.2 4 19.2 2 18 1.2 16",
  4: "M10 19.2V1L.6 13.8H13.8",
  5: "M12 1H3L2.2 9.2C7 5.4 13 8 13 13.2 13 20.4 3 21 1.2 16",
  6: "M11.4 2C5-1.4 1.2 4 1.2 12.6 1.2 21.4 13 21.4 13 13.2 13 6 2.6 6 1.2 12.6",
  7: "M1.2 3.4V1H13C8.6 7 6 12 5.4 19.2",
  8: "M7 9.2C.4 8 .6.8 7 .8S13.6 8 7 9.2C-1 10.6-.6 19.2 7 19.2S15 10.6 7 9.2Z",
  9: "M2.6 18C9 21.4 12.8 16 12.8 7.4 12.8-1.4 1 -1.4 1 6.8 1 14 11.4 14 12.8 7.4",
  T: "M-2.6 3 -.2 1V19.2M10.4.8C3.4.8 3.4 19.2 10.4 19.2S17.4.8 10.4.8Z",
  J: "M6.4 1H13.4M10.6 1V13.6C10.6 21 1.4 21 1.2 14.4",
  Q: "M7 .8C-1.4.8-1.4 18.8 7 18.8S15.4.8 7 .8ZM7 13.4C9 15 10.6 19.4 14 20",
  K: "M2 1V19.2M12.6 1L2 12.4M6.2 8.2L13.2 19.2",
  A: "M.4 19.2L7 1 13.6 19.2M2.8 13.6H11.2",
});

/** @param {string} card */
export function isJoker(card) {
  return card[1] === "J";
}

/** @param {string} card */
export function cardName(card) {
  if (isJoker(card)) return t(`card.${card}`);
  const rank = "TJQKA".includes(card[0]) ? t(`card.rank.${card[0]}`) : card[0];
  return t("card.name", { rank, suit: t(`suit.${card[1]}`) });
}

/** @param {readonly string[]} cards */
export function sorted(cards) {
  return cards.toSorted((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));
}

/** @param {string} card */
function corner([rank, suit]) {
  return [
    svg("path", { class: "rank", d: RANK_STROKES[rank], transform: "translate(7.4 8)" }),
    pip(suit, 14.4, 41, 17),
  ];
}

/** @param {string} card */
function suitedArt(card) {
  const [rank, suit] = card;
  const usual = [
    "JQK".includes(rank) ? courtFigure(rank, suit) : pipsOf(rank, suit),
    corner(card),
    svg("g", { transform: "rotate(180 50 70)" }, corner(card)),
  ];
  const large = [
    svg("path", { class: "rank", d: RANK_STROKES[rank], transform: "translate(10 7) scale(1.5)" }),
    pip(suit, 20.5, 53, 24),
    svg("g", { transform: "translate(62 100)" }, pip(suit, 0, 0, 54)),
  ];
  // Both are drawn and the stylesheet shows one, so that the setting takes effect at once.
  return [svg("g", { class: "usual" }, usual), svg("g", { class: "large" }, large)];
}

/**
 * The class that gives a card its colours.
 * @param {string} card
 */
export function cardLook(card) {
  return isJoker(card) ? `joker-${card[0]}` : `suit-${card[1]}`;
}

/** @param {string} card */
export function cardFace(card) {
  const drawn = isJoker(card) ? jokerArt(card) : suitedArt(card);
  const art = svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, drawn);
  return h("span", { class: ["card", cardLook(card)], role: "img", "aria-label": cardName(card) }, art);
}

export function cardBack() {
  return h("span", { class: "card back", "aria-hidden": true });
}

/** @param {string} suit */
export function suitSign(suit) {
  const shape = svg("path", { d: SUIT_SHAPES[suit] });
  return svg("svg", { class: "suit-sign", viewBox: "-50 -50 100 100", "aria-hidden": true }, shape);
}

/** @param {string} card shown in a line of text */
export function cardChip(card) {
  const props = { class: ["card-chip", cardLook(card)], role: "img", "aria-label": cardName(card) };
  if (isJoker(card)) return h("span", props, t(`card.${card}.short`), "★");
  return h("span", props, suitSign(card[1]), card[0].replace("T", "10"));
}

/** @param {string} card as plain text, such as "♣10" */
export function cardText(card) {
  return isJoker(card) ? cardName(card) : "♣♦♥♠"["CDHS".indexOf(card[1])] + card[0].replace("T", "10");
}
