import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { gameName, ladderGames, ratedTitle } from "../../../web/core/games.js";
import { number, percent, t } from "../../../web/core/i18n.js";
import { player } from "../../../web/core/session.js";
import { boardTable, rankedPlayer } from "../../../web/ui/board.js";
import { buttonLink } from "../../../web/ui/controls.js";
import { narrowPage, tabs } from "../../../web/ui/layout.js";

/** @typedef {{rank: number, id: string, name: string, rating: number, rated_played: number, rated_won: number}} Standing */

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  /** @type {{players: Standing[]}} */
  const { players } = await api.get("/api/leaderboard", signal);
  const headings = ["player", "played", "won", "rating"].map((key) => t(`board.${key}`));
  const board = players.length
    ? h("div", { class: "panel" }, boardTable(t("nav.leaderboard"), headings, players.map(row)))
    : h(
        "div",
        { class: "panel stack empty" },
        h("p", {}, t("board.empty")),
        buttonLink(ratedTitle(), "/rated", { class: "primary" }),
      );
  return narrowPage(t("nav.leaderboard"), boardTabs("/leaderboard"), board);
}

/**
 * Links between the online rating's leaders and each solo ladder's.
 * @param {string} here
 */
export function boardTabs(here) {
  const solo = ladderGames().map((game) => [`/ladder/${game}`, t("ladder.tab", { game: gameName(game) })]);
  return tabs([["/leaderboard", t("board.online")], ...solo], here);
}

/** @param {Standing} standing */
function row({ rank, id, name, rating, rated_played, rated_won }) {
  return [
    rankedPlayer({ rank, name, you: id === player?.id }),
    number(rated_played),
    percent(rated_won / (rated_played || 1)),
    h("b", {}, number(rating, 2)),
  ];
}
