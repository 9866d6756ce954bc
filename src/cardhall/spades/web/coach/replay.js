/** A place in a finished game, whose eyes it is seen through, and the ways to move about. */

import { api } from "../../../web/core/api.js";
import { t } from "../../../web/core/i18n.js";
import { allRules } from "../presets.js";
import { partnerOf, seatsOf, sideOfSeat } from "../seating.js";
import { exampleFrom } from "./why-not.js";
import { playersOf, Wording } from "./words.js";

/** @import { Scene } from "../types.js" */
/** @import { Frame, Made, Verdict } from "../../coach/analysis/wire.py" */
/** @import { Review, Studied } from "../../coach/study/wire.py" */

/**
 * @callback Jump shows a position, and brings the table into view
 * @param {number} hand
 * @param {number} move
 * @param {HTMLElement} [anchor] stays under the pointer, however the panels above it grow or shrink
 * @returns {Promise<void>}
 */

export class Replay {
  hand = 1;
  /** How many of the hand's moves have been made. */
  move = 0;
  /** @type {Frame[]} */
  frames = [];
  /** @type {Review | null} as far as it has come, for `seat` */
  review = null;
  /** @type {Map<number, Promise<Frame[]>>} */
  #hands = new Map();
  /** @type {(() => void)[]} */
  #watchers = [];
  /** @type {Promise<unknown>} */
  #steps = Promise.resolve();
  #signal;

  /**
   * @param {Studied} study
   * @param {URLSearchParams} query
   * @param {AbortSignal} signal
   */
  constructor(study, query, signal) {
    this.study = study;
    this.players = playersOf(study.players);
    this.rules = allRules(study.record.rules);
    this.wording = new Wording({ rules: this.rules, players: this.players });
    this.seat = seatsOf(this.rules).find((seat) => String(seat) === query.get("seat")) ?? study.first_seat;
    this.faceUp = query.get("view") !== "seat";
    this.#signal = signal;
  }

  get frame() {
    return this.frames[this.move];
  }

  get query() {
    return `?hand=${this.hand}&move=${this.move}&seat=${this.seat}&view=${this.faceUp ? "all" : "seat"}`;
  }

  /** @returns {Scene} */
  get scene() {
    const { seat, study, players, rules } = this;
    const { view, cards, looked, passes } = this.frame;
    const sheets = study.sheets.slice(0, this.hand - 1 + view.sheets.length);
    const hands = cards.map((held, other) => (this.faceUp || (other === seat && looked[seat]) ? held : null));
    const partner = partnerOf(rules, seat);
    const own = {
      seat: seat === study.seat ? seat : null,
      received: partner === null ? [] : passes[partner],
    };
    return {
      view: { ...view, ...own, sheets, duplicate: study.record.duplicate ?? null },
      rules,
      players,
      hands,
      bottom: seat,
    };
  }

  /** @param {number} hand as the score sheet numbers it */
  numberOf(hand = this.hand) {
    return this.study.first_number + hand - 1;
  }

  /** @param {number} move */
  verdictOn(move = this.move) {
    return this.review?.decisions.find(({ hand, step }) => hand === this.hand && step === move - 1);
  }

  /** @param {Verdict} verdict */
  examplesFor({ hand, step }) {
    return exampleFrom({ game_id: this.study.id, number: hand, step }, this.#signal);
  }

  /** @param {Made} made whether it is the other team's pass, which one seat's view does not show */
  hides({ ask, seat }) {
    return (
      ask === "pass" && !this.faceUp && sideOfSeat(this.rules, seat) !== sideOfSeat(this.rules, this.seat)
    );
  }

  /** @param {Made} made */
  label(made) {
    return this.hides(made) ? t("coach.passes") : this.wording.chips(made.ask, made.move);
  }

  /** @param {() => void} watcher called now, and after every change */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /** @param {Partial<Pick<Replay, "seat" | "faceUp" | "review" | "hand" | "move" | "frames">>} changes */
  set(changes) {
    Object.assign(this, changes);
    for (const watcher of this.#watchers) watcher();
  }

  /**
   * Goes there, or as near as the game allows.
   * @param {number} hand
   * @param {number} move
   */
  go(hand, move) {
    return this.#enqueue(() => [hand, move]);
  }

  /** @param {1 | -1} way */
  byCard(way) {
    return this.#enqueue(() => this.#within(this.move + way));
  }

  /**
   * Stops at the deal, before the first lead, and at each full trick.
   * @param {1 | -1} way
   */
  byTrick(way) {
    return this.#enqueue(() => {
      let move = this.move + way;
      while (move > 0 && move < this.frames.length && !restsOn(this.frames[move])) move += way;
      return this.#within(move);
    });
  }

  /** @param {1 | -1} way */
  byHand(way) {
    return this.#enqueue(() => {
      if (way > 0) return this.hand < this.study.sheets.length ? [this.hand + 1, 0] : [this.hand, Infinity];
      return [this.move > 0 ? this.hand : this.hand - 1, 0];
    });
  }

  /** After the last one, the first again. */
  get nextMistake() {
    const mistakes = this.review?.decisions.filter(({ mistake }) => mistake) ?? [];
    return (
      mistakes.find(({ hand, step }) => hand > this.hand || (hand === this.hand && step >= this.move)) ??
      mistakes.at(0)
    );
  }

  /**
   * Past either end of a hand lies its neighbour.
   * @param {number} move
   * @returns {[number, number]}
   */
  #within(move) {
    if (move < 0 && this.hand > 1) return [this.hand - 1, Infinity];
    if (move >= this.frames.length && this.hand < this.study.sheets.length) return [this.hand + 1, 0];
    return [this.hand, move];
  }

  /**
   * Steps are taken in the order asked, so a key held down loses none while a hand is fetched.
   * @param {() => [hand: number, move: number]} aim
   */
  #enqueue(aim) {
    const step = this.#steps.then(async () => {
      const [wanted, move] = aim();
      const hand = clamp(wanted, 1, this.study.sheets.length);
      const frames = await this.#framesOf(hand);
      this.set({ hand, frames, move: clamp(move, 0, frames.length - 1) });
    });
    this.#steps = step.catch(() => {});
    return step;
  }

  /** @param {number} hand */
  #framesOf(hand) {
    const frames =
      this.#hands.get(hand) ??
      api(
        "GET /api/coach/games/{game_id}/hands/{number}",
        { game_id: this.study.id, number: hand },
        this.#signal,
      ).then((reply) => reply.frames);
    this.#hands.set(hand, frames);
    frames.catch(() => this.#hands.delete(hand));
    return frames;
  }
}

/** @param {Frame} frame */
function restsOn({ view }) {
  return view.trick?.cards.length === 0 || view.trick?.winner !== undefined;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(Math.trunc(value) || 0, least), most);
}
