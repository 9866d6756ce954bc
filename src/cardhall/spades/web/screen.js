/** Spades on the table page: the widget, the pause over each score sheet, and the end of the game. */

import { transport } from "../../web/core/api.js";
import { fill, render, stylesLoaded } from "../../web/core/dom.js";
import { number, t } from "../../web/core/i18n.js";
import { pause, sleep } from "../../web/core/motion.js";
import { onSetting, recall, remember, settings } from "../../web/core/settings.js";
import { sound } from "../../web/core/sound.js";
import { peopleAt, strengthOf } from "../../web/table/seats.js";
import { button } from "../../web/ui/controls.js";
import { icon } from "../../web/ui/icons.js";
import { announce } from "../../web/ui/notices.js";
import { allRules } from "./presets.js";
import { openResult } from "./result.js";
import { sideName, sideOfSeat, sidesInOrder } from "./seating.js";
import { openSheet } from "./sheets.js";
import { howToPath, rulePhrases } from "./summary.js";
import { SpadesTable } from "./widget.js";
import { bidsItself, commentary } from "./words.js";

/** @import { TableMessage, Screen, Table } from "../../web/table/types.js" */
/** @import { Rules, Scene, View } from "./types.js" */

/** As long as the server's clocks and bots wait after a hand. */
const SHEET_MS = 6000;
const FORCED_MS = 600;

/** The table last played at, and how many of its score sheets the player has seen. */
const SHEETS_SEEN = "spades.sheets_seen";

/** @type {(rules: Partial<Rules>, dealt?: boolean) => string[]} */
export const describe = (rules, dealt) => rulePhrases(allRules(rules), dealt);

/** @type {(rules: Partial<Rules>, dealt?: boolean) => string} */
export const howTo = (rules, dealt) => howToPath(allRules(rules), dealt);

/**
 * @param {Table} table
 * @returns {Screen}
 */
export function mount(table) {
  /** @type {TableMessage<View> | undefined} */
  let shown;
  /** @type {{show: (message: TableMessage<View>) => void} | undefined} */
  let coach;
  /** @type {Promise<void> | undefined} */
  let coaching;
  const widget = new SpadesTable((move) => shown?.turn && table.move(shown.turn, move));
  table.latest().seats.forEach((_, seat) => fill(widget.seats[seat].status, table.seatStatus(seat)));
  onSetting(() => widget.redrawHand(), table.signal);

  /**
   * @param {TableMessage<View>} message
   * @param {boolean} animated
   */
  async function show(message, animated) {
    const before = shown;
    const { view, turn } = message;
    const scene = sceneOf(table, message);
    if (message.seq !== before?.seq) drawOffer(widget.offer, table, null, scene);

    // The turn changes before the cards are drawn, so that a card on offer always answers its own turn.
    shown = message;
    if (animated || (!before && isFreshDeal(view))) await widget.advance(scene);
    else widget.draw(scene);
    if (table.signal.aborted) return;
    drawOffer(widget.offer, table, message, scene);
    // The game neither waits for the coach to be fetched, nor stops if it cannot be.
    if (message.help && view.seat !== null) coaching ??= fetchCoach();
    coach?.show(message);
    if (message.seq === before?.seq) return;

    const words = commentary(before?.view, scene);
    if (words && message.cause.by !== "finish") announce(words);
    if (turn && turn !== before?.turn && peopleAt(message) > 1) sound("turn");
    const seen = before?.view.sheets.length ?? sheetsSeenEarlier(table.id, view);
    if (view.sheets.length > seen) await showSheet(table, message, scene);
    if (table.signal.aborted) return;
    if (!before || view.sheets.length !== seen) remember(SHEETS_SEEN, [table.id, view.sheets.length]);
    if (view.phase === "over" && before?.view.phase !== "over") openResult(table, scene);
    else if (message.cause.type === "undo") widget.takeFocus();
    else widget.offerFocus();
    if (settings.playForced) playIfForced(table, message);
  }

  async function fetchCoach() {
    const module = await import("./coach/table.js").catch(() => null);
    await stylesLoaded();
    if (table.signal.aborted) return;
    coach = module?.attach({ table, widget });
    if (shown) coach?.show(shown);
  }

  return { element: widget.element, show };
}

