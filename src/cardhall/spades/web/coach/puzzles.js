/** The player's own mistakes, posed again from the seat as it stood. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { date, t } from "../../../web/core/i18n.js";
import { go, redraw } from "../../../web/core/router.js";
import { ensurePlayer } from "../../../web/core/session.js";
import { settings } from "../../../web/core/settings.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { emptyPanel } from "../../../web/ui/layout.js";
import { coachPage } from "./pages.js";
import { question } from "./question.js";
import { studyPage } from "./study.js";
import { exampleFrom } from "./why-not.js";
import { playersOf } from "./words.js";

/** @import { Attempt, PuzzleCounts } from "../../coach/study/wire.py" */

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ query, signal }) {
  await ensurePlayer();
  const early = query.has("early");
  const { puzzle, ...counts } = await api("GET /api/coach/puzzles", { early }, signal);
  if (!puzzle) return coachPage("puzzles", nothingDue(counts));

  const { game, hand, step } = puzzle;
  const source = t("coach.puzzle.from", { date: date(puzzle.at), number: puzzle.view.hand_number });
  const { stage, side, shown } = question(puzzle, playersOf(puzzle.players), source, async (move) => {
    const at = { game_id: game, number: hand, step };
    const attempt = await api("POST /api/coach/puzzles/{game_id}/{number}/{step}", { ...at, move }, signal);
    const { verdict } = attempt;
    const href = `/coach/review/${game}?hand=${hand}&move=${step + 1}`;
    return {
      ...attempt,
      advice: verdict,
      why: verdict.reason,
      findExample: exampleFrom(at, signal),
      notes: [{ move: verdict.move, label: t("coach.puzzle.then") }],
      footer: [
        h("small", {}, whenItReturns(attempt)),
        buttonLink(t("coach.puzzle.in_game"), href, { class: "small" }),
      ],
      next: redraw,
    };
  });
  const title = t("coach.puzzles");
  const due = early ? t("coach.puzzle.early") : t("coach.puzzle.due", { count: counts.due });
  const content = studyPage({ title, tools: h("span", { class: "tag" }, due), stage, side });
  return { title, content, immersive: true, shown };
}

/** @param {Attempt} attempt */
function whenItReturns({ due_at, solved }) {
  if (due_at === null) return t("coach.puzzle.learnt");
  return solved ? t("coach.puzzle.returns", { date: date(due_at) }) : t("coach.puzzle.soon");
}

/** @param {PuzzleCounts} counts */
function nothingDue({ total, learnt, next_at }) {
  const state = total > 0 ? "done" : "none";
  const next = next_at !== null && t("coach.puzzles.next", { date: dateAndTime(next_at) });
  const words = [t(`coach.puzzles.${state}.about`, { total, learnt }), " ", next];
  const actions = h(
    "div",
    { class: "row centred" },
    buttonLink(t("coach.puzzles.find"), "/coach", { class: "primary" }),
    buttonLink(t("coach.lessons.start"), "/coach/lessons"),
    total > 0 && button(t("coach.puzzles.early"), () => go("/coach/puzzles?early")),
  );
  return emptyPanel(total > 0 ? "check" : "target", t(`coach.puzzles.${state}`), words, actions);
}

/** @param {number} seconds since 1970 */
function dateAndTime(seconds) {
  return new Date(seconds * 1000).toLocaleString(settings.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}
