/** A Spades table that draws the scene it is given, and offers only the moves listed there. */

import { cardBack } from "../../web/cards/card.js";
import { h, render, stylesheets, update } from "../../web/core/dom.js";
import { number, t } from "../../web/core/i18n.js";
import { animate, pause, towards } from "../../web/core/motion.js";
import { sound } from "../../web/core/sound.js";
import { button } from "../../web/ui/controls.js";
import { icon } from "../../web/ui/icons.js";
import { Pad } from "./asking.js";
import { Hand } from "./hand.js";
import { applyMarks } from "./marks.js";
import { drawBroken, SeatPlate, sidePlate } from "./plates.js";
import { sidesInOrder } from "./seating.js";
import { openHistory, openLastTrick } from "./sheets.js";
import { TrickPile } from "./trick.js";
import { about, bidderBetween, bidsItself, nilFalls, playBetween, prompt } from "./words.js";

/** @import { Marks, Move, Scene } from "./types.js" */

stylesheets(import.meta.url, "layout.css", "pieces.css", "seats.css", "hand.css");

const MS = {
  between: 420,
  flight: 320,
  trick: 750,
  collect: 380,
  deal: 380,
  dealStep: 45,
  pop: 380,
  callout: 1700,
};

export class SpadesTable {
  /** For the coach's text. */
  panel = h("div", { class: "sp-panel" });
  /** For a hint, which lies over the cloth. */
  advice = h("div", { class: "sp-advice" });
  /** For a button that lies on the cloth before the player. */
  offer = h("div", { class: "sp-offer" });
  /** A game of three leaves the last one unused. */
  seats = [0, 1, 2, 3].map((seat) => new SeatPlate(seat));

  /** @type {Scene | undefined} */
  #scene;
  /** @type {Marks} */
  #marks = {};
  #draws = 0;
  #sending = false;
  /** Settles once the last move has been on show for long enough. */
  #seen = Promise.resolve();
  #onMove;

