import { transport } from "../core/api.js";
import { h, stylesheets, update } from "../core/dom.js";
import { features } from "../core/features.js";
import { gameName, games } from "../core/games.js";
import { t } from "../core/i18n.js";
import { hall, loadFront, loadHall, player } from "../core/session.js";
import { button, buttonLink } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { iconSign, smallPrint } from "../ui/layout.js";
import { unfinishedTables } from "./unfinished.js";

/** @import { Front, Link } from "../core/features.js" */
/** @import { FrontCard } from "../core/games.js" */
/** @import { IconName } from "../ui/icons.js" */

stylesheets(import.meta.url, "home.css");

/** @param {import("../core/router.js").Visit} visit */
export async function page({ signal }) {
  await loadHall();
  const front = player && (await loadFront(signal));
  const unfinished = (front?.tables ?? []).filter(
    ({ id, game }) => games.has(game) && !features.some((each) => front && each.continues?.(id, front)),
  );
  const cards = await Promise.all(
    [...games].map(async ([name, game]) => gameCard(name, await game.front(), front)),
  );
  const doors = features.flatMap((feature) => feature.doors ?? []);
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
 * @param {Front | null} front
 */
function gameCard(game, { cards, felt, terms, start }, front) {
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
      features.map((feature) => feature.offer?.(game, front)),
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
function door({ path, key, icon: sign, game = "" }) {
  const name = t(key, { game: gameName(game) });
  const words = h("span", {}, h("b", {}, name), h("small", {}, t(`${key}.hint`)));
  return h("a", { class: "home-door panel", href: path }, iconSign(sign), words);
}
