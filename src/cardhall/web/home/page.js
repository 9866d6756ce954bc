import { api, transport } from "../core/api.js";
import { h, stylesheets, update } from "../core/dom.js";
import { gameName, games } from "../core/games.js";
import { t } from "../core/i18n.js";
import { hall, loadHall, player } from "../core/session.js";
import { dailyButton } from "../../features/duplicate/web/start.js";
import { button, buttonLink } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { iconSign, smallPrint } from "../ui/layout.js";
import { unfinishedTables } from "./unfinished.js";

/** @import { FrontCard, Link } from "../core/games.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { DailyState } from "../types.js" */
/** @import { Unfinished } from "../wire.js" */

stylesheets(import.meta.url, "home.css");

/** @type {Link[]} */
const DOORS = [
  { path: "/rated", key: "home.rated", icon: "star" },
  { path: "/lobby", key: "home.lobby", icon: "people" },
  { path: "/ladder", key: "home.ladder", icon: "ladder" },
  { path: "/challenges", key: "home.challenges", icon: "flag" },
];

/** @param {import("../core/router.js").Visit} visit */
export async function page({ signal }) {
  await loadHall();
  /** @type {{tables: Unfinished[], daily: Record<string, DailyState>}} */
  const { tables, daily } = player ? await api.get("/api/me", signal) : { tables: [], daily: {} };
  // Today's deal is continued by its own button.
  const unfinished = tables.filter(({ id, game }) => games.has(game) && id !== daily[game]?.table);
  const cards = await Promise.all(
    [...games].map(async ([name, game]) => gameCard(name, await game.front(), daily[name])),
  );
  const doors = [...DOORS, ...[...games.values()].flatMap((game) => game.doors ?? [])];
  if (hall.offline_bytes) doors.push({ path: "/device", key: "home.device", icon: "download" });
  const content = h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "home-welcome" },
      h("h1", {}, t("home.title")),
      h("p", { class: "muted" }, t(transport.onDevice ? "device.lead" : "home.lead")),
    ),
    unfinished.length > 0 && unfinishedTables(unfinished),
    h("div", { class: "columns", vars: { column: "290px" } }, cards),
    h("div", { class: "columns home-doors" }, doors.map(door)),
  );
  return { title: "", content };
}

/**
 * @param {string} game
 * @param {FrontCard} card
 * @param {DailyState} [today]
 */
function gameCard(game, { cards, felt, terms, start }, today) {
  cards.forEach((card, place) => update(card, { vars: { fan: place - (cards.length - 1) / 2 } }));
  const link = (/** @type {string} */ path, /** @type {IconName} */ sign, /** @type {string} */ key) =>
    buttonLink([icon(sign), t(key)], `/${game}/${path}`, { class: "quiet small" });
  return h(
    "section",
    { class: "home-game", "aria-label": gameName(game) },
    h("div", { class: "home-art felt", "aria-hidden": true, vars: felt && { felt } }, cards),
    h(
      "div",
      { class: "home-offer" },
      h("h2", {}, gameName(game)),
      h("p", { class: "muted" }, t(`home.${game}`)),
      button([icon("play"), t(`home.play.${game}`)], start, { class: "primary big" }),
      smallPrint(terms),
      hall.games[game].daily && dailyButton(game, today),
      h(
        "div",
        { class: "home-links" },
        link("new", "settings", "home.options"),
        link("new?friends", "people", "home.friends"),
        link("rules", "help", "home.how_to"),
      ),
    ),
  );
}

/** @param {Link} link */
function door({ path, key, icon: sign }) {
  const name = t(key, { game: gameName(hall.rated_game) });
  const words = h("span", {}, h("b", {}, name), h("small", {}, t(`${key}.hint`)));
  return h("a", { class: "home-door panel", href: path }, iconSign(sign), words);
}
