/** The replay's table, with a line on the last move and the controls: buttons, keys and swipes. */

import { h, render } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { animate, towards } from "../../../web/core/motion.js";
import { smallPrint } from "../../../web/ui/layout.js";
import { handSheet } from "../sheets.js";
import { SpadesTable } from "../widget.js";
import { button, iconButton } from "../../../web/ui/controls.js";
import { openDialog } from "../../../web/ui/dialog.js";
import { complain } from "../../../web/ui/notices.js";
import { marksFor } from "./options.js";
import { TrackerStrip } from "./tracker.js";
import { costText, gradeOf, gradeTag, placeName, sameMove } from "./words.js";

/** @import { Marks } from "../types.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Verdict } from "../../coach/analysis/wire.py" */

const SWIPE_PX = 40;
const FLIGHT_MS = 200;

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
export function board(replay, signal) {
  const widget = new SpadesTable();
  const strip = new TrackerStrip(widget);
  const caption = h("div", { class: "coach-caption", role: "status" });
  const cloth = h("div", { class: "coach-cloth felt" }, widget.element);
  const bar = h("div", { class: "coach-controls", role: "group", "aria-label": t("coach.controls") });
  const element = h(
    "section",
    { class: "coach-stage", "aria-label": t("coach.replay") },
    cloth,
    caption,
    bar,
  );
  let drawn = { hand: 0, move: 0 };

  replay.watch(() => {
    const { scene, frame, hand, move, faceUp } = replay;
    const verdict = replay.verdictOn();
    widget.draw(scene);
    widget.mark(verdict?.ask === "play" || verdict?.ask === "pass" ? verdictMarks(verdict) : {});
    strip.draw(frame.tracker, scene);
    if (faceUp) strip.showVoids([]);
    render(caption, () => captionOf(replay));
    render(bar, () => controls(replay));

    const { made } = frame;
    const card =
      made &&
      hand === drawn.hand &&
      move === drawn.move + 1 &&
      widget.element.querySelector(`.sp-played[data-move="${made.move}"] .card`);
    if (card)
      animate(card, [{ translate: towards(card, widget.seats[made.seat].box), scale: 0.5 }, {}], FLIGHT_MS);
    drawn = { hand, move };
  });
  addEventListener("keydown", (event) => stepByKey(replay, event), { signal });
  onSwipe(cloth, (way) => replay.byCard(way).catch(complain));
  return { element, tracker: strip.element };
}

/**
 * @param {Verdict} verdict
 * @returns {Marks}
 */
function verdictMarks(verdict) {
  const marks = marksFor(verdict);
  const played = String(verdict.move);
  if (verdict.mistake && played in marks)
    marks[played] = { tone: "bad", label: `${gradeOf(verdict).sign} ${marks[played].label}` };
  return marks;
}

/** @param {Replay} replay */
function captionOf(replay) {
  const { frame, players } = replay;
  const { made, view } = frame;
  const title = t("spades.hand", { number: replay.numberOf() });
  if (!made)
    return [
      h("p", {}, h("b", {}, title), h("span", { class: "muted" }, t("coach.place.deal"))),
      smallPrint(t("coach.replay.how")),
    ];
  const verdict = replay.verdictOn();
  const sheet = () => openDialog(title, handSheet(replay.scene, replay.hand - 1));
  const line = h(
    "p",
    {},
    h("span", { class: "muted" }, h("span", { class: "sr-only" }, title, ", "), placeName(made)),
    h("b", { class: "clip" }, players[made.seat].name),
    replay.label(made),
    verdict && gradeTag(verdict),
  );
  return [
    line,
    verdict && judgement(replay, verdict),
    view.sheets.length > 0 && button(t("coach.sheet"), sheet, { class: "small" }),
  ];
}

/**
 * There is room for one sentence. The rest is beside the table.
 * @param {Replay} replay
 * @param {Verdict} verdict
 */
function judgement({ wording }, verdict) {
  const { ask, move, best, mistake, reason } = verdict;
  if (sameMove(move, best)) return null;
  const words = !mistake
    ? t("coach.within_noise")
    : reason
      ? wording.sentence("why", reason)
      : costText(verdict);
  return h("small", {}, t("coach.grade.best"), " ", wording.chips(ask, best), " ", words);
}

/** @param {Replay} replay */
function controls(replay) {
  const { faceUp, nextMistake: mistake } = replay;
  const toMistake = () => mistake && replay.go(mistake.hand, mistake.step + 1);
  return [
    iconButton("eye", t("coach.face_up"), () => replay.set({ faceUp: !faceUp }), { "aria-pressed": faceUp }),
    iconButton("first", t("coach.back.hand"), () => replay.byHand(-1)),
    iconButton("far_back", t("coach.back.trick"), () => replay.byTrick(-1)),
    iconButton("back", t("coach.back.card"), () => replay.byCard(-1), { "data-step": true }),
    iconButton("next", t("coach.next.card"), () => replay.byCard(1), { "data-step": true }),
    iconButton("far_next", t("coach.next.trick"), () => replay.byTrick(1)),
    iconButton("last", t("coach.next.hand"), () => replay.byHand(1)),
    iconButton("target", t("coach.next_mistake"), toMistake, { disabled: !mistake }),
  ];
}

/**
 * @param {Replay} replay
 * @param {KeyboardEvent} event
 */
function stepByKey(replay, event) {
  const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
  if (taken || document.querySelector("dialog[open]") || event.target instanceof HTMLSelectElement) return;
  const sideways = (/** @type {1 | -1} */ way) => () =>
    event.shiftKey ? replay.byTrick(way) : replay.byCard(way);
  const step = {
    ArrowLeft: sideways(-1),
    ArrowRight: sideways(1),
    PageUp: () => replay.byHand(-1),
    PageDown: () => replay.byHand(1),
    Home: () => replay.go(1, 0),
    End: () => replay.go(Infinity, Infinity),
  }[event.key];
  if (!step) return;
  event.preventDefault();
  step().catch(complain);
}

/**
 * @param {HTMLElement} element
 * @param {(way: 1 | -1) => void} swiped onward, for a swipe to the left
 */
function onSwipe(element, swiped) {
  let start = { x: 0, y: 0 };
  element.addEventListener("pointerdown", ({ x, y }) => (start = { x, y }));
  element.addEventListener("pointerup", ({ x, y, pointerType }) => {
    const across = start.x - x;
    if (pointerType === "touch" && Math.abs(across) > Math.max(SWIPE_PX, Math.abs(start.y - y)))
      swiped(across > 0 ? 1 : -1);
  });
}
