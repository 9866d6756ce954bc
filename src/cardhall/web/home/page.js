import { transport } from "../core/api.js";
import { h, render, stylesheets, update } from "../core/dom.js";
import { features } from "../core/features.js";
import { gameName, games, usualGame } from "../core/games.js";
import { t } from "../core/i18n.js";
import { every } from "../core/motion.js";
import { onNews } from "../core/news.js";
import { hall, loadFront, loadHall, player } from "../core/session.js";
import { button, buttonLink } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { iconSign, smallPrint } from "../ui/layout.js";
import { errandList } from "./errands.js";
import { unfinishedTables } from "./unfinished.js";

/** @import { Front, Link } from "../core/features.js" */
/** @import { FrontCard } from "../core/games.js" */
/** @import { IconName } from "../ui/icons.js" */

stylesheets(import.meta.url, "home.css");

const POLL_MS = 30_000;

/** @param {import("../core/router.js").Visit} visit */
export async function page({ signal }) {
  const content = h("div", { class: "page" });
  /** @type {Front | null} */
  let front = null;

  async function load() {
    await loadHall();
    front = player && (await loadFront(signal));
  }

  const [cards] = await Promise.all([Promise.all([...games].map(cardOf)), load()]);
  const draw = () => render(content, () => build(new Map(cards), front));
  const refresh = () => load().then(draw);
  draw();
  onNews(draw, signal);
  // A phone keeps this page open for days. If the hall is out of reach, the next tap says so.
  const catchUp = () => document.hidden || refresh().catch(() => {});
  setTimeout(() => every(POLL_MS, catchUp, signal), POLL_MS);
  document.addEventListener("visibilitychange", catchUp, { signal });
  return { title: "", content, listsGames: true };
}

/**
 * @param {[string, import("../core/games.js").Game]} entry
 * @returns {Promise<[string, FrontCard]>}
 */
async function cardOf([name, game]) {
  return [name, await game.front()];
}

/**
 * @param {Map<string, FrontCard>} cards by game
 * @param {Front | null} front
 */
function build(cards, front) {
  const unfinished = (front?.tables ?? []).filter(
    ({ id, game }) => games.has(game) && !features.some((each) => front && each.continues?.(id, front)),
  );
  const usual = usualGame(front);
  const inOrder = [...cards].sort(([one], [other]) => Number(other === usual) - Number(one === usual));
  const doors = features.flatMap((feature) => feature.doors?.() ?? []);
  if (hall.offline_bytes) doors.push({ path: "/device", key: "home.device", icon: "download" });
  return [
    h(
      "div",
      { class: usual ? "sr-only" : "home-welcome" },
      h("h1", {}, t("home.title")),
      h("p", { class: "muted" }, t(transport.onDevice ? "device.lead" : "home.lead")),
    ),
    unfinished.length > 0 && unfinishedTables(unfinished, cards),
    errandList(front),
    h(
      "div",
      { class: "columns", vars: { column: "290px" } },
      inOrder.map(([name, card]) => gameCard(name, card, front)),
    ),
    h("div", { class: "columns home-doors" }, doors.map(door)),
    transport.footer?.(),
  ];
}

/**
 * @param {string} game
 * @param {FrontCard} card
 * @param {Front | null} front
 */
function gameCard(game, { cards, felt, terms, start, howTo }, front) {
  cards.forEach((card, place) => update(card, { vars: { fan: place - (cards.length - 1) / 2 } }));
  const link = (/** @type {string} */ path, /** @type {IconName} */ sign, /** @type {string} */ key) =>
    buttonLink([icon(sign), t(key)], path, { class: "quiet small" });
  return h(
    "section",
    { class: "home-game", "data-key": game, "aria-label": gameName(game) },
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
        link(`/${game}/new`, "settings", "home.options"),
        !transport.onDevice && link(`/${game}/new?friends`, "people", "home.friends"),
        link(howTo ?? `/${game}/rules`, "help", "home.how_to"),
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
