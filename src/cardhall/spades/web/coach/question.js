/** A position for the player to answer, and then its solution. Puzzles and lessons are both made of one. */

import { fill, h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { sound } from "../../../web/core/sound.js";
import { button } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { plainSection, smallPrint } from "../../../web/ui/layout.js";
import { complain } from "../../../web/ui/notices.js";
import { allRules } from "../presets.js";
import { SpadesTable } from "../widget.js";
import { movesTable } from "./moves.js";
import { marksFor, optionsTable } from "./options.js";
import { reveal } from "./study.js";
import { TrackerStrip } from "./tracker.js";
import { sameMove, Wording } from "./words.js";

/** @import { Child } from "../../../web/core/dom.js" */
/** @import { Move, Scene } from "../types.js" */
/** @import { Advice } from "./options.js" */
/** @import { FindExample } from "./why-not.js" */
/** @import { Option, Posed, Reason } from "../../coach/analysis/wire.py" */

/**
 * @typedef {object} Solution
 * @property {boolean} solved
 * @property {Option | null} answer null if the player gave up
 * @property {Advice} advice
 * @property {Reason | null} why the case for the best move
 * @property {FindExample} findExample
 * @property {{move: Move, label: string}[]} notes
 * @property {Child} footer under the table of choices
 * @property {() => unknown} next
 */

/**
 * @param {Posed} posed
 * @param {Scene["players"]} players
 * @param {string} source a line on where it comes from
 * @param {(move: Move | null) => Promise<Solution>} submit null gives up
 */
export function question(posed, players, source, submit) {
  const { view } = posed;
  const scene = { view, rules: allRules(posed.rules), players };
  const wording = new Wording(scene);
  const widget = new SpadesTable((move) => answer(move).catch(complain));
  const strip = new TrackerStrip(widget);
  const caption = h(
    "div",
    { class: "coach-caption", role: "status" },
    h("p", {}, h("b", {}, t(`coach.puzzle.ask.${view.phase}`))),
    smallPrint(source),
  );
  const giveUp = button(t("coach.puzzle.give_up"), () => answer(null), { class: "small" });
  const action = h("div", { class: "coach-controls" }, giveUp);
  const choices = h("section", { class: "stack tight", hidden: true });
  const cloth = h("div", { class: "coach-cloth felt" }, widget.element);
  const stage = h("section", { class: "coach-stage coach-puzzle" }, cloth, caption, action);

  /** @param {Move | null} move */
  async function answer(move) {
    const solution = await submit(move);
    const { solved, advice } = solution;
    const marks = marksFor(advice);
    if (typeof move === "string" && !solved) marks[move] = { ...marks[move], tone: "bad" };
    const next = button([t("coach.puzzle.next"), icon("next")], solution.next, { class: "primary small" });
    sound(solved ? "good" : "bad");
    widget.draw(scene);
    widget.mark(marks);
    stage.dataset.solved = String(solved);
    fill(caption, outcomeLines(wording, solution));
    fill(choices, explanation(wording, solution, move)).hidden = false;
    fill(action, next);
    next.focus({ preventScroll: true });
  }

  strip.draw(posed.tracker, scene);
  widget.draw({ ...scene, active: true });
  const side = [choices, plainSection(t("coach.tracker"), strip.element), soFar(wording, posed)];
  const shown = () => {
    reveal(stage);
    widget.offerFocus();
  };
  return { stage, side, shown };
}

/**
 * A wrong answer is told its own fault and its own figures, never those of another move.
 * @param {Wording} wording
 * @param {Solution} solution
 */
function outcomeLines(wording, { solved, answer, advice, why }) {
  const { ask, best, options } = advice;
  const heading = h(
    "b",
    { class: solved ? "good" : answer && "bad" },
    answer && icon(solved ? "check" : "close"),
    " ",
    t(`coach.puzzle.${solved ? "solved" : answer ? "missed" : "shown"}`),
  );
  let words = wording.reason("why", why);
  if (answer && !options[0].equals.some((move) => sameMove(move, answer.move))) {
    words = wording.against(advice, answer);
  }
  return [
    h("p", {}, heading, h("span", {}, t("coach.grade.best"), " ", wording.chips(ask, best))),
    h("small", {}, words),
  ];
}

/**
 * @param {Wording} wording
 * @param {Solution} solution
 * @param {Move | null} move
 */
function explanation(wording, { advice, answer, findExample, notes, footer }, move) {
  const [best, ...others] = advice.options;
  const listed =
    !answer || advice.options.some(({ equals }) => equals.some((one) => sameMove(one, answer.move)));
  const asPlayed = others.map((option) =>
    answer && option.equals.some((one) => sameMove(one, answer.move)) ? answer : option,
  );
  const options = [best, ...(listed ? asPlayed : [...others, answer].sort((a, b) => b.win - a.win))];
  const own = move === null ? [] : [{ move, label: t("coach.puzzle.now") }];
  return [
    h("h2", {}, t("coach.choices")),
    optionsTable(wording, { ...advice, options }, findExample, [...notes, ...own]),
    h("p", { class: "row spread" }, footer),
  ];
}

/**
 * @param {Wording} wording
 * @param {Posed} posed
 */
function soFar(wording, { tricks, view }) {
  const moves = tricks.flatMap(({ leader, cards }, index) =>
    cards.map((move, place) => ({
      seat: (leader + place) % wording.rules.players,
      ask: /** @type {const} */ ("play"),
      move,
      trick: index + 1,
      content: wording.chips("play", move),
    })),
  );
  const exchange = /** @type {const} */ (["passed", "received"]).map(
    (way) =>
      view[way].length > 0 && h("p", {}, t(`coach.puzzle.${way}`), " ", wording.chips("pass", view[way])),
  );
  const played = moves.length > 0 && movesTable(moves, wording, view.seat ?? 0);
  return (played || exchange.some(Boolean)) && plainSection(t("coach.moves"), exchange, played);
}
