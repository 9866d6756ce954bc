/** A game's solo ladder: a game against any level, one's own rating, and the leaders. */

import { api, Refusal } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { gameName, levelName } from "../../../web/core/games.js";
import { number, t } from "../../../web/core/i18n.js";
import { go } from "../../../web/core/router.js";
import { checkSignedIn, loadHall, player } from "../../../web/core/session.js";
import { boardTable, boardTabs, rankedPlayer } from "../../../web/ui/board.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { dotted, iconSign, listingRow, section, smallPrint, twoColumns } from "../../../web/ui/layout.js";
import { careerSection } from "./career.js";
import { ladderGames } from "./index.js";

/** @import { Board } from "../routes.py" */

const DAY_S = 24 * 60 * 60;

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params, signal }) {
  await loadHall();
  const game = params.game ?? ladderGames()[0];
  if (!ladderGames().includes(game)) throw new Refusal("no_page", t("ui.no_page"), 404);
  const ladder = await api("GET /api/ladder/{game}", { game }, signal);
  const { me } = ladder;
  const own = me && me.played > 0 && careerSection(t("ladder.yours"), me);
  const content = h(
    "div",
    { class: "page" },
    h("h1", {}, t("home.ladder")),
    boardTabs(`/ladder/${game}`),
    twoColumns([playPanel(game, ladder), own], leaders(ladder)),
  );
  return { title: `${t("home.ladder")} · ${gameName(game)}`, content };
}

/**
 * @param {string} game
 * @param {string} level
 */
export async function play(game, level) {
  await checkSignedIn();
  await go(`/t/${(await api("POST /api/ladder/{game}/tables", { game, level, pace: "instant" })).id}`);
}

/**
 * @param {string} game
 * @param {Board} ladder
 */
function playPanel(game, { anchors, start, idle_s, me }) {
  const open = player !== null && !player.guest && !me?.table;
  const rating = me?.rating ?? start;
  const gap = (/** @type {string} */ level) => Math.abs(anchors[level] - rating);
  const [nearest] = Object.keys(anchors).sort((a, b) => gap(a) - gap(b));

  const rows = Object.entries(anchors).map(([level, anchor]) => {
    const outgrown = rating >= (me?.levels[level]?.ceiling ?? Infinity);
    const notes = [t("ladder.anchor", { rating: number(anchor) }), outgrown && t("ladder.outgrown")];
    const look = {
      class: ["small", level === nearest && "primary"],
      "aria-label": t("ladder.play_level", { level: levelName(level) }),
    };
    const start = open && button(t("ladder.play"), () => play(game, level), look);
    return listingRow(iconSign("bot"), [h("b", {}, levelName(level)), smallPrint(dotted(notes))], start);
  });
  return h(
    "section",
    { class: "panel stack" },
    h("p", {}, t(`game.${game}.against_bots`)),
    me?.table && buttonLink(t("ladder.resume"), `/t/${me.table}`, { class: "primary big" }),
    (!player || player.guest) && signUp(game),
    h("ul", { class: "listing" }, rows),
    smallPrint(t("ladder.terms", { start: number(start), days: number(idle_s / DAY_S) })),
  );
}

/** @param {string} game */
function signUp(game) {
  const href = `/account?register&next=/ladder/${game}`;
  return [
    h("p", {}, t("ladder.account_needed")),
    buttonLink(t("account.register"), href, { class: "primary" }),
  ];
}

/** @param {Board} ladder */
function leaders({ players, min_games }) {
  const rows = players.map(({ rank, name, rating, played }) => [
    rankedPlayer({ rank, name, you: name === player?.name }),
    number(played),
    h("b", {}, number(rating)),
  ]);
  const headings = [t("board.player"), t("board.played"), t("ladder.rating")];
  return section(
    t("nav.leaderboard"),
    rows.length > 0 && boardTable(t("nav.leaderboard"), headings, rows),
    smallPrint(t("ladder.listed", { count: min_games })),
  );
}
