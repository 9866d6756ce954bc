/** The table of Do Not Burst: players, shared flips, your sheet and your choice. */

import { transport } from "../../web/core/api.js";
import { h, render, stylesheets, update } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { pause } from "../../web/core/motion.js";
import { sound } from "../../web/core/sound.js";
import { confetti } from "../../web/ui/confetti.js";
import { iconButton } from "../../web/ui/controls.js";
import { announce } from "../../web/ui/notices.js";
import { arena } from "./arena.js";
import { answerPanel } from "./answers.js";
import { rulesLink } from "./links.js";
import { playerStrip, writingOf } from "./players.js";
import { playtestNotice } from "./playtest/at-table.js";
import { printDialog } from "./print.js";
import { results } from "./results.js";
import { rolePicker } from "./roles.js";
import { paperSheet } from "./sheet.js";
import { Turns } from "./turns.js";
import { byTrack, moveWords, roundInPlay, rowWords, rulesName, titleOf, totalOf } from "./words.js";

/** @import { Table } from "../../web/table/types.js" */
/** @import { Scene } from "./types.js" */
/** @import { Rules, View } from "../hosting/wire.py" */

// table.css comes last, as it resizes the parts.
stylesheets(import.meta.url, "players.css", "arena.css", "answers.css", "results.css", "table.css");

/** @param {Rules} rules */
export function describe(rules) {
  return [rulesName(rules), t("burst.round_count", { count: rules.rounds })];
}

export const howTo = rulesLink;
export const title = titleOf;
export const notice = playtestNotice;

/** @param {Table} shared */
export function mount(shared) {
  const opening = /** @type {Scene} */ (shared.latest());
  const [rules, names] = [opening.rules, opening.view.names];
  /** @type {Table} */
  const table = { ...shared, nameOf: (seat) => names[seat] ?? shared.nameOf(seat) };
  const turns = new Turns(table, draw);
  const [middle, choice] = [arena(rules), answerPanel()];
  const sheet = paperSheet(rules, (track, box) => turns.pick(track, box));
  const tray = h("section", { class: "burst-tray", tabindex: 0 }, sheet.element);
  const element = h("div", {
    class: "burst-table",
    vars: { tracks: rules.tracks.length, bonuses: rules.bonuses?.length ?? 0 },
  });
  const help = iconButton("hint", t("burst.help"), () => {
    turns.helping = !turns.helping;
    draw();
  });
  const printer = iconButton("print", t("burst.print"), () => printDialog(rules), { "data-roomy": true });
  // Only a hall can draw the sheet.
  table.tools.append(help, transport.onDevice ? "" : printer);
  /** @type {View | undefined} */
  let before;
  /** @type {HTMLElement | undefined} */
  let ending;
  let asked = "";

  function draw() {
    const { scene, seat, basket, pencilled } = turns;
    const { view } = scene;
    const over = view.phase === "over";
    sheet.draw({ ...writingOf(table, view, seat), basket, pencilled });
    update(tray, { "aria-label": t("burst.sheet_of", { name: table.nameOf(seat) }) });
    update(help, {
      hidden: over || !scene.help || scene.you.seats.length === 0,
      "aria-pressed": turns.helping,
    });
    update(element, {
      "data-phase": view.phase,
      "data-round": view.round,
      "data-watching": scene.you.seats.length === 0,
    });
    if (over) {
      ending ??= results(table, scene);
      return void render(element, () => [playerStrip(table, scene, seat), ending, tray]);
    }
    const question = turns.question();
    middle.draw(view, seat, turns.peeked);
    choice.draw(question);
    render(element, () => [
      playerStrip(table, scene, seat),
      view.phase === "role" ? rolePicker(turns) : middle.element,
      tray,
      choice.element,
    ]);
    if ((question.major.action || turns.choosingRole) && asked !== turns.turn + question.prompt)
      prompt(question.prompt);
  }

  /** @param {string} words */
  function prompt(words) {
    asked = turns.turn + words;
    announce(words);
    const focused = document.activeElement;
    // A box loses the focus when it is disabled. Before any input, taking it would only draw a ring.
    const adrift = focused === document.body && navigator.userActivation?.hasBeenActive;
    if (turns.choosingRole) return;
    if (choice.element.querySelector(":focus-visible") && turns.basket) sheet.firstOpenBox()?.focus();
    else if (adrift || sheet.element.contains(focused)) choice.focus();
  }

  /**
   * @param {Scene} scene
   * @param {boolean} animated
   */
  async function show(scene, animated) {
    const { view } = scene;
    const last = animated ? before : undefined;
    before = view;
    const flipped =
      last && view.round === last.round && roundInPlay(view).flips.length > roundInPlay(last).flips.length;
    if (flipped) {
      sound("card");
      await middle.flip(view);
    }
    if (last) news(table, scene, last).forEach(announce);
    turns.follow(scene);
    draw();
    if (last) await linger(scene, last, Boolean(flipped));
  }

  /**
   * Leaves time to take in what has just been drawn.
   * @param {Scene} scene
   * @param {View} last
   * @param {boolean} flipped
   */
  async function linger({ view, turn, result, you }, last, flipped) {
    const rows = roundInPlay(view).rows;
    if (view.phase === "over") {
      if (last.phase === "over") return;
      const won = result?.winners.some((seat) => you.seats.includes(seat));
      sound(won ? "win" : "collect");
      if (won) confetti(document.body);
      ending?.querySelector("h2")?.focus();
    } else if (view.round > last.round || (last.phase === "role" && view.phase === "flip")) {
      if (view.round > last.round) table.tellPart(last.round - 1);
      sound("deal");
      await Promise.all([middle.shuffle(), pause(1100)]);
    } else if (rows[turns.seat].bust && !roundInPlay(last).rows[turns.seat].bust) {
      sound("bad");
      await middle.explode();
    } else if (turn === null && (flipped || view.phase === "flip")) {
      await pause(flipped ? 550 : 300);
    }
  }

  return { element, show };
}

/**
 * What has happened since the last view, for screen readers.
 * @param {Table} table
 * @param {Scene} scene
 * @param {View} last
 */
function news(table, { view, rules, you }, last) {
  const { limit } = view.players[you.seats[0] ?? 0];
  const [now, then] = [view.rounds[last.round - 1], roundInPlay(last)];
  const lines =
    now.flips.length > then.flips.length
      ? [t("burst.news.flip", { card: now.flips.at(-1), total: totalOf(rules, now.flips, limit) })]
      : [];
  if (now.dealer !== then.dealer) lines.push(t("burst.moment.dealer", { card: now.dealer }));
  now.rows.forEach((row, seat) => {
    const name = table.nameOf(seat);
    const { role } = view.players[seat];
    if (role && !last.players[seat].role) lines.push(`${name}: ${moveWords(rules, role, "role")}`);
    if (view.players[seat].peeked && !last.players[seat].peeked)
      lines.push(`${name}: ${t("burst.state.peeked")}`);
    if (row.total !== null && rowWords(row) !== rowWords(then.rows[seat]))
      lines.push(`${name}: ${rowWords(row)}`);
    if (row.bought && !then.rows[seat].bought)
      lines.push(`${name}: ${moveWords(rules, byTrack(rules, row.bought))}`);
  });
  return view.round > last.round
    ? [...lines, t("burst.round_of", { round: view.round, rounds: rules.rounds })]
    : lines;
}
