import { gameName, games } from "../../../web/core/games.js";
import { t } from "../../../web/core/i18n.js";
import { hall } from "../../../web/core/session.js";

const page = () => import("./page.js");

export const ladderGames = () => hall.ladder_games.filter((game) => games.has(game));

/** @param {string} game */
export const ladderName = (game) => t("ladder.tab", { game: gameName(game) });

/** @type {import("../../../web/core/features.js").Feature} */
export default {
  routes: { "/ladder": page, "/ladder/:game": page },
  doors: () => [{ path: "/ladder", key: "home.ladder", icon: "rungs" }],
  boards: () => ladderGames().map((game) => [`/ladder/${game}`, ladderName(game)]),
  profile: () => import("./career.js"),
  table: ({ kind }) => kind === "ladder" && import("./at-table.js"),
};
