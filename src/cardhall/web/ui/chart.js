import { h, stylesheets, svg } from "../core/dom.js";
import { date, number, t } from "../core/i18n.js";

stylesheets(import.meta.url, "chart.css");

/** @param {...SVGElement} shapes on a square of 100, which stretches to its box */
export function chartDrawing(...shapes) {
  return svg("svg", { class: "chart-drawing", viewBox: "0 0 100 100", preserveAspectRatio: "none" }, shapes);
}

/**
 * A line over a shaded area. The labels are text outside the drawing, and stay sharp.
 * @param {object} chart
 * @param {[x: number, y: number][]} chart.points at least one, in rising x
 * @param {string} chart.label what the line shows, in a sentence for screen readers
 * @param {number} chart.low
 * @param {number} chart.high
 * @param {(y: number) => string} chart.yText
 * @param {(x: number) => string} chart.xText
 */
export function lineChart({ points, label, low, high, yText, xText }) {
  const [first, last] = [points[0][0], points[points.length - 1][0]];
  const across = (/** @type {number} */ x) => (100 * (x - first)) / (last - first || 1);
  const down = (/** @type {number} */ y) => (100 * (high - y)) / (high - low || 1);
  const line = points.map(([x, y]) => `${across(x).toFixed(2)} ${down(y).toFixed(2)}`).join("L");
  const drawing = chartDrawing(
    svg("path", { class: "chart-grid", d: "M0 0H100M0 50H100M0 100H100" }),
    svg("path", { class: "chart-area", d: `M0 100L${line}V100Z` }),
    svg("path", { class: "chart-line", d: `M${line}` }),
  );
  const labels = (/** @type {string[]} */ texts) => texts.map((text) => h("span", {}, text));
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": label },
    h("div", { class: "chart-y" }, labels([high, (high + low) / 2, low].map(yText))),
    drawing,
    h("div", { class: "chart-x" }, labels([first, last].map(xText))),
  );
}

/**
 * A rating from game to game.
 * @param {{at: number, rating: number}[]} steps
 * @param {object} scale
 * @param {number} scale.games how many of the steps were games
 * @param {number} scale.unit the scale is rounded out to a multiple of this
 * @param {number} scale.decimals
 */
export function ratingChart(steps, { games, unit, decimals }) {
  const ratings = steps.map(({ rating }) => rating);
  const [low, peak] = [unit * Math.floor(Math.min(...ratings) / unit), Math.max(...ratings)];
  const yText = (/** @type {number} */ rating) => number(rating, decimals);
  return lineChart({
    points: ratings.map((rating, game) => [game, rating]),
    label: t("profile.graph", { count: games, now: yText(ratings[ratings.length - 1]), peak: yText(peak) }),
    low,
    high: Math.max(low + unit, unit * Math.ceil(peak / unit)),
    yText,
    xText: (game) => date(steps[game].at),
  });
}
