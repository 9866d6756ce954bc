/** One lesson of a course. */

import { api } from "../../../web/core/api.js";
import { fill, h } from "../../../web/core/dom.js";
import { number, signed, t } from "../../../web/core/i18n.js";
import { go, redraw } from "../../../web/core/router.js";
import { ensurePlayer } from "../../../web/core/session.js";
import { buttonLink } from "../../../web/ui/controls.js";
import { plainSection } from "../../../web/ui/layout.js";
import { courseIdea } from "./courses.js";
import { question } from "./question.js";
import { studyPage } from "./study.js";
import { playersOf, sameMove } from "./words.js";

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params, signal }) {
  await ensurePlayer();
  const at = { course: params.course, number: Number(params.number) };
  const lesson = await api("GET /api/coach/lessons/{course}/{number}", at, signal);
  const { name, solved } = lesson.course;
  const home = `/coach/lessons/${name}`;
  const rating = h("span", { class: "tag", title: t("coach.rating") });
  const showRating = (/** @type {number} */ value, change = 0) =>
    fill(
      rating,
      h("span", { class: "sr-only" }, t("coach.rating"), " "),
      number(value),
      change !== 0 && ` (${signed(change)})`,
    );
  const players = playersOf(lesson.view.bids.map(() => ({ name: null, bot: "strong" })));
  players[lesson.view.seat ?? 0] = { name: t("spades.you"), bot: null };

  const source = t("coach.lesson.place", { number: params.number, all: solved.length });
  const { stage, side, shown } = question(lesson, players, source, async (move) => {
    const answer = await api("POST /api/coach/lessons/{course}/{number}", { ...at, move }, signal);
    const { hint, example, course, ...attempt } = answer;
    const trap = hint.options.find((option) => sameMove(option.move, example.lines[0].move));
    showRating(attempt.rating, attempt.change);
    return {
      ...attempt,
      advice: hint,
      why: hint.why,
      findExample: async (other) => (trap?.equals.some((one) => sameMove(one, other)) ? example : undefined),
      notes: trap ? [{ move: trap.move, label: t("coach.lesson.trap") }] : [],
      footer: buttonLink(t("coach.lesson.course"), home, { class: "small" }),
      next: () =>
        course.next === Number(params.number) ? redraw() : go(course.next ? `${home}/${course.next}` : home),
    };
  });
  showRating(lesson.rating);
  const idea = plainSection(t("coach.course.idea"), courseIdea(name));
  const title = t(`course.${name}`);
  const content = studyPage({
    title,
    tools: rating,
    stage,
    side: [side[0], idea, ...side.slice(1)],
    back: home,
  });
  return { title, content, immersive: true, shown };
}
