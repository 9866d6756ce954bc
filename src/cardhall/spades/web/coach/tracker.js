/** What anyone could have counted: a strip of figures, and a badge on each seat that is out of a suit. */

import { suitSign } from "../../../web/cards/card.js";
import { fill, h, stylesheets, update } from "../../../web/core/dom.js";
import { list, t } from "../../../web/core/i18n.js";
import { deckOf } from "../deck.js";
import { sideLook, sideName, sidesInOrder } from "../seating.js";

/** @import { Scoreboard } from "../types.js" */
/** @import { SpadesTable } from "../widget.js" */
/** @import { Tracker } from "../../coach/analysis/wire.py" */

stylesheets(import.meta.url, "tracker.css");

export class TrackerStrip {
  element = h("section", { class: "coach-tracker", "aria-label": t("coach.tracker") });
  #badges;

  /** @param {SpadesTable} widget */
  constructor(widget) {
    this.#badges = widget.seats.map((seat) =>
      seat.element.appendChild(h("span", { class: "coach-voids", role: "img", hidden: true })),
    );
  }

  /**
   * @param {Tracker} tracker
   * @param {Scoreboard} scene
   */
  draw({ top, left, contracts, needs, spare, to_penalty, voids }, scene) {
    const bySide = (/** @type {(number | null)[]} */ figures) =>
      sidesInOrder(scene).map((side) =>
        h(
          "b",
          { class: sideLook(scene, side) },
          h("span", { class: "sr-only" }, sideName(scene, side), " "),
          figures[side] ?? "–",
        ),
      );
    const facts = {
      needs: bySide(contracts ? needs : []),
      spare: h("b", {}, contracts ? String(spare).replace("-", "−") : "–"),
      penalty: to_penalty[0] !== null && bySide(to_penalty),
    };
    const fact = (/** @type {[string, import("../../../web/core/dom.js").Child]} */ [name, value]) =>
      value &&
      h(
        "div",
        { "data-fact": name, title: t(`coach.tracker.${name}.long`) },
        h("dt", {}, t(`coach.tracker.${name}`)),
        h("dd", {}, value),
      );
    fill(
      this.element,
      h(
        "ul",
        { class: "plain" },
        [..."SHCD"].map((suit) => suitLeft(deckOf(scene.rules), suit, top[suit], left[suit])),
      ),
      h("dl", {}, Object.entries(facts).map(fact)),
    );
    this.showVoids(voids);
  }

  /** @param {string[][]} voids by seat; none, to clear them */
  showVoids(voids) {
    this.#badges.forEach((badge, seat) => {
      const suits = voids[seat] ?? [];
      const label = t("coach.tracker.out", { suits: list(suits.map((suit) => t(`suit.${suit}`))) });
      update(badge, { hidden: suits.length === 0, "aria-label": label, title: label });
      fill(
        badge,
        suits.map((suit) => h("span", { class: `suit-${suit}` }, suitSign(suit))),
      );
    });
  }
}

/**
 * @param {import("../deck.js").Deck} deck
 * @param {string} suit
 * @param {string | null} top
 * @param {number} count
 */
function suitLeft(deck, suit, top, count) {
  const gone = h(
    "span",
    { class: `card-chip suit-${suit}`, role: "img", "aria-label": t(`suit.${suit}`) },
    "–",
    suitSign(suit),
  );
  const props = { "data-suit": suit, title: t("coach.tracker.top") };
  return h(
    "li",
    props,
    top && h("span", { class: "sr-only" }, t("coach.tracker.top")),
    top ? deck.chip(top) : gone,
    t("coach.tracker.left", { count }),
  );
}
