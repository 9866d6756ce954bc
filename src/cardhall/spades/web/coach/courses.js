/** The list of courses, and each course's own page: its idea, and the player's way through its lessons. */

import { api } from "../../../web/core/api.js";
import { h, stylesheets } from "../../../web/core/dom.js";
import { number, t } from "../../../web/core/i18n.js";
import { redraw } from "../../../web/core/router.js";
import { ensurePlayer } from "../../../web/core/session.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { smallPrint } from "../../../web/ui/layout.js";
import { coachPage } from "./pages.js";

/** @import { Course } from "../../coach/lessons/progress.py" */

stylesheets(import.meta.url, "courses.css");

/** Each course's idea has this many points. */
const POINTS = [1, 2, 3];

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params, signal }) {
  await ensurePlayer();
  const { rating, courses } = await api("GET /api/coach/lessons", {}, signal);
  const place = courses.findIndex(({ name }) => name === params.course);
  if (place >= 0) return coachPage("lessons", coursePanel(courses[place], courses[place + 1]));

  const begun = courses.some(({ solved }) => solved.some((one) => one !== null));
  const head = h(
    "div",
    { class: "coach-rating between" },
    h("p", { class: "muted" }, t("coach.lessons.about")),
    h("p", {}, smallPrint(t("coach.rating")), h("b", {}, number(rating))),
  );
  return coachPage(
    "lessons",
    head,
    h("ol", { class: "plain coach-courses" }, courses.map(courseTile)),
    h(
      "p",
      { class: "row spread" },
      smallPrint(t("coach.lessons.labelled")),
      begun && button(t("coach.lessons.clear"), clearProgress, { class: "small" }),
    ),
  );
}

/** @param {string} name */
export function courseIdea(name) {
  return h(
    "ul",
    { class: "coach-idea" },
    POINTS.map((point) => h("li", {}, t(`course.${name}.${point}`))),
  );
}

/** @param {Course} course */
function progressOf({ solved }) {
  const done = solved.filter(Boolean).length;
  const words = t("coach.course.progress", { done, all: solved.length });
  return [h("progress", { max: solved.length, value: done, "aria-hidden": true }), smallPrint(words)];
}

/** @param {Course} course */
function courseTile(course) {
  const { name } = course;
  return h(
    "li",
    {},
    h(
      "a",
      { class: "panel coach-course", href: `/coach/lessons/${name}` },
      h("b", {}, t(`course.${name}`), course.next === null && [" ", icon("check")]),
      smallPrint(t(`course.${name}.about`)),
      progressOf(course),
    ),
  );
}

/**
 * @param {Course} course
 * @param {Course | undefined} following
 */
function coursePanel(course, following) {
  const { name, solved, next } = course;
  const lesson = (/** @type {boolean | null} */ result, /** @type {number} */ place) => {
    const state = result === null ? "untried" : result ? "solved" : "missed";
    const label = t(`coach.lesson.${state}`, { number: place + 1 });
    const props = {
      class: "button small",
      href: `/coach/lessons/${name}/${place + 1}`,
      "data-state": state,
      "aria-label": label,
    };
    return h("li", {}, h("a", props, result === null ? place + 1 : icon(result ? "check" : "close")));
  };
  const begun = solved.some((one) => one !== null);
  const [href, label] = next
    ? [`/coach/lessons/${name}/${next}`, t(begun ? "coach.course.continue" : "coach.course.start")]
    : [
        `/coach/lessons${following ? `/${following.name}` : ""}`,
        t(following ? "coach.course.following" : "coach.course.all"),
      ];
  return h(
    "section",
    { class: "panel stack coach-course-page" },
    h("h2", {}, t(`course.${name}`)),
    courseIdea(name),
    next === null && h("p", { class: "good" }, t("coach.course.done")),
    buttonLink(label, href, { class: "primary" }),
    h("div", { class: "stack tight" }, progressOf(course)),
    h("ol", { class: "plain coach-lesson-list" }, solved.map(lesson)),
  );
}

async function clearProgress() {
  if (!(await confirmed(t("coach.lessons.clear"), t("coach.lessons.clear.about"), t("coach.delete.verb"))))
    return;
  await api("DELETE /api/coach/lessons", {});
  await redraw();
}
