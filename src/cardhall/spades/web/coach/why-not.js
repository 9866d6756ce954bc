/** "Why not this card?": the reason against a choice, and an example layout to step through. */

import { isJoker, suitSign } from "../../../web/cards/card.js";
import { api } from "../../../web/core/api.js";
import { fill, h, render, stylesheets } from "../../../web/core/dom.js";
import { percent, signed, t } from "../../../web/core/i18n.js";
import { closeOnBack } from "../../../web/core/router.js";
import { choice, dataTable, iconButton, tableHead, tableRow } from "../../../web/ui/controls.js";
import { openDialog } from "../../../web/ui/dialog.js";
import { smallPrint } from "../../../web/ui/layout.js";
import { isAbort, reasonFor } from "../../../web/ui/notices.js";
import { seatsOf, sideName, sidesInOrder } from "../seating.js";
import { bidName } from "../words.js";
import { isAsGood, leadSign } from "./words.js";

/** @import { Move } from "../types.js" */
/** @import { Advice } from "./options.js" */
/** @import { Example, Line, Option } from "../../coach/analysis/wire.py" */
/** @import { Ask, Wording } from "./words.js" */
/** @typedef {(move: Move, best: Move) => Promise<Example | null | undefined>} FindExample null if the search found none */

stylesheets(import.meta.url, "why-not.css");

/**
 * @param {{table_id: string} | {game_id: string, number: number, step: number}} at a turn at a table, or a past move
 * @param {AbortSignal} signal
 * @returns {FindExample}
 */
export function exampleFrom(at, signal) {
  return async (move, best) => {
    const { example } = await ("table_id" in at
      ? api("POST /api/coach/tables/{table_id}/example", { ...at, move, best }, signal)
      : api(
          "POST /api/coach/games/{game_id}/hands/{number}/steps/{step}/example",
          { ...at, move, best },
          signal,
        ));
    return example;
  };
}

/**
 * @param {Wording} wording
 * @param {Advice} advice
 * @param {Option} option
 * @param {FindExample} findExample
 */
export function openWhyNot(wording, advice, option, findExample) {
  const { ask, best } = advice;
  const compared = h(
    "p",
    {},
    wording.chips(ask, option.move),
    " → ",
    t("coach.grade.best"),
    " ",
    wording.chips(ask, best),
  );
  const example = !isAsGood(option) && examplePanel(wording, advice, option, findExample);
  const content = h(
    "div",
    { class: "stack tight" },
    compared,
    h("p", {}, wording.against(advice, option)),
    example,
  );
  closeOnBack(openDialog(t("coach.why_not.title", { move: wording.move(ask, option.move) }), content));
}

/**
 * @param {Wording} wording
 * @param {Advice} advice
 * @param {Option} option
 * @param {FindExample} findExample
 */
export function examplePanel(wording, { ask, best }, option, findExample) {
  const place = h("div", { class: "coach-example stack tight", "aria-live": "polite" });
  fill(place, h("p", { class: "row muted" }, h("span", { class: "spinner" }), t("coach.example.wait")));
  findExample(option.move, best).then(
    (example) => {
      place.removeAttribute("aria-live");
      if (example === undefined) place.remove();
      else
        fill(
          place,
          example ? stepper(wording, ask, example) : h("p", { class: "muted" }, t("coach.example.none")),
        );
    },
    (error) => isAbort(error) || fill(place, h("p", { class: "fault" }, reasonFor(error))),
  );
  return place;
}

/**
 * @param {Wording} wording
 * @param {Ask} ask
 * @param {Example} example
 */
