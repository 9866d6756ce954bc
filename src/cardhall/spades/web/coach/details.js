/** Beside the replay: the decision on show in full, and the hand's moves. */

import { h, render } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { button, dropdown } from "../../../web/ui/controls.js";
import { complain } from "../../../web/ui/notices.js";
import { movesTable } from "./moves.js";
import { optionsTable } from "./options.js";
import { examplePanel } from "./why-not.js";
import { costText, gradeSign, gradeTag, namesNoCause, playedOption, sameMove } from "./words.js";

/** @import { Jump, Replay } from "./replay.js" */

/** @param {Replay} replay */
export function decisionPanel(replay) {
  const element = h("section", { class: "coach-decision stack tight" });
  /** @type {Map<string, Node>} */
  const examples = new Map();

  /** @param {import("../../coach/analysis/wire.py").Verdict} verdict */
  function exampleOf(verdict) {
    const key = `${verdict.hand}.${verdict.step}`;
    if (!examples.has(key))
      examples.set(
        key,
        examplePanel(replay.wording, verdict, playedOption(verdict), replay.examplesFor(verdict)),
      );
    return examples.get(key);
  }

  replay.watch(() => {
    const verdict = replay.verdictOn();
    const own = replay.frame.made?.seat === replay.seat;
    const judged = replay.review?.pending.includes(replay.hand) === false;
    const state = own ? (judged ? "forced" : "waiting") : "other";
    render(element, () => [
      h("div", { class: "row spread" }, h("h2", {}, t("coach.choices")), verdict && gradeTag(verdict)),
      !verdict &&
        h("p", { class: "muted" }, t(`coach.decision.${state}`, { name: replay.players[replay.seat].name })),
      verdict &&
        !sameMove(verdict.move, verdict.best) &&
        h("p", { class: verdict.mistake ? "bad" : "muted" }, costText(verdict)),
      verdict &&
        optionsTable(replay.wording, verdict, replay.examplesFor(verdict), [
          { move: verdict.move, label: t("coach.played") },
        ]),
      verdict && namesNoCause(verdict.reason) && exampleOf(verdict),
    ]);
  });
  return element;
}

/**
 * @param {Replay} replay
 * @param {Jump} visit
 */
export function handPanel(replay, visit) {
  const element = h("section", { class: "stack tight" });
  const score = h("div");
  const open = (/** @type {number} */ hand) => replay.go(hand, 0).catch(complain);
  replay.watch(() => {
    const hadFocus = score.contains(document.activeElement);
    const hands = replay.study.sheets.map((_, index) => handOption(replay, index + 1));
    render(score, () => scoreOf(replay, (hand, move) => visit(hand, move, score)));
    render(element, () => {
      const picker = dropdown(hands, replay.hand, open, { "aria-label": t("coach.hand") });
      return [h("div", { class: "coach-pick between" }, h("h2", {}, t("coach.moves")), picker), score];
    });
    if (hadFocus)
      /** @type {HTMLElement} */ (score.querySelector('[tabindex="0"]')).focus({ preventScroll: true });
  });
  return element;
}

/**
 * @param {Replay} replay
 * @param {number} hand
 * @returns {[number, string]}
 */
function handOption(replay, hand) {
  const count = replay.review?.decisions.filter((verdict) => verdict.hand === hand && verdict.mistake).length;
  const name = t("spades.hand", { number: replay.numberOf(hand) });
  return [hand, count ? `${name} · ${t("coach.mistakes", { count })}` : name];
}

/**
 * @param {Replay} replay
 * @param {Jump} visit
 */
function scoreOf(replay, visit) {
  const moves = replay.frames.flatMap(({ made }, place) => {
    if (!made) return [];
    const verdict = replay.verdictOn(place);
    const label = [replay.label(made), verdict?.mistake && gradeSign(verdict)];
    // The score is one stop for the Tab key, and the arrows move within it as they do everywhere.
    const tabindex = place === Math.max(replay.move, 1) ? 0 : -1;
    const props = { class: "quiet", "data-place": place, "aria-current": place === replay.move, tabindex };
    return { ...made, content: button(label, () => visit(replay.hand, place), props) };
  });
  return movesTable(moves, replay, replay.seat);
}
