/** The chance of winning through a game, with its mistakes marked. A click goes to the nearest decision. */

import { h, svg } from "../../../web/core/dom.js";
import { percent, t } from "../../../web/core/i18n.js";
import { chartDrawing } from "../../../web/ui/chart.js";
import { sideOfSeat } from "../seating.js";
import { gradeOf } from "./words.js";

/** @import { Replay } from "./replay.js" */
/** @import { Review } from "../../coach/study/wire.py" */

const MAX_LABELS = 12;

/**
 * @param {Replay} replay
 * @param {Review} review
 * @param {(hand: number, move: number) => void} chosen
 */
export function winGraph(replay, { chances_by_side, decisions, seat }, chosen) {
  const ours = chances_by_side[sideOfSeat(replay.rules, seat)];
  const hands = ours.length - 1;
  // A hand's width holds the bidding, the tricks, and a gap before the next deal.
  const slots = replay.wording.deck.handSize + 2;
  const timeOf = (/** @type {number} */ hand, /** @type {number} */ trick) => hand - 1 + (trick + 1) / slots;
  const points = [
    ...ours.map((chance, time) => ({
      time,
      chance,
      hand: time + 1,
      move: time < hands ? 0 : Infinity,
      verdict: null,
    })),
    ...decisions.map((verdict) => {
      const { hand, trick, step, win, win_loss } = verdict;
      return { time: timeOf(hand, trick), chance: win - win_loss, hand, move: step + 1, verdict };
    }),
  ].sort((a, b) => a.time - b.time);
  const placed = (/** @type {{time: number, chance: number}} */ { time, chance }) => [
    (100 * time) / hands,
    100 * (1 - chance),
  ];
  const line = points
    .map((point) =>
      placed(point)
        .map((value) => value.toFixed(2))
        .join(" "),
    )
    .join("L");
  const half = (/** @type {string} */ side, /** @type {number} */ y) =>
    svg(
      "svg",
      { y, height: 50, viewBox: `0 ${y} 100 50`, preserveAspectRatio: "none" },
      svg("path", { class: side, d: `M0 50L${line}V50Z` }),
    );

  const drawing = chartDrawing(
    half("us", 0),
    half("them", 50),
    svg("path", {
      class: "chart-grid",
      d: `M0 50H100${ours.map((_, time) => `M${(100 * time) / hands} 0V100`).join("")}`,
    }),
    svg("path", { class: "line", d: `M${line}` }),
  );
  const dots = points.flatMap((point) => {
    const [x, y] = placed(point);
    return point.verdict?.mistake
      ? h("i", { "data-grade": gradeOf(point.verdict).name, vars: { x: `${x}%`, y: `${y}%` } })
      : [];
  });

  /** @param {MouseEvent & {currentTarget: HTMLElement}} click */
  function onclick({ x, currentTarget }) {
    const box = currentTarget.getBoundingClientRect();
    const time = (hands * (x - box.x)) / box.width;
    // A finger is wide, and most likely means the mistake that it covers.
    const distance = (/** @type {(typeof points)[number]} */ point) =>
      Math.abs(point.time - time) - (point.verdict?.mistake ? hands / 50 : 0);
    const nearest = points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
    chosen(nearest.hand, nearest.move);
  }

  const { made } = replay.frame;
  const cursor = `${(100 * (made ? timeOf(replay.hand, made.trick) : replay.hand - 1)) / hands}%`;

  const every = Math.ceil(hands / MAX_LABELS);
  const numbers = ours
    .slice(1)
    .map((_, index) => h("span", {}, index % every === 0 && replay.numberOf(index + 1)));
  return h(
    "div",
    {
      class: "chart coach-graph",
      role: "img",
      "aria-label": t("coach.graph.label", { chances: ours.map((chance) => percent(chance)).join(", ") }),
    },
    h(
      "div",
      { class: "chart-y" },
      [1, 0.5, 0].map((chance) => h("span", {}, percent(chance))),
    ),
    h("div", { class: "coach-plot", vars: { cursor }, onclick }, drawing, dots),
    h("div", { class: "coach-numbers" }, numbers),
  );
}
