/** The ways into a set of deals. The front page loads this file, so it needs no styles. */

import { api } from "../../../web/core/api.js";
import { number, t } from "../../../web/core/i18n.js";
import { go } from "../../../web/core/router.js";
import { ensurePlayer } from "../../../web/core/session.js";
import { button } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted } from "../../../web/ui/layout.js";

/** @import { DailyState } from "../../../web/types.js" */

/**
 * Goes to this player's one table for a set, which is made if need be. The browser sets the pace there.
 * @param {string} route
 * @param {object} [body]
 */
async function enter(route, body) {
  await ensurePlayer();
  await go(`/t/${(await api.post(route, { pace: "instant", ...body })).id}`);
}

/**
 * @param {string} game
 * @param {string | null} [date] today if there is none
 */
export const playDaily = (game, date) => enter(`/api/daily/${game}/tables`, date ? { date } : {});

/** @param {string} id */
export const playChallenge = (id) => enter(`/api/challenges/${id}/tables`);

/**
 * One tap to today's deal: to the table until it has been played, and then to the standings.
 * @param {string} game
 * @param {DailyState} [today] this player's
 */
export function dailyButton(game, today) {
  const { state = "none", score = null, streak = 0 } = today ?? {};
  const label = [
    t(`daily.button.${state}`, { score: number(score ?? 0) }),
    streak > 1 && t("daily.streak", { count: streak }),
  ];
  const played = state === "finished" || state === "given_up";
  const open = () => (played ? go(`/daily/${game}`) : playDaily(game));
  return button([icon(played ? "check" : "calendar"), dotted(label)], open);
}
