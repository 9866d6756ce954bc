/** One's result in each part of a set of deals, beside what the bots and other people made of the same cards. */

import { h, stylesheets } from "../../../web/core/dom.js";
import { levelName, partName } from "../../../web/core/games.js";
import { hasText, number, signed, t } from "../../../web/core/i18n.js";
import { markedName } from "../../../web/ui/avatar.js";
import { dotted, smallPrint, toneOf } from "../../../web/ui/layout.js";

/** @import { DealSet, PartResult } from "../rules/comparison.py" */

stylesheets(import.meta.url, "deals.css");

const OTHERS_NAMED = 4;

/**
 * @typedef {object} Bar
 * @property {string} name
 * @property {number | null} score null while a bot is still playing
 * @property {"you" | "bot" | "person"} who
 */

/** @param {number} score */
const briefly = (score) => number(score, Number.isInteger(score) ? 0 : 1);

/**
 * Scores as bars either side of a line for zero, best first.
 * @param {Bar[]} bars
 */
function scoreBars(bars) {
  const scores = bars.flatMap(({ score }) => score ?? []);
  const [low, high] = [Math.min(0, ...scores), Math.max(0, ...scores)];
  const across = (/** @type {number} */ score) => `${(100 * (score - low)) / (high - low || 1)}%`;
  const rows = bars
    .toSorted((a, b) => (b.score ?? low - 1) - (a.score ?? low - 1))
    .map(({ name, score, who }) => {
      const [from, to] = [Math.min(0, score ?? 0), Math.max(0, score ?? 0)].map(across);
      const figure =
        score === null
          ? h("span", { class: "spinner", role: "img", "aria-label": t("deals.thinking") })
          : briefly(score);
      return h(
        "li",
        { class: who },
        h("span", { class: "clip" }, name),
        h("span", { class: "deals-bar", vars: { from, to, zero: across(0) } }),
        h("b", {}, figure),
      );
    });
  return h("ul", { class: "deals-bars plain" }, rows);
}

/**
 * @param {number} score
 * @param {Record<string, number | null>} bots
 * @returns {Bar[]}
 */
function besideBots(score, bots) {
  const bar = (/** @type {[string, number | null]} */ [level, score]) =>
    /** @type {Bar} */ ({ name: t("deals.bot", { level: levelName(level) }), score, who: "bot" });
  return [{ name: t("table.you"), score, who: "you" }, ...Object.entries(bots).map(bar)];
}

/**
 * The whole set's score beside the bots'.
 * @param {NonNullable<DealSet["me"]>} me
 */
export function totalComparison({ score, bots }) {
  return scoreBars(besideBots(score ?? 0, bots));
}

/** @param {PartResult} part */
export function partComparison({ score, bots, field }) {
  const bars = besideBots(score, bots);
  const named = field.top.slice(0, OTHERS_NAMED);
  for (const other of named) bars.push({ name: markedName(other), score: other.score, who: "person" });
  if (field.count > named.length) bars.push({ name: t("deals.mean"), score: field.mean, who: "person" });
  const words = field.count ? t("deals.field", field) : t("deals.field.none");
  return h("div", { class: "stack tight" }, scoreBars(bars), smallPrint(words));
}

/**
 * Every part played so far, folded but for one.
 * @param {DealSet} set
 * @param {number | null} [unfolded]
 */
export function partList({ game, me }, unfolded = null) {
  const rows = (me?.parts ?? []).map((part, index) => {
    const mark = index === me?.best_part ? "best" : index === me?.worst_part ? "worst" : null;
    const summary = h(
      "summary",
      {},
      h("span", {}, partName(game, index + 1)),
      mark && h("span", { class: ["tag", mark === "best" ? "good" : "bad"] }, t(`deals.${mark}`)),
      h("b", {}, number(part.score)),
      h("small", { class: toneOf(part.edge) }, signed(part.edge, 1)),
    );
    return h("details", { open: index === unfolded }, summary, partComparison(part));
  });
  const figure = figureName(game);
  return h("div", { class: "deals-parts" }, figure && smallPrint(figure), rows, smallPrint(t("deals.edge")));
}

/**
 * A part in one line, as in "Round 2: You 8 · Bold 5 · Others 6.5".
 * @param {DealSet} set
 * @param {number} index
 */
export function partLine({ game, me }, index) {
  const part = me?.parts[index];
  if (!part) return "";
  const figures = [
    `${t("table.you")} ${number(part.score)}`,
    ...Object.entries(part.bots).map(
      ([level, score]) => `${levelName(level)} ${score === null ? "…" : number(score)}`,
    ),
    ...(part.field.mean === null ? [] : [`${t("deals.others")} ${briefly(part.field.mean)}`]),
  ];
  return `${dotted([partName(game, index + 1), figureName(game)])}: ${figures.join(" · ")}`;
}

/** @param {string} game whose parts may be compared by something other than their scores */
function figureName(game) {
  return hasText(`game.${game}.part.figure`) && t(`game.${game}.part.figure`);
}
