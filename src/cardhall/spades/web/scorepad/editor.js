/** The grid of one hand's bids and tricks, in the order of bidding, and the keys that fill it. */

import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { button, dropdown } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { smallPrint } from "../../../web/ui/layout.js";
import { announce } from "../../../web/ui/notices.js";
import { deckOf } from "../deck.js";
import { sideLook, sideName, sideOfSeat } from "../seating.js";
import { bidName } from "../words.js";
import {
  asPlayed,
  biddingOrder,
  hasBids,
  isByTeam,
  makesBid,
  mayGoByTeam,
  regrouped,
  sumOf,
  withCell,
} from "./entry.js";
import { sceneOf } from "./game.js";
import { renegeDialog } from "./mishaps.js";

/** @import { Cell } from "./entry.js" */
/** @import { PadGame } from "./game.js" */
/** @import { Scorepad } from "./pad.js" */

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
    this.editing = this.#game.editing !== null;
    this.#place = this.#empty[0] ?? 0;
  }

  build() {
    const [{ rules }, cells, scene] = [this.#game, this.#cells, sceneOf(this.#game)];
    const title = t(this.editing ? "scorepad.correcting" : "spades.hand", { number: this.index + 1 });
    const headings = this.#columns.map((column) => h("th", { scope: "col" }, t(`scorepad.${column}`)));
    const head = h("tr", {}, h("td", {}, h("h2", { tabindex: -1 }, title)), headings);
    const row = (/** @type {number} */ seat) =>
      h(
        "tr",
        { class: sideLook(scene, sideOfSeat(rules, seat)) },
        h("th", { scope: "row", class: "clip" }, this.#nameAt(seat)),
        cells.map((cell, place) => cell.seat === seat && h("td", {}, this.#cellButton(cell, place))),
      );
    return h(
      "section",
      { class: "pad-editor panel", "aria-label": title, "data-key": title },
      h("table", {}, h("thead", {}, head), h("tbody", {}, this.#order.map(row))),
      this.#unbid && smallPrint(t("spades.bids_itself")),
      h(
        "div",
        { class: "pad-keys", role: "group", "aria-label": this.#nameOf(this.#selected) },
        this.#keys(),
      ),
      h("div", { class: "pad-foot" }, this.#foot()),
      h("div", { class: "pad-tools" }, this.#tools()),
      this.editing && this.#waysOut(),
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
      disabled: !this.#isWanted(cell),
    });
  }

  #keys() {
    const { rules, editing, scored } = this.#game;
    const { handSize } = deckOf(rules);
    const { column, seat } = this.#selected;
    const [bidding, byTeam] = [column === "bids", isByTeam(rules, this.#entry)];
    // Of an earlier hand, or with no connection, only the rules are known. The server checks the score later.
    const offers = editing ? null : scored.next;
    const [last, ...others] = this.#empty;
    const left = last === this.#place && !bidding && !others.length && handSize - sumOf(this.#entry.taken);
    const numbers = Array.from({ length: handSize + 1 }, (_, value) =>
      button(bidding ? bidName(value, false, rules) : value, () => this.#enter(value, false), {
        class: value === left && "expected",
        disabled: bidding && byTeam && rules.nil_allowed && value === 0,
      }),
    );
    const isOffered = (/** @type {"blind_nil" | "blind_bid"} */ kind) =>
      bidding && Boolean(offers ? offers[kind][sideOfSeat(rules, seat)] : rules[kind]);
    const blind = (/** @type {number} */ bid) =>
      button(bidName(bid, true), () => this.#enter(bid, true), {
        class: ["blind", rules.blind_bid_or_more && "many"],
      });
    const contracts = Array.from(
      { length: rules.blind_bid_or_more ? 14 - rules.blind_bid : 1 },
      (_, more) => rules.blind_bid + more,
    );
    return [
      numbers,
      isOffered("blind_nil") && !byTeam && blind(0),
      isOffered("blind_bid") && contracts.map(blind),
    ];
  }

  #foot() {
    const { bids, taken } = this.#entry;
    const { handSize } = deckOf(this.#game.rules);
    const { fault } = this.#game.scored;
    const refused = fault?.hand === this.index + 1 && !this.#pad.hasEdits && faultWords(this.#game, fault);
    const count = sumOf(taken);
    const whole = this.#empty.length === 0;
    const wrong = count > handSize || (whole && count !== handSize);
    const counting = this.#unbid || taken.some((tricks) => tricks !== null);
    const key = wrong ? "scorepad.check.wrong" : counting ? "scorepad.check.tricks" : "scorepad.check.bids";
    const advice = refused && fault?.side !== null && t("scorepad.tap_bid");
    const words = refused
      ? [refused, " ", advice]
      : t(key, { count: counting ? count : sumOf(bids), all: handSize });
    const disabled = !whole || wrong || Boolean(refused && !this.editing);
    return [
      h("p", { class: ["pad-check", refused || wrong ? "bad" : whole && "good"], role: "status" }, words),
      button(t("scorepad.save"), () => this.#pad.save(), { class: "primary", disabled }),
    ];
  }

  #tools() {
    const { rules, names } = this.#game;
    const count = sumOf(this.#entry.reneges ?? []);
    const restart = () => this.#select(this.#empty[0] ?? 0);
    const dealt = (/** @type {number} */ seat) => {
      this.#pad.change({ dealer: (seat + (rules.players - 1) * this.index) % rules.players });
      restart();
    };
    const regroup = () => {
      this.#pad.note(regrouped(rules, this.#entry));
      restart();
    };
    const renege = () =>
      renegeDialog(sceneOf(this.#game), this.#entry, (reneges) =>
        this.#pad.note({ ...this.#entry, reneges }),
      );
    const grouping = isByTeam(rules, this.#entry)
      ? rules.nil_allowed
        ? "by_player.nil"
        : "by_player"
      : "by_team";
    return [
      h(
        "label",
        {},
        t("spades.dealer"),
        dropdown(
          names.map((name, seat) => [seat, name]),
          this.#dealer,
          dealt,
        ),
      ),
      mayGoByTeam(rules) && button(t(`scorepad.${grouping}`), regroup, { class: "small" }),
      button(count ? t("scorepad.reneges", { count }) : t("spades.renege"), renege, {
        class: ["small", count > 0 && "danger"],
      }),
    ];
  }

  get #unbid() {
    return !hasBids(this.#game.rules, this.index);
  }

  /** @returns {Cell["column"][]} */
  get #columns() {
    return this.#unbid ? ["taken"] : ["bids", "taken"];
  }

  get #dealer() {
    return (this.#game.dealer + this.index) % this.#game.rules.players;
  }

  get #order() {
    return biddingOrder(this.#game.rules, this.#entry, this.#dealer);
  }

  /** In the order that they are filled. */
  get #cells() {
    return this.#columns.flatMap((column) => this.#order.map((seat) => ({ column, seat })));
  }

  /** Another tab may have changed the rules, and left fewer cells. */
  get #selected() {
    return this.#cells[this.#place] ?? this.#cells[0];
  }

  get #game() {
    return /** @type {PadGame} */ (this.#pad.game);
  }

  get #entry() {
    return asPlayed(this.#game.rules, this.#game.editing?.entry ?? this.#game.draft, this.index);
  }

  /** @param {Cell} cell */
  #isWanted({ column, seat }) {
    return column === "taken" || makesBid(this.#game.rules, this.#entry, seat);
  }

  /** The places of the cells that are still to be filled. */
  get #empty() {
    const entry = this.#entry;
    return this.#cells.flatMap((cell, place) =>
      entry[cell.column][cell.seat] === null && this.#isWanted(cell) ? place : [],
    );
  }

  /** @param {number} seat */
  #nameAt(seat) {
    return isByTeam(this.#game.rules, this.#entry)
      ? sideName(sceneOf(this.#game), seat)
      : this.#game.names[seat];
  }

  /** @param {Cell} cell */
  #nameOf({ column, seat }) {
    return t(`scorepad.${column}.of`, { name: this.#nameAt(seat) });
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
   * The selection moves on to the next empty cell, or if there is none to the next cell.
   * @param {number} value
   * @param {boolean} blind
   */
  #enter(value, blind) {
    const [cell, place, focused] = [this.#selected, this.#place, document.activeElement];
    const firstKey = focused?.closest(".pad-keys")?.querySelector("button:enabled");
    this.#pad.note(withCell(this.#game.rules, this.#entry, cell, value, blind));
    const next = this.#cells.findIndex((other, later) => later > place && this.#isWanted(other));
    this.#select(this.#empty[0] ?? (next < 0 ? place : next));
    announce(this.#labelOf(cell) + (this.#place === place ? "" : `. ${this.#nameOf(this.#selected)}`));
    // A blind bid's key goes when the next cell has no such bid.
    if (!focused?.isConnected && firstKey instanceof HTMLElement) firstKey.focus();
  }

  #waysOut() {
    const remove = async () => {
      const question = t("scorepad.remove.ask", { number: this.index + 1 });
      if (await confirmed(question, t("scorepad.remove.means"), t("scorepad.remove")))
        await this.#pad.remove(this.index);
    };
    return h(
      "div",
      { class: "row spread" },
      button(t("scorepad.remove"), remove, { class: "quiet small" }),
      button(t("ui.cancel"), () => this.#pad.edit(null), { class: "small" }),
    );
  }
}

/**
 * @param {PadGame} game
 * @param {import("../../hosting/scorepad.py").Fault} fault
 */
export function faultWords(game, { side, message }) {
  return typeof side === "number" ? `${sideName(sceneOf(game), side)}: ${message}` : message;
}
