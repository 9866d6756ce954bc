/** How a tournament, its rounds and its matches are put into words. */

import { gameName } from "../../../web/core/games.js";
import { dateAndTime, list, number, t, timeLeft } from "../../../web/core/i18n.js";
import { dotted } from "../../../web/ui/layout.js";

/** @import { TournamentPage } from "../routes/following.py" */
/** @import { ActView, Claim, EntryView, MatchView, StandingView } from "../rules/views.py" */

/** @param {TournamentPage} tournament */
export function headline({ game, plan, state, round, rounds, dates, starts_at, director }) {
  const when =
    state === "running" && round > 0
      ? t("tournament.round_of", { number: round, rounds })
      : t(`tournament.state.${state}`);
  const kind = dates.length || plan.every_days ? t("format.league") : t(`format.${plan.format}`);
  return dotted([
    gameName(game),
    kind,
    t(`tournament.cards.${plan.cards}`),
    when,
    state === "open" && starts_at && dateAndTime(starts_at),
    director && t("tournament.director", { name: director }),
  ]);
}

/**
 * @param {{entries: EntryView[]}} tournament
 * @param {string[]} ids of one side
 */
export function sideName({ entries }, ids) {
  return ids.map((id) => entries.find((entry) => entry.id === id)?.name ?? "?").join(" & ");
}

/** @param {number[] | null} scores */
export const scoreLine = (scores) =>
  scores?.map((score) => number(score)).join(" : ") ?? t("tournament.forfeit");

/**
 * @param {{entries: EntryView[]}} tournament
 * @param {MatchView} match
 * @param {Claim} claim
 */
export function claimLine(tournament, { sides }, { scores, winner }) {
  return dotted([
    scoreLine(scores),
    winner !== null && t("tournament.won_by", { name: sideName(tournament, sides[winner]) }),
  ]);
}

/**
 * @param {MatchView} match
 * @param {number} now
 */
export function matchState({ decided, scores, winner, started, table, claims, ends_at, wait_until }, now) {
  if (decided) return scores ? "" : t(winner === null ? "tournament.not_played" : "tournament.forfeit");
  if (claims.length) return t("tournament.sent_in");
  if (table && !started) return t(wait_until ? "tournament.gathering" : "tournament.overdue");
  return dotted([started && t("tournament.playing"), ends_at !== null && timeNote(ends_at, now)]);
}

/** @type {(ends_at: number, now: number) => string} */
export const timeNote = (ends_at, now) =>
  ends_at > now ? t("tournament.time_left", { time: timeLeft(ends_at - now) }) : t("tournament.time_up");

/** @type {(tournament: TournamentPage, row: StandingView) => string} */
export function pointsOf({ plan, state }, { points, played, out_in, rank }) {
  if (plan.format === "duplicate") return played ? `${number(points, 1)}%` : "–";
  if (!plan.format.endsWith("knockout"))
    return points.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 2 });
  return out_in
    ? t("tournament.out_in", { number: out_in })
    : t(state === "over" && rank === 1 ? "tournament.champion" : "tournament.still_in");
}

/** @type {(tournament: TournamentPage, act: ActView) => string} */
export function actLine(tournament, { deed, entries, round, people: [old, fresh], scores: [before, after] }) {
  const names = list(entries.map((id) => sideName(tournament, [id])));
  const change = deed === "correct" && { before: scoreLine(before), after: scoreLine(after) };
  return t(`tournament.deed.${deed}`, { names, number: round, old, fresh, ...change });
}
