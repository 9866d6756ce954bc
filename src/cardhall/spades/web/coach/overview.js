/** The review at a glance: its progress, the costliest moments, the graph and the totals. */

import { h, render, stylesheets, update } from "../../../web/core/dom.js";
import { number, percent, t } from "../../../web/core/i18n.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { plainSection, smallPrint, termList } from "../../../web/ui/layout.js";
import { announce } from "../../../web/ui/notices.js";
import { winGraph } from "./graph.js";
import { costText, gradeSign, placeName } from "./words.js";

/** @import { Jump, Replay } from "./replay.js" */
/** @import { Verdict } from "../../coach/analysis/wire.py" */
/** @import { Review } from "../../coach/study/wire.py" */

stylesheets(import.meta.url, "overview.css");

/**
 * @param {Replay} replay
 * @param {Jump} visit
 */
export function overview(replay, visit) {
  const element = h("div", { class: "coach-overview stack" });
  let waiting = false;
  replay.watch(() => {
    const { review, study } = replay;
    const whole = review?.pending.length === 0;
    if (whole && waiting) announce(t("coach.review.done"));
    waiting = review !== null && !whole;
    render(update(element, { "data-whole": whole }), () => [
      whole ? moments(replay, review, visit) : progress(replay),
      // Each hand of a duplicate game starts from 0-0, so there is no course of the game to draw.
      review && !study.record.duplicate && plainSection(t("coach.graph"), winGraph(replay, review, visit)),
      whole && totals(review),
      whole && review.course && courseLink(review.course),
    ]);
  });
  return element;
}

/** @param {Replay} replay */
function progress({ review, study }) {
  const all = study.sheets.length;
  const done = all - (review?.pending.length ?? all);
  const words = t("coach.review.progress", { done, all });
  return h(
    "div",
    { class: "coach-progress stack tight" },
    h("p", { class: "row" }, h("span", { class: "spinner" }), words),
    h("progress", { max: all, value: done, "aria-label": words }),
    smallPrint(t("coach.review.meanwhile")),
  );
}

/**
 * @param {Replay} replay
 * @param {Review} review
 * @param {Jump} visit
 */
function moments(replay, { costliest, decisions }, visit) {
  /** @param {Verdict} verdict */
  function moment(verdict) {
    const { wording } = replay;
    const place = `${t("spades.hand", { number: replay.numberOf(verdict.hand) })} · ${placeName(verdict)}`;
    const label = [
      gradeSign(verdict),
      h(
        "span",
        { class: "row spread tight" },
        h("b", {}, place),
        h(
          "span",
          {},
          wording.chips(verdict.ask, verdict.move),
          h("span", { role: "img", "aria-label": t("coach.grade.best") }, " → "),
          wording.chips(verdict.ask, verdict.best),
        ),
      ),
      h(
        "small",
        {},
        h("b", {}, costText(verdict)),
        " ",
        verdict.reason && wording.sentence("reason", verdict.reason),
      ),
    ];
    const [hand, move] = [verdict.hand, verdict.step + 1];
    const props = { class: "coach-moment", "aria-current": hand === replay.hand && move === replay.move };
    const link = button(label, () => visit(hand, move), props);
    return h("li", {}, link);
  }
  const list = h(
    "ol",
    { class: "plain stack tight" },
    costliest.map((place) => moment(decisions[place])),
  );
  return plainSection(
    t("coach.moments"),
    costliest.length ? list : h("p", { class: "good" }, t("report.no_mistakes")),
  );
}

/** @param {Review} review */
function totals({ decisions, chances, accuracy, seat }) {
  const lost = (/** @type {string[]} */ ...asks) =>
    decisions.reduce((sum, { ask, loss }) => sum + (asks.includes(ask) ? loss : 0), 0) / (chances.length - 1);
  const [bidding, play] = [lost("blind", "bid"), lost("pass", "play")];
  return [
    termList("coach-totals", [
      [t("coach.stat.accuracy"), percent(accuracy[seat] ?? 1)],
      [
        t("coach.total.mistakes"),
        `${decisions.filter(({ mistake }) => mistake).length} / ${decisions.length}`,
      ],
      [t("coach.stat.lost_in_bidding"), number(bidding, 1)],
      [t("coach.stat.lost_in_play"), number(play, 1)],
    ]),
    Math.min(bidding, play) < 0 && smallPrint(t("report.below_zero")),
  ];
}

/** @param {NonNullable<Review["course"]>} course */
function courseLink({ name, mistakes }) {
  return buttonLink(
    [h("small", {}, t("coach.review.course", { count: mistakes })), h("b", {}, t(`course.${name}`))],
    `/coach/lessons/${name}`,
    { class: "coach-advised" },
  );
}
