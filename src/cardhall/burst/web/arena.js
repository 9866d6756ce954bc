/** The middle of the table: the deck, the shared flips, their total against your limit, and the cards left. */

import { cardBack, cardFace } from "../../web/cards/card.js";
import { h, render, update } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { animate, towards } from "../../web/core/motion.js";
import { totalSign } from "./themes.js";
import {
  miniCard,
  rankOf,
  roleName,
  roleOf,
  roleWords,
  roundInPlay,
  spade,
  starburst,
  totalOf,
} from "./words.js";

/** @import { Role, Rules, View } from "../hosting/wire.py" */

/** @param {Rules} rules */
export function arena(rules) {
  const element = h("section", { class: "burst-arena", "aria-label": t("burst.challenge") });
  const deck = h("div", { class: "burst-deck", "aria-hidden": true }, cardBack(), cardBack(), cardBack());
  const flips = h("div", { class: "burst-flips", role: "group", "aria-label": t("burst.flipped") });
  const stamp = h(
    "div",
    { class: "burst-stamp", "aria-hidden": true },
    starburst(),
    h("b", {}, t("burst.bust_cry")),
  );

  /** Whose total an ace is counted for. */
  let ownLimit = rules.limit;

  /** @param {View} view */
  function layCards(view) {
    const cards = roundInPlay(view).flips;
    const high = totalOf(rules, cards, ownLimit) > view.total ? cards.indexOf(1) : -1;
    render(update(flips, { vars: { count: Math.max(2, cards.length) } }), () =>
      cards.map((card, place) => flipped(card, place === high ? rules.high_ace : card)),
    );
    deck.classList.toggle("spent", view.cards_left.length === 0);
  }

  return {
    element,
    /**
     * @param {View} view
     * @param {number} seat whose limit the total is held against
     * @param {number | null} peeked the next card, if whoever holds the device has looked at it
     */
    draw(view, seat, peeked) {
      const { limit, role } = view.players[seat];
      const { rows, dealer } = roundInPlay(view);
      const row = rows[seat];
      ownLimit = limit;
      layCards(view);
      element.classList.toggle("over", view.total > limit);
      stamp.hidden = !row.bust;
      const room = row.total === null ? limit - view.total : Infinity;
      render(element, () => [
        h("div", { class: "burst-round-title" }, roundTitle(rules, view.round, roleOf(rules, role))),
        h("div", { class: "burst-cards" }, deck, flips, stamp, peeked !== null && peekedCard(peeked)),
        h(
          "div",
          { class: "burst-total" },
          totalAgainstLimit(rules, totalOf(rules, roundInPlay(view).flips, limit), limit),
        ),
        h("div", { class: "burst-left" }, cardsLeft(view.cards_left, room), dealerLine(rules, dealer)),
      ]);
    },

    /** @param {View} view whose last card is turned over from the deck */
    async flip(view) {
      layCards(view);
      const card = /** @type {Element} */ (flips.lastElementChild);
      const from = towards(card, deck.getBoundingClientRect());
      const turning = { translate: from, transform: "perspective(600px) rotateY(88deg)", scale: 1.12 };
      await animate(
        card,
        [turning, { translate: "0 0", transform: "perspective(600px) rotateY(0)", scale: 1 }],
        520,
      );
    },

    async explode() {
      await animate(
        stamp,
        [{ scale: 0.2, rotate: "-40deg" }, { scale: 1.5, offset: 0.45 }, { scale: 1 }],
        620,
      );
    },

    async shuffle() {
      const riffle = (/** @type {Element} */ card, /** @type {number} */ index) => {
        const side = (index - 1) * 26;
        return animate(
          card,
          [
            { translate: "0 0" },
            { translate: `${side}% -6%`, rotate: `${side / 3}deg` },
            { translate: "0 0" },
          ],
          520,
        );
      };
      await Promise.all([...deck.children].map(riffle));
    },
  };
}

/**
 * @param {number} card
 * @param {number} [counts]
 */
function flipped(card, counts = card) {
  const worth = (card === 1 || card > 10) && h("span", { class: "burst-worth" }, `= ${counts}`);
  return h("span", { class: "burst-flip" }, cardFace(spade(card)), worth);
}

/** @param {number} card shown in place of the deck's top one */
function peekedCard(card) {
  const label = h("span", { class: "burst-worth" }, t("burst.peeked.next"));
  return h("span", { class: "burst-peeked" }, cardFace(spade(card)), label);
}

/**
 * @param {Rules} rules
 * @param {number | null} card
 */
function dealerLine({ dealer }, card) {
  if (!dealer || card === null) return null;
  const terms = t("burst.dealer.terms", { total: card + dealer.adds, count: dealer.bonus });
  return h("div", { class: "burst-dealer" }, t("burst.place.dealer"), miniCard(card), terms);
}

/**
 * @param {Rules} rules
 * @param {number} round
 * @param {Role | undefined} role
 */
function roundTitle(rules, round, role) {
  const cards = rules.add[round];
  return [
    h("h2", {}, t("burst.round_of", { round, rounds: rules.rounds })),
    cards && h("p", { class: "clip" }, t("burst.joins", { cards: cards.map(rankOf).join(", ") })),
    round === 1 && role && h("p", { class: "clip" }, `${roleName(role)}: ${roleWords(role)}`),
  ];
}

/**
 * @param {Rules} rules
 * @param {number} total
 * @param {number} limit
 */
function totalAgainstLimit(rules, total, limit) {
  const figures = [
    h(
      "span",
      {},
      totalSign(rules, Math.min(1, total / limit)),
      t("burst.total"),
      " ",
      h("b", { class: "burst-sum" }, total),
    ),
    h("span", {}, t("burst.figure.limit"), " ", h("b", {}, limit)),
  ];
  const vars = { filled: Math.min(1, total / limit), notches: limit > 30 ? 1 : limit };
  const gauge = h("div", { class: "burst-gauge", "aria-hidden": true, vars }, h("span"));
  return [h("p", { class: "burst-totals" }, figures), gauge];
}

/**
 * @param {number[]} cards
 * @param {number} room the highest card that would not bust
 */
function cardsLeft(cards, room) {
  const item = (/** @type {number} */ card) =>
    h(
      "li",
      {},
      miniCard(card, card > room && "busts"),
      card > room && h("span", { class: "sr-only" }, t("burst.would_bust")),
    );
  const label = t("burst.cards_left");
  return [
    h("p", { "aria-hidden": true }, label),
    h("ul", { class: "plain", "aria-label": label }, cards.map(item)),
  ];
}
