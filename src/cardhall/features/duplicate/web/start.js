/** The ways into a set of deals. Every page loads this file, so it needs no styles. */

import { api } from "../../../web/core/api.js";
import { gameName, games, usualGame } from "../../../web/core/games.js";
import { number, t } from "../../../web/core/i18n.js";
import { go } from "../../../web/core/router.js";
import { ensurePlayer, hall } from "../../../web/core/session.js";
import { button } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted } from "../../../web/ui/layout.js";

/** @import { Errand, Front } from "../../../web/core/features.js" */

const DAY_MS = 24 * 60 * 60 * 1000;

export const dailyGames = () => hall.daily_games.filter((game) => games.has(game));

/**
 * Goes to this player's one table for the day, which is made if need be. The browser sets the pace there.
 * @param {string} game
 * @param {string | null} [date] today if there is none
 */
export async function playDaily(game, date) {
  await ensurePlayer();
  await go(`/t/${(await api("POST /api/daily/{game}/tables", { game, date, pace: "instant" })).id}`);
}

/** @param {{title: string | null}} challenge which has no title once its maker is deleted */
export const titleOf = ({ title }) => title ?? t("challenge.untitled");

/** @param {string} set_id */
export async function playChallenge(set_id) {
  await ensurePlayer();
  await go(`/t/${(await api("POST /api/challenges/{set_id}/tables", { set_id, pace: "instant" })).id}`);
}

/** @param {Front} front */
export function meanwhileButton({ daily }) {
  const game = dailyGames().find((name) => ["none", "playing"].includes(daily[name].state));
  return (
    game && button([icon("calendar"), t("queue.daily", { game: gameName(game) })], () => playDaily(game))
  );
}

/**
 * One tap to today's deal: to the table until it has been played, and then to the standings.
 * @param {string} game
 * @param {Front | null} front
 * @returns {(Errand & {to: () => unknown}) | null}
 */
function dailyErrand(game, front) {
  if (!hall.daily_games.includes(game)) return null;
  const { state = "none", score = null, streak = 0, date } = front?.daily[game] ?? {};
  // A stranger will become a guest, who plays the last day that is over.
  const daysAgo = date ? (Date.parse(hall.today) - Date.parse(date)) / DAY_MS : 1;
  const played = state === "finished" || state === "given_up";
  return {
    place: played ? 6 : 2,
    icon: played ? "check" : "calendar",
    title: t(`daily.button.${state}${["", ".past"][daysAgo] ?? ".older"}`, { score: number(score ?? 0) }),
    note: streak > 1 ? t("daily.streak", { count: streak }) : "",
    to: () => (played ? go(`/daily/${game}`) : playDaily(game)),
  };
}

/**
 * The deal of the player's usual game leads the front page.
 * @param {Front | null} front
 */
export function dailyErrands(front) {
  const game = usualGame(front);
  const errand = game !== null && dailyErrand(game, front);
  return [errand && { ...errand, note: dotted([gameName(game), errand.note]) }];
}

/**
 * Any other game's stands on its card.
 * @param {string} game
 * @param {Front | null} front
 */
export function dailyButton(game, front) {
  const errand = game !== usualGame(front) && dailyErrand(game, front);
  return errand && button([icon(errand.icon), dotted([errand.title, errand.note])], errand.to);
}
