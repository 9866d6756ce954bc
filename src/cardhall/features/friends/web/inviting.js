import { api } from "../../../web/core/api.js";
import { gameName, games, usualGame } from "../../../web/core/games.js";
import { t } from "../../../web/core/i18n.js";
import { news } from "../../../web/core/news.js";
import { toast } from "../../../web/ui/notices.js";

/** @import { Errand, Front } from "../../../web/core/features.js" */

const MOST_ERRANDS = 2;

/** @param {Front | null} front */
const gameFor = (front) => usualGame(front) ?? [...games.keys()][0];

/**
 * Makes a table of the player's usual game, and asks this friend to it.
 * @param {string} name
 * @param {Front | null} front
 */
export async function inviteToPlay(name, front) {
  const game = gameFor(front);
  const { friendsOptions, openTable } = await import("../../../web/table/setup.js");
  const usual = { seats: [], ...(await games.get(game)?.friendsTable()) };
  const table_id = await openTable({ game, ...usual, ...friendsOptions(game).terms });
  toast(t("table.invited", await api("POST /api/tables/{table_id}/invitations", { table_id, name })));
}

/**
 * @param {Front | null} front
 * @returns {Errand[]}
 */
export function friendsOnline(front) {
  const online = (news?.friends ?? []).filter((friend) => friend.online);
  if (online.length > MOST_ERRANDS)
    return [
      { place: 1, icon: "people", title: t("friends.many_online", { count: online.length }), to: "/friends" },
    ];
  return online.map(({ name }) => ({
    place: 1,
    icon: "person",
    title: t("friends.is_online", { name }),
    note: t("friends.invite_to", { game: gameName(gameFor(front)) }),
    to: () => inviteToPlay(name, front),
  }));
}
