/** What this device is being asked, and the half-made answer: pencilled boxes, advice, and who holds it. */

import { list, t } from "../../web/core/i18n.js";
import { sound } from "../../web/core/sound.js";
import { ask } from "../../web/ui/dialog.js";
import { announce, complain } from "../../web/ui/notices.js";
import { Basket } from "./basket.js";
import { adviceWords } from "./answers.js";
import { byTrack, moveWords, rankOf, roundInPlay, stopPoints, totalOf, trackName } from "./words.js";

/** @import { Table } from "../../web/table/types.js" */
/** @import { Answer, Question } from "./answers.js" */
/** @import { Scene } from "./types.js" */
/** @import { Hint, Move } from "../hosting/wire.py" */

export class Turns {
  /** @type {string | null} */
  turn = null;
  /** @type {Basket | null} */
  #basket = null;
  /** @type {(Hint & {turn: string}) | null} */
  #hint = null;
  /** @type {string | null} */
  #hintAskedFor = null;
  /** @type {number | null} the seat whose player last took this device */
  #holder = null;
  #sent = false;
  /** @type {string | null} the role picked, but not yet confirmed */
  role = null;
  helping = false;

  /**
   * @param {Table} table
   * @param {() => void} changed
   */
  constructor(table, changed) {
    this.table = table;
    this.changed = changed;
    /** @type {Scene} */
    this.scene = table.latest();
    /** The seat whose sheet is on the table. */
    this.seat = this.scene.you.seats[0] ?? 0;
  }

  /** @param {Scene} scene */
  follow(scene) {
    this.scene = scene;
    if (scene.turn === this.turn) return;
    this.turn = scene.turn;
    this.#sent = false;
    this.#basket = this.role = null;
    if (scene.view.choices === "aloud") this.#holder = null;
    if (scene.turn === null) return;
    this.seat = Number(Object.keys(scene.turns).find((seat) => scene.turns[seat] === scene.turn));
    if (scene.view.phase === "spend")
      this.#basket = new Basket(scene.rules, scene.view.players[this.seat].ticks, this.#row.points);
  }

  /** The boxes that may be ticked now. */
  get basket() {
    return this.#open && !this.#mustPass ? this.#basket : null;
  }

  /** They stay on the sheet while the move is on its way. */
  get pencilled() {
    return this.#basket?.bought;
  }

  /** The next card, while the player who peeked at it has the device. */
  get peeked() {
    const isTheirs = this.scene.you.seats.length === 1 || (this.#open && !this.#mustPass);
    return isTheirs ? this.scene.view.players[this.seat].next_card : null;
  }

  get #row() {
    return roundInPlay(this.scene.view).rows[this.seat];
  }

