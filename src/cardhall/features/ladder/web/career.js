/** A player's solo rating in one game: its graph, and the record against each level. */

import { h } from "../../../web/core/dom.js";
import { levelName } from "../../../web/core/games.js";
import { number, t } from "../../../web/core/i18n.js";
import { ratingChart } from "../../../web/ui/chart.js";
import { dataTable } from "../../../web/ui/controls.js";
import { section, termList } from "../../../web/ui/layout.js";
import { ladderName } from "./index.js";

/** @import { Solo } from "../storage.py" */

/** The graph's scale is rounded out to this many points. */
const STEP = 50;

/** @param {import("../wiring.py").Careers} profile */
export function profilePart({ solo }) {
  return { beside: Object.entries(solo).map(([game, career]) => careerSection(ladderName(game), career)) };
}

/**
 * @param {string} title
 * @param {Solo} solo
 */
export function careerSection(title, solo) {
  return section(title, soloFigures(solo), soloGraph(solo), soloRecord(solo));
}

/** @param {Solo} solo */
function soloFigures({ rating, provisional, rank, played }) {
  return termList("figures", [
    [t(provisional ? "ladder.provisional" : "ladder.rating"), number(rating)],
    [t("profile.rank"), rank ?? "–"],
    [t("board.played"), number(played)],
  ]);
}

/** @param {Solo} solo */
function soloGraph({ history }) {
  if (history.length === 0) return null;
  const [first] = history;
  const steps = [{ at: first.at, rating: first.rating - first.change }, ...history];
  return ratingChart(steps, { games: history.length, unit: STEP, decimals: 0 });
}

/** @param {Solo} solo */
function soloRecord({ levels }) {
  const drawn = Object.values(levels).some((record) => record.drawn > 0);
  const columns = /** @type {("won" | "drawn" | "lost")[]} */ (
    drawn ? ["won", "drawn", "lost"] : ["won", "lost"]
  );
  const rows = Object.entries(levels).map(([level, record]) => [
    levelName(level),
    ...columns.map((column) => number(record[column])),
  ]);
  const headings = [t("ladder.against"), ...columns.map((column) => t(`ladder.${column}`))];
  return h("div", {}, dataTable(t("ladder.record"), headings, rows));
}
