import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { number, percent, t } from "../../../web/core/i18n.js";
import { player } from "../../../web/core/session.js";
import { boardTable, boardTabs, rankedPlayer } from "../../../web/ui/board.js";
import { buttonLink } from "../../../web/ui/controls.js";
import { narrowPage } from "../../../web/ui/layout.js";
import { ratedTitle } from "./notices.js";

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  const { players } = await api("GET /api/leaderboard", {}, signal);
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

/** @param {import("../storage/ledger.py").Leader} leader */
function row({ rank, id, name, rating, rated_played, rated_won }) {
  return [
    rankedPlayer({ rank, name, you: id === player?.id }),
    number(rated_played),
    percent(rated_won / (rated_played || 1)),
    h("b", {}, number(rating, 2)),
  ];
}