function stepper(wording, ask, example) {
  const element = h("div", { class: "stack tight" });
  const lines = example.lines.map(({ move }, value) => ({ value, label: wording.chips(ask, move) }));

  /**
   * @param {number} chosen among the lines
   * @param {number} tricks how many have been played out. Switching lines keeps it, to compare them trick by trick
   * @returns {HTMLElement}
   */
  function show(chosen, tricks) {
    const line = example.lines[chosen];
    const done = Math.min(Math.max(tricks, 0), line.tricks.length);
    const winner = line.tricks[done - 1]?.winner;
    const trick = example.first_trick + done - 1;
    const name = winner !== undefined && wording.players[winner].name;
    const words = name ? t("coach.example.taken", { trick, name }) : t("coach.example.start");
    // The arrows stay enabled, so that the focus is not lost at either end.
    const arrow = (/** @type {"back" | "next"} */ way, /** @type {number} */ to) =>
      iconButton(way, t(`coach.${way}.trick`), () => show(chosen, to), {
        "aria-disabled": to < 0 || to > line.tricks.length,
      });
    return render(element, () => [
      h("h3", {}, h("span", { class: "tag" }, t("coach.example"))),
      smallPrint(t("coach.example.about", { share: percent(example.share) })),
      choice(t("coach.example.after"), lines, chosen, (other) => show(other, done)),
      layoutTable(wording, example, line, done),
      h(
        "div",
        { class: "coach-example-steps between" },
        arrow("back", done - 1),
        h("p", { role: "status" }, words),
        arrow("next", done + 1),
      ),
      results(wording, ask, example),
    ]);
  }

  return show(0, 0);
}

/**
 * A row for each seat: its card in the trick on show, the cards that it has left, and its tricks.
 * @param {Wording} wording
 * @param {Example} example
 * @param {Line} line
 * @param {number} done
 */
function layoutTable(wording, { seat: own, on_table }, line, done) {
  const seats = seatsOf(wording.rules);
  const plays = line.tricks.flatMap(({ leader, cards }, trick) =>
    cards.map((card, place) => ({ card, trick, led: place === 0, seat: (leader + place) % seats.length })),
  );
  const made = done === 0 ? on_table : done * seats.length;
  const lying = plays.slice(Math.max(done - 1, 0) * seats.length, made);

  const row = (/** @type {number} */ seat) => {
    const play = lying.find((one) => one.seat === seat);
    const held = plays.slice(made).flatMap((one) => (one.seat === seat ? one.card : []));
    const taken = line.taken[seat] - line.tricks.slice(done).filter(({ winner }) => winner === seat).length;
    const bid = line.bids[seat];
    const tally = smallPrint(taken, bid !== null && ` / ${bidName(bid, line.blind[seat], wording.rules)}`);
    const cells = [
      [h("span", { class: "clip" }, wording.players[seat].name), tally],
      play && [play.led && leadSign(), wording.deck.chip(play.card)],
      holding(wording, held),
    ];
    return tableRow(cells, { class: done > 0 && line.tricks[done - 1].winner === seat && "takes" });
  };
  const headings = ["seat", "trick", "held"].map((name) => t(`coach.example.${name}`));
  const rows = seats.map((step) => row((own + step) % seats.length));
  return h("table", { class: "coach-layout" }, tableHead(t("coach.example"), headings), h("tbody", {}, rows));
}

/**
 * A hand as a diagram writes it: each suit's sign, and then its ranks from the top.
 * @param {Wording} wording
 * @param {string[]} cards
 */
function holding({ deck }, cards) {
  const rank = (/** @type {string} */ card) => {
    if (isJoker(card)) return t(`card.${card}.short`);
    return deck.promoted.includes(card) ? [card[0], suitSign(card[1])] : card[0].replace("T", "10");
  };
  const suits = [..."SHCD"].map((suit) => {
    const run = deck.sorted(cards.filter((card) => deck.suitOf(card) === suit)).reverse();
    const props = { class: `suit-${suit}`, role: "img", "aria-label": run.map(deck.name).join(", ") };
    const ranks = run.map((card) => h("span", {}, rank(card)));
    return run.length > 0 && h("span", props, suitSign(suit), ranks);
  });
  return h("div", { class: "coach-holding" }, suits);
}

/**
 * @param {Wording} wording
 * @param {Ask} ask
 * @param {Example} example
 */
function results(wording, ask, { seat, lines }) {
  const board = {
    rules: wording.rules,
    players: wording.players,
    bottom: seat,
    view: { seat: null, sheets: [], winner: null },
  };
  const sides = sidesInOrder(board);
  return dataTable(
    t("coach.example.points"),
    [t("coach.example.points"), ...sides.map((side) => sideName(board, side))],
    lines.map(({ move, points }) => [wording.chips(ask, move), ...sides.map((side) => signed(points[side]))]),
  );
}