  #scores = h("div", { class: "sp-scores" });
  #history = button("", () => this.#lookAt(openHistory), { class: "sp-chip sp-history" });
  #broken = h("p", { class: "sp-chip sp-broken" });
  #prompt = h("p", { class: "sp-prompt" });
  #lastTrick = button(
    [icon("cards"), h("span", {}, t("spades.last_trick"))],
    () => this.#lookAt(openLastTrick),
    {
      class: "sp-chip sp-last",
    },
  );
  #trick = new TrickPile();
  #pad = new Pad(
    (move) => this.#send(move),
    () => this.#drawPad(),
  );
  #hand = new Hand(
    (card) => this.#send(card),
    () => this.#drawPad(),
  );
  #cloth = h(
    "div",
    { class: "sp-cloth" },
    h("div", { class: "sp-rim felt" }),
    this.#scores,
    this.#history,
    this.#broken,
    this.seats.map((seat) => seat.element),
    this.#trick.element,
    this.#prompt,
    this.#lastTrick,
    this.#hand.element,
    this.#pad.element,
    this.offer,
    this.panel,
    this.advice,
  );
  element = h("div", { class: "sp-table" }, this.#cloth);

  /** @param {(move: Move) => unknown} [onMove] no further move is offered until it has settled */
  constructor(onMove = () => {}) {
    this.#onMove = onMove;
  }

  /** @param {Scene} scene drawn at once */
  draw(scene) {
    const { view, rules } = scene;
    const wasAsked = this.#question;
    const focused = document.activeElement;
    const hadFocus = this.element.contains(focused);
    this.#scene = scene;
    this.#draws++;

    const sides = sidesInOrder(scene);
    render(update(this.#scores, { "data-sides": sides.length }), () =>
      sides.map((side) => sidePlate(scene, side)),
    );
    this.seats.forEach((plate, seat) => (seat < rules.players ? plate.draw(scene) : plate.element.remove()));
    // Level totals play on past the limit.
    const limit = view.duplicate ?? (view.hand_number <= (rules.max_hands ?? 0) ? rules.max_hands : null);
    const aim = view.duplicate
      ? t("spades.duplicate")
      : t("spades.rule.target", { count: number(rules.target) });
    render(this.#history, () => [
      icon("sheet"),
      h(
        "span",
        {},
        t(limit ? "spades.hand.of" : "spades.hand", { number: view.hand_number, limit }),
        " ",
        h("small", {}, aim),
      ),
    ]);
    drawBroken(this.#broken, scene);
    this.#trick.draw(scene, view.trick);
    this.#hand.draw(scene);
    this.#drawPad();
    render(this.#prompt, () => prompt(scene)).classList.toggle("yours", this.#question !== null);
    this.#lastTrick.disabled = !view.last_trick;
    const faceUp = scene.hands?.some((cards) => cards);
    update(this.#cloth, {
      class: ["sp-cloth", !this.#pad.element.hidden && "asking", faceUp && "face-up"],
      "data-players": rules.players,
    });

    if (hadFocus && !focused?.isConnected && !this.element.contains(document.activeElement))
      this.#hand.element.focus();
    if (this.#question && this.#question !== wasAsked) this.offerFocus();
  }

  /** After the player has changed how cards are sorted. */
  redrawHand() {
    if (this.#scene) this.#hand.draw(this.#scene);
  }

  #drawPad() {
    if (this.#scene) this.#pad.draw(this.#scene, this.#hand.picked);
    applyMarks(this.element, this.#marks);
  }

  /** @param {Scene} scene reached from the one before by its animation */
  async advance(scene) {
    const before = this.#scene?.view;
    const { view } = scene;
    const play = before && playBetween(before, view);
    const bidder = before ? bidderBetween(before, view) : null;
    const dealt =
      view.phase !== "deal" &&
      (!before || before.phase === "deal" || before.hand_number !== view.hand_number);
    const actor = play?.seat ?? bidder;
    const draws = this.#draws;
    if (actor !== null && actor !== view.seat) await this.#seen;
    if (draws !== this.#draws) return;

    if (dealt) await this.#deal(scene);
    else if (play) await this.#play(scene, play);
    else this.draw(scene);
    if (bidder !== null && !dealt) {
      sound("tick");
      animate(this.seats[bidder].tally, [{ scale: 1.9 }, {}], MS.pop);
    }
    if (dealt || actor !== null) this.#seen = pause(bidder === null ? MS.between : MS.between + MS.pop);
  }

  /** @param {Marks} marks */
  mark(marks) {
    applyMarks(this.element, (this.#marks = marks));
  }

  /** Gives the focus to the move on offer, unless the player is busy elsewhere, as in the chat. */
  offerFocus() {
    const focused = document.activeElement;
    const resting = [document.body, document.getElementById("page"), this.#history, this.#lastTrick];
    if (resting.some((place) => place === focused) || this.#hand.element.contains(focused)) this.takeFocus();
  }

  /** Gives the focus to the move on offer, wherever it was. */
  takeFocus() {
    if (!this.#pad.focus()) this.#hand.focus();
  }

  /** @param {(scene: Scene) => Promise<void>} open a dialog, and settles when it is closed */
  async #lookAt(open) {
    if (this.#scene) await open(this.#scene);
    this.offerFocus();
  }

  /** Names the decision on offer, if there is one. */
  get #question() {
    const view = this.#scene?.active ? this.#scene.view : undefined;
    return view?.legal.length ? `${view.hand_number} ${view.phase} ${view.held}` : null;
  }

  /** @param {Move} move */
  async #send(move) {
    if (this.#sending) return;
    this.#sending = true;
    const chosen = this.#hand.element.querySelector(`[data-move="${move}"][aria-disabled="false"]`);
    chosen?.classList.add("sent");
    try {
      await this.#onMove(move);
    } finally {
      this.#sending = false;
      chosen?.classList.remove("sent");
    }
  }

  /**
   * Shows a passing scene for as long as some motion lasts, and then the scene that it leads to.
   * @param {Scene} passing
   * @param {() => Promise<unknown>} motion
   * @param {Scene} scene
   */
  async #through(passing, motion, scene) {
    this.draw({ ...passing, active: false });
    const draws = this.#draws;
    await motion();
    if (draws === this.#draws) this.draw(scene);
  }

  /** @param {Scene} scene */
  #deal(scene) {
    sound("deal");
    if (bidsItself(scene.view)) this.#callOut(t("spades.bids_itself"));
    const passing = { ...scene, view: { ...scene.view, to_act: null } };
    return this.#through(passing, () => this.#dealMotion(), scene);
  }

  async #dealMotion() {
    const centre = this.#trick.element.getBoundingClientRect();
    const deck = this.#trick.element.appendChild(h("div", { class: "sp-played" }, cardBack()));
    const hands = [this.#hand.element, ...this.seats.map((seat) => seat.element)];
    // All are measured before any moves, or each measurement would lay the table out again.
    const cards = hands.flatMap((hand) =>
      [...hand.querySelectorAll(".card")].map((card, place) => ({
        card,
        place,
        translate: towards(card, centre),
      })),
    );
    const flights = cards.map(({ card, place, translate }) => {
      const frames = [{ translate, scale: 0.7, opacity: 0 }, { opacity: 1, offset: 0.15 }, {}];
      return animate(card, frames, MS.deal, { delay: place * MS.dealStep });
    });
    await Promise.all(flights);
    deck.remove();
  }

  /**
   * @param {Scene} scene
   * @param {NonNullable<ReturnType<typeof playBetween>>} play
   */
  async #play(scene, { seat, card, trick }) {
    const before = this.#scene?.view ?? scene.view;
    const inHand = this.#hand.boxOf(card);
    const from = inHand ?? this.seats[seat].box;
    const fly = () => {
      const flying = /** @type {HTMLElement} */ (this.#trick.cards.get(card)?.querySelector(".card"));
      sound("card");
      const start = inHand ? { scale: 1.1 } : { scale: 0.4, rotate: "-25deg", opacity: 0.2 };
      return animate(flying, [{ translate: towards(flying, from), ...start }, {}], MS.flight);
    };
    const { winner } = trick;
    if (scene.view.broken && !before.broken) this.#callOut(t("spades.broken.long"));
    if (winner === undefined) {
      this.draw(scene);
      return fly();
    }
    const { hand, held, broken } = scene.view;
    const passing = { ...scene, view: { ...before, hand, held, broken, trick, to_act: null, legal: [] } };
    const draws = this.#draws + 1;
    const flyAndCollect = async () => {
      await fly();
      await pause(MS.trick);
      if (draws === this.#draws) await this.#collect(winner);
    };
    await this.#through(passing, flyAndCollect, scene);
    animate(this.seats[winner].tally, [{ scale: 1.6 }, {}], MS.pop);
    if (nilFalls(scene, winner)) this.#callOut(about(scene, winner, "spades.nil_falls"));
  }

  /** @param {string} words flashed over the cloth; screen readers have them from the commentary */
  async #callOut(words) {
    const banner = this.#cloth.appendChild(h("p", { class: "sp-callout", "aria-hidden": true }, words));
    const shown = { opacity: 1, scale: 1 };
    const frames = [{ scale: 0.8 }, { ...shown, offset: 0.1 }, { ...shown, offset: 0.85 }, {}];
    await animate(banner, frames, MS.callout, { easing: "linear" });
    banner.remove();
  }

  /** @param {number} winner */
  #collect(winner) {
    sound("collect");
    const sweep = (/** @type {HTMLElement} */ card) => {
      const away = { translate: towards(card, this.seats[winner].box), scale: 0.35, opacity: 0 };
      return animate(card, [{}, { opacity: 1, offset: 0.7 }, away], MS.collect, {
        fill: "forwards",
        easing: "ease-in",
      });
    };
    return Promise.all([...this.#trick.cards.values()].map(sweep));
  }
}
