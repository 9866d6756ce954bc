/** A player's figures, rating over time, past games and achievements. Without `?name=`, one's own. */

import { api } from "../../../web/core/api.js";
import { h, stylesheets } from "../../../web/core/dom.js";
import { gameName, games } from "../../../web/core/games.js";
import { date, hasText, number, percent, signed, t } from "../../../web/core/i18n.js";
import { ensurePlayer, hall, player } from "../../../web/core/session.js";
import { soloFigures, soloGraph, soloRecord } from "../../ladder/web/career.js";
import { isDealt } from "../../../web/table/kinds.js";
import { avatar } from "../../../web/ui/avatar.js";
import { ratingChart } from "../../../web/ui/chart.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, listingRow, section, smallPrint, termList, twoColumns } from "../../../web/ui/layout.js";
import { medal } from "../../achievements/web/medals.js";
import { gameSign, kindName, scoreLine, sitters } from "../../../web/ui/listing.js";

/** @import { PastGame as Past, Solo } from "../../../web/wire.js" */

/**
 * @typedef {object} Career
 * @property {number} joined_at
 * @property {number | null} rank
 * @property {number} played
 * @property {number} won
 * @property {number} rated_played
 * @property {{at: number, rating: number}[]} history
 * @property {Past[]} games
 * @property {Record<string, Solo>} solo by game
 * @property {{id: string, at: number}[]} achievements
 *
 * @typedef {import("../../../web/core/session.js").Player & Career} Profile
 */

stylesheets(import.meta.url, "players.css");

const GAMES_AT_A_TIME = 10;
const GAMES_IN_A_REPLY = 50;

/** @type {Record<string, string>} */
const OUTCOME_LOOKS = { won: "good", void: "muted", lost: "bad", left: "bad" };

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ query, signal }) {
  const name = query.get("name");
  const own = !name || (name === player?.name && !player.guest);
  if (own) await ensurePlayer();
  /** @type {Profile} */
  const profile = await api.get(own ? "/api/me/profile" : `/api/players/${encodeURIComponent(name)}`, signal);
  const earned = new Map(profile.achievements.map(({ id, at }) => [id, date(at)]));
  const ids = hall.achievements
    .filter((id) => hasText(`achievement.${id}.name`))
    .sort((a, b) => Number(earned.has(b)) - Number(earned.has(a)));
  const medals = ids.map((id) => medal(id, earned.has(id), earned.get(id)));
  const content = h(
    "div",
    { class: "page" },
    heading(profile, own),
    figures(profile),
    twoColumns(
      [ratingGraph(profile), Object.entries(profile.solo).map(soloSection)],
      pastGames(profile, own),
    ),
    section(
      t("profile.achievements", { earned: earned.size, all: ids.length }),
      h("ul", { class: "medals plain" }, medals),
    ),
  );
  return { title: profile.name, content };
}

/**
 * @param {Profile} profile
 * @param {boolean} own
 */
function heading({ name, guest, joined_at }, own) {
  const since = smallPrint(guest ? t("profile.guest") : t("profile.joined", { date: date(joined_at) }));
  const account = buttonLink(
    [icon("person"), t(guest ? "account.register" : "account.title")],
    guest ? "/account?register" : "/account",
    { class: "small" },
  );
  return h(
    "div",
    { class: "player-head large" },
    avatar(name),
    h("div", {}, h("h1", { class: "clip" }, name), since),
    own && account,
  );
}

/** @param {Profile} profile */
function figures({ rating, rank, played, won }) {
  return termList("figures", [
    [t("board.rating"), rating === null ? "–" : number(rating, 2)],
    [t("profile.rank"), rank ?? "–"],
    [t("board.played"), number(played)],
    [t("board.won"), played ? percent(won / played) : "–"],
  ]);
}

/** @param {[string, Solo]} entry a game's name, and the player's career on its solo ladder */
function soloSection([game, solo]) {
  const title = t("ladder.tab", { game: gameName(game) });
  return section(title, soloFigures(solo), soloGraph(solo), soloRecord(solo));
}

/** @param {Profile} profile */
function ratingGraph({ history, rated_played }) {
  if (history.length === 0)
    return section(t("board.rating"), h("p", { class: "muted" }, t("profile.unrated")));
  // Everyone starts from nothing, which shows as long as the history reaches back that far.
  const steps = history.length >= rated_played ? [{ at: history[0].at, rating: 0 }, ...history] : history;
  return section(t("board.rating"), ratingChart(steps, { games: history.length, unit: 1, decimals: 2 }));
}

/**
 * @param {Profile} profile
 * @param {boolean} own
 */
function pastGames({ games }, own) {
  if (games.length === 0)
    return section(t("profile.games"), h("p", { class: "muted" }, t("profile.no_games")));
  const list = h("ul", { class: "listing" });
  const unshown = [...games];
  let olderOnServer = own && games.length === GAMES_IN_A_REPLY;

  async function showMore() {
    const batch = unshown.splice(0, GAMES_AT_A_TIME);
    list.append(...batch.map((game) => pastGame(game, own)));
    if (unshown.length === 0 && olderOnServer) {
      const older = (await api.get(`/api/me/games?before=${batch.at(-1)?.ended_at}`)).games;
      unshown.push(...older);
      olderOnServer = older.length === GAMES_IN_A_REPLY;
    }
    more.hidden = unshown.length === 0;
  }

  const more = button(t("profile.more"), showMore, { class: "small" });
  showMore();
  return section(t("profile.games"), list, more);
}

/**
 * @param {Past} past
 * @param {boolean} own
 */
function pastGame(past, own) {
  const { id, game, ended_at, seat, outcome, seats, rating_change } = past;
  const reviewPath = games.get(game)?.reviewPath;
  const score = scoreLine(past, seat);
  // A set of deals is played against the standings, whoever won at its table.
  const ending = isDealt(past.kind) && outcome !== "left" ? "finished" : outcome;
  const result = h("b", { class: OUTCOME_LOOKS[ending] }, t(`profile.${ending}`));
  const change = rating_change !== null && h("span", { class: "tag" }, signed(rating_change, 2));
  const about = dotted([gameName(game), kindName(past), date(ended_at).replaceAll(" ", "\u00a0")]);
  const details = [about, sitters(seats)].map((line) => smallPrint(line));
  const link =
    own &&
    games.has(game) &&
    buttonLink(t(reviewPath ? "profile.review" : "profile.open"), reviewPath?.(id) ?? `/t/${id}`, {
      class: "small",
    });
  const headline = h("span", { class: "row" }, result, score && h("span", {}, score), change);
  return listingRow(gameSign(game), [headline, details], link);
}
