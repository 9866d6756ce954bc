/** The cards as a table's pack makes them: jokers and promoted twos are the highest spades. */

import { cardChip, cardFace, cardName, isJoker, sorted, suitSign } from "../../web/cards/card.js";
import { h, stylesheets, update } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { decks } from "./presets.js";

stylesheets(import.meta.url, "deck.css");

/** @typedef {ReturnType<typeof deckOf>} Deck */

/** @param {Pick<import("../rules/options.py").Rules, "pack" | "players">} rules */
export function deckOf({ pack, players }) {
  const { hand_size: handSize, promoted, removed } = decks[pack][players];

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
