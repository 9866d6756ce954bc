/** The grid of one hand's bids and tricks, and the keys that fill it. Each key moves on to the next empty cell. */

import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { button } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { smallPrint } from "../../../web/ui/layout.js";
import { announce } from "../../../web/ui/notices.js";
import { deckOf } from "../deck.js";
import { sideLook, sideOfSeat, sidesOf } from "../seating.js";
import { bidName } from "../words.js";
import { blankEntry, hasBids, makesBid, tricksCounted, withCell } from "./entry.js";

/** @import { Scoreboard } from "../types.js" */
/** @import { Cell, Entry } from "./entry.js" */
/** @import { PadGame, Scorepad } from "./pad.js" */

/** For one hand. All that it keeps is which cell is selected. */
export class Editor {
  #pad;
  #changed;
  /** Among `#cells`. */
  #place;

  /**
   * @param {Scorepad} pad
   * @param {number} index of the hand
   * @param {() => void} changed called when another cell is selected
   */
  constructor(pad, index, changed) {
    this.#pad = pad;
    this.#changed = changed;
    this.index = index;
    this.correcting = this.#game.correction !== null;
    this.#place = this.#empty[0] ?? 0;
  }

  /** @param {Scoreboard} scene */
  build(scene) {
    const { rules, names } = this.#game;
    const cells = this.#cells;
    const title = t(this.correcting ? "scorepad.correcting" : "spades.hand", { number: this.index + 1 });
    const headings = this.#columns.map((column) => h("th", { scope: "col" }, t(`scorepad.${column}`)));
    const head = h("tr", {}, h("td", {}, h("h2", { tabindex: -1 }, title)), headings);
    const row = (/** @type {number} */ seat) =>
      h(
        "tr",
        { class: sideLook(scene, sideOfSeat(rules, seat)) },
        h("th", { scope: "row", class: "clip" }, names[seat]),
        cells.map((cell, place) => cell.seat === seat && h("td", {}, this.#cellButton(cell, place))),
      );
    return h(
      "section",
      { class: "pad-editor panel", "aria-label": title, "data-key": title },
      h("table", {}, h("thead", {}, head), h("tbody", {}, sidesOf(rules).flat().map(row))),
      this.#unbid && smallPrint(t("spades.bids_itself")),
      h(
        "div",
        { class: "pad-keys", role: "group", "aria-label": this.#nameOf(this.#selected) },
        this.#keys(),
      ),
      h("div", { class: "pad-foot" }, this.#foot()),
      this.correcting && this.#waysOut(),
    );
  }

  /**
   * @param {Cell} cell
   * @param {number} place
   */
  #cellButton(cell, place) {
    return button(this.#textOf(cell), () => this.#select(place), {
      "aria-label": this.#labelOf(cell),
      "aria-pressed": place === this.#place,
      disabled: cell.column === "bids" && !makesBid(this.#game.rules, this.#entry, cell.seat),
    });
  }

  #keys() {
    const { rules, correction, scored } = this.#game;
    const { handSize } = deckOf(rules);
    const { column, seat } = this.#selected;
    const bidding = column === "bids";
    // Of an earlier hand, or with no connection, only the rules are known. The server checks the score later.
    const offers = correction ? null : scored.next;
    const [last, ...others] = this.#empty;
    const left = last === this.#place && !bidding && !others.length && handSize - tricksCounted(this.#entry);
    const numbers = Array.from({ length: handSize + 1 }, (_, value) =>
      button(bidding ? bidName(value, false, rules) : value, () => this.#enter(value, false), {
        class: value === left && "expected",
      }),
    );
    const blind = (/** @type {"blind_nil" | "blind_bid"} */ kind, /** @type {number} */ bid) =>
      bidding &&
      Boolean(offers ? offers[kind][sideOfSeat(rules, seat)] : rules[kind]) &&
      button(bidName(bid, true), () => this.#enter(bid, true), { class: "blind" });
    return [...numbers, blind("blind_nil", 0), blind("blind_bid", rules.blind_bid)];
  }

  #foot() {
    const { bids, taken } = this.#entry;
    const { handSize } = deckOf(this.#game.rules);
    const { fault } = this.#game.scored;
    const refused = fault?.hand === this.index + 1 && fault.message;
    const count = tricksCounted(this.#entry);
    const whole = this.#empty.length === 0;
    const wrong = count > handSize || (whole && count !== handSize);
    const bid = bids.reduce((/** @type {number} */ sum, tricks) => sum + (tricks ?? 0), 0);
    const counting = this.#unbid || taken.some((tricks) => tricks !== null);
    const key = wrong ? "scorepad.check.wrong" : counting ? "scorepad.check.tricks" : "scorepad.check.bids";
    const words = refused || t(key, { count: counting ? count : bid, all: handSize });
    const disabled = !whole || wrong || Boolean(refused && !this.correcting);
    return [
      h("p", { class: ["pad-check", refused || wrong ? "bad" : whole && "good"], role: "status" }, words),
      button(t("scorepad.save"), () => this.#saveHand(), { class: "primary", disabled }),
    ];
  }

  get #unbid() {
    return !hasBids(this.#game.rules, this.index);
  }

  /** @returns {Cell["column"][]} */
  get #columns() {
    return this.#unbid ? ["taken"] : ["bids", "taken"];
  }

  /** In the order that they are filled. */
  get #cells() {
    const seats = sidesOf(this.#game.rules).flat();
    return this.#columns.flatMap((column) => seats.map((seat) => ({ column, seat })));
  }

  /** Another tab may have changed the rules, and left fewer cells. */
  get #selected() {
    return this.#cells[this.#place] ?? this.#cells[0];
  }

  get #game() {
    return /** @type {PadGame} */ (this.#pad.game);
  }

  /** @returns {Entry} */
  get #entry() {
    const entry = this.#game.correction?.entry ?? this.#game.draft;
    // A hand may have been given bids before it became the first, or before the rules changed.
    return this.#unbid ? { ...blankEntry(this.#game.rules), taken: entry.taken } : entry;
  }

  /** The places of the cells that are still to be filled. */
  get #empty() {
    const entry = this.#entry;
    const wanted = (/** @type {Cell} */ { column, seat }) =>
      entry[column][seat] === null && (column === "taken" || makesBid(this.#game.rules, entry, seat));
    return this.#cells.flatMap((cell, place) => (wanted(cell) ? place : []));
  }

  /** @param {Cell} cell */
  #nameOf({ column, seat }) {
    return t(`scorepad.${column}.of`, { name: this.#game.names[seat] });
  }

  /** @param {Cell} cell */
  #textOf({ column, seat }) {
    const { bids, blind, taken } = this.#entry;
    return column === "bids" ? bidName(bids[seat], blind[seat], this.#game.rules) : (taken[seat] ?? "–");
  }

  /** @param {Cell} cell */
  #labelOf(cell) {
    return `${this.#nameOf(cell)}: ${this.#textOf(cell)}`;
  }

  /** @param {number} place */
  #select(place) {
    this.#place = place;
    this.#changed();
  }

  /**
   * @param {number} value
   * @param {boolean} blind
   */
  #enter(value, blind) {
    const [cell, place, focused] = [this.#selected, this.#place, document.activeElement];
    const firstKey = focused?.closest(".pad-keys")?.querySelector("button");
    this.#pad.note(withCell(this.#game.rules, this.#entry, cell, value, blind));
    this.#select(this.#empty[0] ?? place);
    announce(this.#labelOf(cell) + (this.#place === place ? "" : `. ${this.#nameOf(this.#selected)}`));
    // A blind bid's key goes when the next cell has no such bid.
    if (!focused?.isConnected) firstKey?.focus();
  }

  #saveHand() {
    this.#pad.note(this.#entry);
    return this.#pad.save();
  }

  #waysOut() {
    const number = this.index + 1;
    const remove = async () => {
      const question = t("scorepad.remove.ask", { number });
      if (await confirmed(question, t("scorepad.remove.means"), t("scorepad.remove")))
        await this.#pad.remove(this.index);
    };
    return h(
      "div",
      { class: "row spread" },
      button(t("scorepad.remove"), remove, { class: "quiet small" }),
      button(t("ui.cancel"), () => this.#pad.correct(null), { class: "small" }),
    );
  }
}
