/** The viewer's cards. Each keeps its button from deal to play, so focus and choice outlive any update. */

import { cardBack } from "../../web/cards/card.js";
import { fill, h, update } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { settings } from "../../web/core/settings.js";
import { deckOf } from "./deck.js";
import { pushToPlay } from "./drag.js";
import { inRows, placeInRows } from "./rows.js";
import { bottomSeat } from "./seating.js";

/** @import { Scene, View } from "./types.js" */

/** A card must show this much to be tapped with a thumb. */
const LEAST_STEP_PX = 32;
const [ROW_SPARE_PX, LEAST_ROW] = [60, 7];
/** More than this in a row leave the coach's marks no room side by side. */
const ROOMY_ROW = 7;

export class Hand {
  element = h("div", { class: "sp-hand", role: "toolbar", tabindex: -1, onkeydown: this.#key.bind(this) });
  /** @type {string[]} cards raised to be passed, or to be played at a second tap */
  picked = [];
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {HTMLElement[]} */
  #backs = [];
  /** @type {View | null} the view, while its cards are on offer */
  #offer = null;
  /** Whether the player has moved about the hand since last playing, and so would not want the focus moved. */
  #browsed = false;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {string[]} */
  #upper = [];
  #capacity = LEAST_ROW;
  #onPlay;
  #onPick;

  /**
   * @param {(card: string) => void} onPlay
   * @param {() => void} onPick
   */
  constructor(onPlay, onPick) {
    this.#onPlay = onPlay;
    this.#onPick = onPick;
    new ResizeObserver(() => this.#measure()).observe(this.element);
  }

  /** The stylesheet says whether this shape of table has room for two rows. */
  #measure() {
    const hasTwo = getComputedStyle(this.element).getPropertyValue("--rows") === "2";
    const fitting = Math.floor((this.element.clientWidth - ROW_SPARE_PX) / LEAST_STEP_PX);
    [this.#capacity, this.#upper] = [hasTwo ? Math.max(LEAST_ROW, fitting) : Infinity, []];
    if (this.#scene) this.draw(this.#scene);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { view } = scene;
    const seat = bottomSeat(scene);
    const deck = deckOf(scene.rules);
    const shown = scene.hands?.[seat] ?? (seat === view.seat ? view.hand : []);
    const [upper, lower] = inRows(suitsAsWished(deck, shown), this.#capacity, this.#upper);
    const cards = [...upper, ...lower];
    [this.#scene, this.#upper] = [scene, upper];
    const offered = Boolean(scene.active) && typeof view.legal[0] === "string";
    if (!offered || this.#offer?.phase !== view.phase) this.picked = [];
    this.#offer = offered ? view : null;
    this.picked = this.picked.filter((card) => view.legal.includes(card));

    const focused = this.#all.findIndex((button) => button === document.activeElement);
    const buttonOf = (/** @type {string} */ card) =>
      this.#buttons.get(card) ?? this.#button(card, deck.face(card));
    this.#buttons = new Map(cards.map((card) => [card, buttonOf(card)]));
    while (this.#backs.length < deck.handSize) this.#backs.push(h("span", { class: "sp-held" }, cardBack()));
    const held = cards.length ? this.#all : this.#backs.slice(0, view.held[seat]);
    const above = cards.length || held.length <= this.#capacity ? upper.length : held.length >> 1;
    held.forEach((element, place) =>
      update(element, { vars: placeInRows(place, above, held.length - above), "data-upper": place < above }),
    );
    const isTight = Math.max(above, held.length - above) > ROOMY_ROW;
    const label =
      seat === view.seat ? t("spades.your_hand") : t("spades.hand_of", { name: scene.players[seat].name });
    fill(
      update(this.element, {
        "aria-label": label,
        class: ["sp-hand", isTight && "tight", offered && `asked-${view.phase}`],
      }),
      held,
    );

    const fresh = view.last_trick || view.trick?.winner !== undefined ? [] : view.received;
    for (const [card, button] of this.#buttons) button.classList.toggle("received", fresh.includes(card));
    this.#drawChoice();
    if (focused >= 0 && !this.element.contains(document.activeElement)) {
      (this.#all[Math.min(focused, cards.length - 1)] ?? this.element).focus({ preventScroll: true });
    }
  }

  /** @param {string} card */
  boxOf(card) {
    return this.#buttons.get(card)?.getBoundingClientRect();
  }

  /** Brings the focus to a card that may be played. */
  focus() {
    if (this.#browsed && this.element.contains(document.activeElement)) return;
    this.#legal[0]?.focus({ preventScroll: true });
  }

  get #all() {
    return [...this.#buttons.values()];
  }

  get #legal() {
    return this.#all.filter((button) => button.ariaDisabled === "false");
  }

  /**
   * @param {string} card
   * @param {HTMLElement} face
   */
  #button(card, face) {
    const props = { type: "button", class: "sp-held", "data-move": card, onfocus: () => this.#drawChoice() };
    const button = h("button", props, face);
    button.addEventListener("click", (click) => this.#choose(card, click));
    const playable = () => this.#offer?.phase === "play" && this.#offer.legal.includes(card);
    pushToPlay(button, playable, () => this.#onPlay(card));
    return button;
  }

  #drawChoice() {
    const picking = this.#offer?.phase === "pass" || settings.tapTwice;
    for (const [card, button] of this.#buttons) {
      const legal = this.#offer?.legal.includes(card) ?? false;
      update(button, {
        "aria-disabled": !legal,
        "aria-pressed": legal && picking ? this.picked.includes(card) : null,
      });
    }
    // The hand is one stop for the Tab key, and the arrows move within it.
    const stop =
      this.#all.find((button) => button === document.activeElement) ?? this.#legal[0] ?? this.#all[0];
    for (const button of this.#all) button.tabIndex = button === stop ? 0 : -1;
  }

  /**
   * @param {string} card
   * @param {MouseEvent} click
   */
  #choose(card, click) {
    const view = this.#offer;
    if (!view) return;
    const raised = this.picked.includes(card);
    if (view.phase === "pass") {
      this.picked = raised
        ? this.picked.filter((other) => other !== card)
        : [...this.picked, card].slice(-view.count);
    } else if (click.detail > 1 && !raised) {
      // The second half of a double click has landed on the card that slid into the gap.
      return;
    } else if (!view.legal.includes(card)) {
      // It is sent all the same, so that the server says why it may not be played.
      this.#onPlay(card);
    } else if (settings.tapTwice && !raised) {
      this.picked = [card];
    } else {
      this.#browsed = false;
      this.#onPlay(card);
    }
    this.#drawChoice();
    this.#onPick();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const all = this.#all;
    const here = all.findIndex((button) => button === document.activeElement);
    const onward = [...all.slice(here + 1), ...all.slice(0, here + 1)];
    const backward = [...onward.slice(0, -1).reverse(), all[here]];
    const playable = (/** @type {HTMLElement[]} */ order) =>
      order.find((button) => button?.ariaDisabled === "false");
    const target = {
      ArrowRight: onward[0],
      ArrowLeft: backward[0],
      ArrowUp: playable(onward),
      ArrowDown: playable(backward),
      Home: all[0],
      End: all.at(-1),
    }[event.key];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#browsed = true;
    target.focus({ preventScroll: true });
  }
}

/**
 * @param {import("./deck.js").Deck} deck
 * @param {readonly string[]} cards
 */
function suitsAsWished(deck, cards) {
  const suits = [...(settings.trumpsLeft ? "SHCD" : "DCHS")].map((suit) =>
    deck.sorted(cards.filter((card) => deck.suitOf(card) === suit)),
  );
  return settings.highLeft ? suits.map((suit) => suit.reverse()) : suits;
}
