/** The cards as a table's pack makes them: jokers and promoted twos are the highest spades. */

import { cardChip, cardFace, cardName, isJoker, sorted, suitSign } from "../../web/cards/card.js";
import { h, stylesheets, update } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { decks } from "./presets.js";

stylesheets(import.meta.url, "deck.css");

/** @typedef {ReturnType<typeof deckOf>} Deck */

const PLAIN_CARDS = 52;

/** @param {import("../rules/options.py").Rules} rules */
export function deckOf({ pack, players, top_trumps, left_out }) {
  const own = decks[pack][players];
  const promoted = top_trumps.length ? [...top_trumps] : own.promoted;
  const whole = PLAIN_CARDS + promoted.filter(isJoker).length;
  const spare = players === 4 ? whole - PLAIN_CARDS : whole % players;
  const removed =
    left_out.length || !spare ? [...left_out] : own.removed.filter((card) => !promoted.includes(card));
  const handSize = Math.floor((whole - removed.length) / players);

  /** @param {string} card */
  function name(card) {
    const plain = isJoker(card) || !promoted.includes(card);
    return plain ? cardName(card) : t("spades.promoted", { card: cardName(card) });
  }

  /**
   * @param {HTMLElement} drawn
   * @param {string} card
   */
  function marked(drawn, card) {
    if (!promoted.includes(card)) return drawn;
    drawn.classList.add("sp-promoted");
    drawn.append(h("span", { class: "sp-ribbon" }, suitSign("S")));
    return update(drawn, { "aria-label": name(card) });
  }

  return {
    handSize,
    /** The cards above the ace of spades, highest first. */
    promoted,
    removed,
    /** How many cards must be taken out, or null if the pack deals evenly as it is. */
    toTakeOut:
      removed.length === spare || (players === 3 && (whole - removed.length) % players === 0) ? null : spare,
    name,
    suitOf: (/** @type {string} */ card) => (promoted.includes(card) ? "S" : card[1]),
    /** Suit by suit, and from low to high. */
    sorted: (/** @type {readonly string[]} */ cards) => [
      ...sorted(cards.filter((card) => !promoted.includes(card))),
      ...promoted.filter((card) => cards.includes(card)).reverse(),
    ],
    face: (/** @type {string} */ card) => marked(cardFace(card), card),
    chip: (/** @type {string} */ card) => marked(cardChip(card), card),
  };
}