/**
 * @param {Table} table
 * @param {TableMessage<View>} message
 * @returns {Scene}
 */
function sceneOf(table, { view, rules, seats, turn, help, over }) {
  const players = seats.map((sitter, seat) => ({
    ...sitter,
    name: table.nameOf(seat),
    note: strengthOf(sitter),
  }));
  const review = (help || over) && view.seat !== null && !transport.onDevice && `/coach/review/${table.id}`;
  return { view, rules: allRules(rules), players, review, active: turn !== null };
}

/**
 * Not after an undo, or it could never be taken back.
 * @param {Table} table
 * @param {TableMessage<View>} message
 */
async function playIfForced(table, message) {
  const { turn, view, cause } = message;
  if (!turn || view.phase !== "play" || view.legal.length !== 1 || cause.type === "undo") return;
  // Among people, a card that always came at once would tell them that it was the only one.
  await (peopleAt(message) > 1 ? sleep(FORCED_MS * (1 + 3 * Math.random())) : pause(FORCED_MS));
  if (table.latest().turn === turn && !table.signal.aborted) await table.move(turn, view.legal[0]);
}

/** @param {View} view */
function isFreshDeal(view) {
  const { phase, seat, bids, trick, last_trick } = view;
  if (seat === null) return false;
  if (bidsItself(view)) return !last_trick && trick?.cards.length === 0;
  return (phase === "bid" || phase === "blind") && bids[seat] === null;
}

/**
 * The game deals on behind an open sheet, so after a reload only the browser knows that it was not read.
 * Once a trick of the next hand is over, it is too late to be of interest.
 * @param {string} id the table's
 * @param {View} view
 */
function sheetsSeenEarlier(id, { phase, last_trick, sheets }) {
  const seen = recall(SHEETS_SEEN, /** @type {any[]} */ ([]));
  return seen[0] === id && !(phase === "play" && last_trick) ? Number(seen[1]) : sheets.length;
}

/**
 * @param {HTMLElement} place
 * @param {Table} table
 * @param {TableMessage<View> | null} message null while a move is being shown
 * @param {Scene} scene
 */
function drawOffer(place, table, message, scene) {
  const finishable = message?.you.can_finish && scene.view.hand.length > 1;
  render(place, () => [
    finishable &&
      button([icon("finish"), t("spades.finish")], () => table.command("finish", { seq: message.seq }), {
        class: "primary",
      }),
    message?.over &&
      button([icon("trophy"), t("spades.result")], () => openResult(table, scene), { class: "primary" }),
  ]);
}

/**
 * Holds the game on the score sheet: alone for as long as the player likes, in company for a few seconds.
 * @param {Table} table
 * @param {TableMessage<View>} message
 * @param {Scene} scene
 */
async function showSheet(table, message, scene) {
  const { sheets, seat, winner, phase } = scene.view;
  const index = sheets.length - 1;
  const [ours, ...theirs] = sidesInOrder(scene).map((side) => sheets[index].sides[side].points);
  if (winner === null) sound(ours >= Math.max(...theirs) ? "good" : "bad");
  else sound(seat === null || sideOfSeat(scene.rules, seat) === winner ? "win" : "bad");

  const totals = sidesInOrder(scene).map(
    (side) => `${sideName(scene, side)} ${number(scene.view.scores[side])}`,
  );
  const label = t(phase === "over" ? "spades.result" : "spades.next_hand");
  const props = { class: "primary", autofocus: true, "aria-description": totals.join(", ") };
  const dialog = openSheet(
    scene,
    index,
    button(label, () => dialog.close(), props),
    table.comparison(index),
  );
  if (phase !== "over" && (peopleAt(message) > 1 || seat === null)) setTimeout(dialog.close, SHEET_MS);
  table.signal.addEventListener("abort", dialog.close);
  await dialog.closed;
}
