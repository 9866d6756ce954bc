/** The pairings of one round, with their live scores and results. */

import { h } from "../../../web/core/dom.js";
import { dateAndTime, list, number, t } from "../../../web/core/i18n.js";
import { button, buttonLink, dropdown, iconButton, iconLink } from "../../../web/ui/controls.js";
import { confirmed, openDialog } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, smallPrint } from "../../../web/ui/layout.js";
import { dateButton } from "./director.js";
import { resultForm } from "./result-form.js";
import { matchState, sideName } from "./words.js";

/** @import { Feed } from "./feed.js" */
/** @import { TournamentPage } from "../routes/following.py" */
/** @import { MatchView } from "../rules/views.py" */

/**
 * Gives a build, which shows the round in play until the reader picks another.
 * @param {Feed} feed
 */
export function roundsPanel(feed) {
  /** @type {number | null} */
  let picked = null;
  return () => {
    const { id, plan, matches, round, dates, you, over } = feed.latest;
    const numbers = [...new Set(matches.map((match) => match.round))];
    const current = numbers.includes(round) ? round : numbers[0];
    const shown = picked !== null && numbers.includes(picked) ? picked : current;
    const pick = (/** @type {number} */ chosen) => {
      picked = chosen === current ? null : chosen;
      feed.redraw();
    };
    const names = numbers.map(
      (each) => /** @type {[number, string]} */ ([each, t("tournament.round", { number: each })]),
    );
    const finished = numbers.filter((each) =>
      matches.every((match) => match.round !== each || match.decided),
    );
    const compare = (/** @type {number} */ each) =>
      buttonLink(
        [icon("chart"), t("tournament.hands", { number: each })],
        `/tournaments/${id}/rounds/${each}`,
        { class: "small" },
      );
    return h(
      "section",
      { class: "panel stack" },
      h(
        "div",
        { class: "between" },
        h("h2", {}, t("tournament.pairings")),
        dropdown(names, shown, pick, { class: "cup-rounds", "aria-label": t("tournament.which_round") }),
      ),
      dates.length > 0 &&
        h(
          "div",
          { class: "row spread" },
          dateAndTime(dates[shown - 1]),
          you.directs && !over && dateButton(feed, shown),
        ),
      pairings(feed.latest, shown, (match) => matchActions(feed, match)),
      plan.format === "duplicate" && h("div", { class: "row" }, finished.map(compare)),
    );
  };
}

/**
 * @param {TournamentPage} tournament
 * @param {number} round
 * @param {(match: MatchView) => import("../../../web/core/dom.js").Child} [actions]
 * @param {MatchView[]} [some] of its matches, if not all fit
 */
export function pairings(tournament, round, actions, some) {
  const matches = tournament.matches
    .filter((match) => match.round === round)
    .sort((one, other) => one.number - other.number);
  const rows = (some ?? matches).map((match) => {
    const notes = [
      !["round", "upper"].includes(match.stage) && t(`tournament.stage.${match.stage}`),
      tournament.state !== "cancelled" && matchState(match, tournament.now),
    ];
    return h(
      "li",
      {
        "data-key": match.id,
        "aria-current": match.entries.includes(tournament.you.entry ?? "") ? "true" : null,
      },
      h(
        "span",
        { class: "cup-number", role: "img", "aria-label": t("tournament.table", match) },
        match.number,
      ),
      h("div", {}, sideLines(tournament, match), notes.some(Boolean) && smallPrint(dotted(notes))),
      actions?.(match),
    );
  });
  const seated = new Set(matches.flatMap((match) => match.entries));
  const hasByes = tournament.plan.format === "round_robin" && matches[0]?.stage === "round";
  const resting = hasByes
    ? tournament.entries.map(({ id }) => id).filter((id) => !seated.has(id))
    : tournament.byes.flatMap(([number, id]) => (number === round ? id : []));
  return [
    h("ul", { class: "listing cup-pairings" }, rows),
    resting.length > 0 &&
      smallPrint(t("tournament.byes", { names: list(resting.map((id) => sideName(tournament, [id]))) })),
  ];
}

/** @type {(tournament: TournamentPage, match: MatchView) => Node[]} */
export function sideLines(tournament, { sides, scores, live, winner }) {
  return sides.map((side, place) => {
    const score = (scores ?? live)?.[place];
    return h(
      "p",
      { class: ["cup-side", place === winner && "won"] },
      h("span", { class: "clip" }, sideName(tournament, side)),
      place === winner && h("span", { role: "img", "aria-label": t("tournament.winner") }, icon("check")),
      h("span", {}, score !== undefined && number(score)),
    );
  });
}

/**
 * @param {Feed} feed
 * @param {MatchView} match
 */
function matchActions(feed, match) {
  const { id, you, state, plan, round } = feed.latest;
  const canWatch =
    match.table && match.started && plan.format !== "duplicate" && (!match.decided || match.scores);
  const canScore = match.cards === "real" && !match.decided && state === "running" && match.round <= round;
  return [
    canWatch && iconLink("eye", t("tournament.watch", match), `/t/${match.table}`),
    canScore &&
      !you.directs &&
      iconLink("sheet", t("tournament.score_table", match), `/m/${id}/${match.id}/${match.key}`),
    you.directs &&
      state !== "cancelled" &&
      iconButton("pencil", t("tournament.result_of", match), () => openMatch(feed, match)),
  ];
}

/**
 * @param {Feed} feed
 * @param {MatchView} match
 */
function openMatch(feed, match) {
  const { id: match_id, round, number: table, decided, started, cards, claims } = match;
  const { plan, entries } = feed.latest;
  const names = match.sides.map((side) => sideName(feed.latest, side));

  /** @type {(scores: number[] | null, winner: number | null) => Promise<void>} */
  async function record(scores, winner) {
    const isLive = match.table !== null && !decided;
    if (
      isLive &&
      !(await confirmed(t("tournament.stop.ask"), t("tournament.stop.means"), t("tournament.stop")))
    )
      return;
    await feed.change("POST /api/tournaments/{tournament_id}/matches/{match_id}/result", {
      match_id,
      scores,
      winner,
    });
    dialog.close();
  }

  const other = cards === "real" ? "online" : "real";
  const areOnline = entries.every((entry) => entry.online || !match.entries.includes(entry.id));
  const setCards = () =>
    feed
      .change("POST /api/tournaments/{tournament_id}/matches/{match_id}/cards", { match_id, cards: other })
      .then(dialog.close);
  const isDuplicate = plan.format === "duplicate";
  const content = h(
    "div",
    { class: "stack" },
    !isDuplicate &&
      resultForm(
        names,
        claims.at(-1) ?? match,
        t(decided ? "tournament.correct" : "tournament.record"),
        record,
      ),
    h(
      "div",
      { class: "row ruled" },
      names.map((name, side) =>
        button(t("tournament.award", { name }), () => record(null, side), { class: "small cup-wrapped" }),
      ),
    ),
    !isDuplicate &&
      !decided &&
      !started &&
      areOnline &&
      h("div", {}, button(t(`tournament.move.${other}`), setCards, { class: "small" })),
  );
  const dialog = openDialog(t("tournament.seat", { round, number: table }), content);
}
