/** A tournament's results as a table, a bracket or a crosstable. */

import { h } from "../../../web/core/dom.js";
import { signed, t } from "../../../web/core/i18n.js";
import { boardTable } from "../../../web/ui/board.js";
import { dataTable } from "../../../web/ui/controls.js";
import { section, smallPrint } from "../../../web/ui/layout.js";
import { sideLines } from "./matches.js";
import { pointsOf } from "./words.js";

/** @import { TournamentPage } from "../routes/following.py" */
/** @import { MatchView } from "../rules/views.py" */

/** With more, a crosstable is too wide to read. */
const MOST_CROSSED = 24;

/** @type {(rank: number | null, name: string, isOwn?: boolean) => Node} */
export function rankedName(rank, name, isOwn = false) {
  return h(
    "span",
    { class: "nameplate", "aria-current": isOwn ? "true" : null },
    h("span", { class: "board-rank", "data-rank": rank }, rank ?? "–"),
    h("span", { class: "clip" }, name),
  );
}

/**
 * Those who are still in a knockout have no place yet, and nor has anyone before the first result.
 * @type {(tournament: TournamentPage, row: TournamentPage["standings"][number]) => number | null}
 */
export function placeOf({ plan, state, matches }, { rank, out_in }) {
  const isKnockout = plan.format.endsWith("knockout");
  return state === "over" || (isKnockout ? out_in : matches.some(({ decided }) => decided)) ? rank : null;
}

/** @param {TournamentPage} tournament */
export function standingsTable(tournament) {
  const { standings, plan } = tournament;
  const isKnockout = plan.format.endsWith("knockout");
  const rows = standings.map((row) => [
    rankedName(placeOf(tournament, row), row.name, row.entry === tournament.you.entry),
    h("b", {}, pointsOf(tournament, row)),
    ...(isKnockout ? [] : [signed(row.margin)]),
  ]);
  const headings = [
    t("tournament.name"),
    ...(isKnockout ? [t("tournament.reached")] : [t("tournament.points"), t("tournament.margin")]),
  ];
  return [
    boardTable(t("tournament.standings"), headings, rows),
    !isKnockout && smallPrint(t(`format.${plan.format}.points`)),
  ];
}

/**
 * @param {string} label
 * @param {import("../../../web/core/dom.js").Child} content
 */
const sideways = (label, content) =>
  h("div", { class: "cup-wide", role: "group", tabindex: 0, "aria-label": label }, content);

/** @param {TournamentPage} tournament */
export function bracket(tournament) {
  /** @param {MatchView[]} matches */
  function columns(matches) {
    const rounds = [...new Set(matches.map(({ round }) => round))].map((number) => {
      const own = matches.filter(({ round }) => round === number);
      const heading = own[0].stage.endsWith("final")
        ? t(`tournament.stage.${own[0].stage}`)
        : t("tournament.round", { number });
      return h(
        "div",
        {},
        h("h3", {}, heading),
        h(
          "ul",
          { class: "plain" },
          own.map((match) => h("li", {}, sideLines(tournament, match))),
        ),
      );
    });
    return h("div", { class: "cup-bracket" }, rounds);
  }

  const knockouts = tournament.matches.filter(({ stage }) => stage !== "round");
  const halves = {
    "tournament.bracket": knockouts.filter(({ stage }) => stage !== "lower"),
    "tournament.stage.lower": knockouts.filter(({ stage }) => stage === "lower"),
  };
  return Object.entries(halves).map(
    ([key, matches]) => matches.length > 0 && section(t(key), sideways(t(key), columns(matches))),
  );
}

/** @param {TournamentPage} tournament */
export function crosstable({ plan, standings, matches }) {
  if (plan.format !== "round_robin" || standings.length > MOST_CROSSED || matches.length === 0) return null;
  const marks = new Map();
  for (const { entries, winner, scores } of matches.filter(
    ({ decided, stage }) => decided && stage === "round",
  ))
    entries.forEach((entry, side) =>
      marks.set(
        `${entry} ${entries[1 - side]}`,
        winner === side ? "1" : winner === null && scores ? "½" : "0",
      ),
    );
  const rows = standings.map((row, place) => [
    `${place + 1}. ${row.name}`,
    ...standings.map((other) => (other === row ? "×" : (marks.get(`${row.entry} ${other.entry}`) ?? ""))),
  ]);
  const label = t("tournament.crosstable");
  return section(
    label,
    sideways(
      label,
      dataTable(label, [t("tournament.name"), ...standings.map((_, place) => place + 1)], rows, "cup-cross"),
    ),
  );
}