  get #open() {
    return this.turn !== null && !this.#sent && this.table.latest().turns[this.seat] === this.turn;
  }

  get #mustPass() {
    const { you, view } = this.scene;
    const hasPeeked = view.players[this.seat].next_card !== null;
    const secret = hasPeeked || (view.choices === "secret" && view.phase !== "role");
    return you.seats.length > 1 && secret && this.#holder !== this.seat;
  }

  get choosingRole() {
    return this.#open && this.scene.view.phase === "role";
  }

  /** @param {string} role */
  pickRole(role) {
    sound("tick");
    this.#change(() => (this.role = role));
  }

  /**
   * @param {number} track
   * @param {number} box
   */
  pick(track, box) {
    if (!this.basket) return;
    this.basket.toggle(track, box);
    sound("tick");
    announce(t("burst.points_left", { count: this.basket.left }));
    this.changed();
  }

  /** @returns {Question} */
  question() {
    if (!this.#open) return { prompt: this.#waitingWords(), ...this.#answers(false) };
    const name = this.table.nameOf(this.seat);
    if (this.#mustPass) {
      const take = () => this.#change(() => (this.#holder = this.seat));
      return {
        prompt: t("burst.pass", { name }),
        major: { label: t("burst.pass.take", { name }), action: take },
      };
    }
    const words = this.#basket ? this.#spendWords(this.#basket) : this.#askWords();
    const prompt = this.scene.you.seats.length > 1 ? `${name}: ${words}` : words;
    return { prompt, advice: this.#advice(), ...this.#answers(true) };
  }

  /** @param {boolean} open */
  #answers(open) {
    const { view, rules } = this.scene;
    const basket = this.#basket;
    if (view.phase === "spend") {
      const detail = basket ? t("burst.points_left", { count: basket.left }) : undefined;
      return {
        minor: {
          label: t("burst.clear"),
          action: open && basket?.empty === false && (() => this.#change(() => basket.clear())),
        },
        major: {
          label: t("burst.confirm"),
          detail,
          action: open && basket !== null && (() => this.#confirm(basket)),
        },
      };
    }
    if (view.phase === "role") {
      const { role } = this;
      const detail = role === null ? undefined : moveWords(rules, role, "role");
      return {
        major: {
          label: t("burst.confirm"),
          detail,
          action: open && role !== null && (() => this.#send(role)),
        },
      };
    }
    const insuring = open && view.phase === "insure";
    /** @type {(yes: boolean, detail: () => string) => Answer} */
    const answer = (yes, detail) => ({
      label: moveWords(rules, yes, insuring ? "insure" : "go"),
      detail: open ? detail() : undefined,
      action: open && (() => this.#send(yes)),
    });
    const [{ flips }, { limit, peeks, peeked }] = [roundInPlay(view), view.players[this.seat]];
    if (!insuring)
      return {
        minor: answer(false, () => this.#stopWords(totalOf(rules, flips, limit))),
        major: answer(true, () => t("burst.go.detail")),
        peek:
          peeks > 0 || peeked
            ? {
                label: t("burst.peek"),
                detail: t("burst.peek.left", { count: peeks }),
                action: open && !peeked && (() => this.#send("peek")),
              }
            : undefined,
      };
    const before = totalOf(rules, flips.slice(0, -1), limit);
    return {
      minor: answer(false, () => t("burst.stop.detail", { count: this.#row.points })),
      major: answer(true, () => t("burst.insure.detail", { total: before, earns: this.#stopWords(before) })),
    };
  }

  /**
   * What a stop on this total earns. The top bonus is only promised once every other player is out.
   * @param {number} total
   */
  #stopWords(total) {
    const { view, rules } = this.scene;
    const count = stopPoints(rules, total, view.players[this.seat].limit, roundInPlay(view).dealer);
    const others = roundInPlay(view).rows.flatMap((row, seat) => {
      const insuring =
        view.phase === "insure" && row.bust && row.total === view.total && view.players[seat].tokens > 0;
      return seat === this.seat
        ? []
        : [{ undecided: row.total === null || insuring, stop: row.bust ? 0 : (row.total ?? 0) }];
    });
    const bonus = others.length > 0 && others.every(({ stop }) => stop < total) ? (rules.top_bonus ?? 0) : 0;
    if (bonus && others.some(({ undecided }) => undecided))
      return t("burst.stop.maybe", { count, most: count + bonus });
    return t("burst.stop.detail", { count: count + bonus });
  }

  #askWords() {
    const [{ view }, card] = [this.scene, this.peeked];
    if (card === null) return t(`burst.ask.${view.phase}`);
    const busts = view.total + card > view.players[this.seat].limit;
    return t(busts ? "burst.ask.peeked.bust" : "burst.ask.peeked", { card: rankOf(card) });
  }

  /** @param {Basket} basket */
  #spendWords(basket) {
    const stuck = basket.empty && basket.open.length === 0;
    const cheers = /** @type {const} */ (["exact", "top", "beat_dealer"]).filter((key) => this.#row[key]);
    const request = t(stuck ? "burst.ask.nothing" : "burst.ask.spend", { count: basket.points });
    return [...cheers.map((key) => t(`burst.cheer.${key}`)), request].join(" ");
  }

  #waitingWords() {
    const { view, to_act, you } = this.scene;
    const others = to_act.filter((seat) => !you.seats.includes(seat));
    if (view.phase === "flip" || others.length === 0)
      return t(view.total ? "burst.flipping" : "burst.shuffling");
    return others.length > 2
      ? t("burst.waiting.many", { count: others.length })
      : t("burst.waiting", { names: list(others.map(this.table.nameOf)) });
  }

  #advice() {
    if (!this.helping || !this.scene.help) return undefined;
    if (this.#hintAskedFor !== this.turn) {
      const turn = (this.#hintAskedFor = this.turn);
      this.table.command("hint").then(
        (hint) => this.#change(() => (this.#hint = /** @type {Hint & typeof hint} */ (hint))),
        (error) => (turn === this.turn && this.#open ? complain(error) : undefined),
      );
    }
    return this.#hint?.turn === this.turn ? adviceWords(this.scene.rules, this.#hint) : undefined;
  }

  /** @param {Basket} basket */
  async #confirm(basket) {
    if (basket.open.length > 0 && !(await leavesPoints(basket))) return;
    if (basket === this.basket) await this.#send(byTrack(this.scene.rules, basket.bought));
  }

  /** @param {Move} move */
  async #send(move) {
    const turn = /** @type {string} */ (this.turn);
    this.#change(() => (this.#sent = true));
    if (!(await this.table.move(turn, move)) && turn === this.turn) this.#change(() => (this.#sent = false));
  }

  /** @param {() => unknown} edit */
  #change(edit) {
    edit();
    this.changed();
  }
}

/**
 * Warns that a box could still be paid for. True if the player goes ahead all the same.
 * @param {Basket} basket
 */
function leavesPoints(basket) {
  const words = t("burst.warn.text", { count: basket.left, tracks: list(basket.open.map(trackName)) });
  return ask(t("burst.warn"), words, [
    { label: t("burst.warn.anyway"), agrees: true },
    { label: t("burst.warn.back"), props: { class: "primary", autofocus: true } },
  ]);
}
