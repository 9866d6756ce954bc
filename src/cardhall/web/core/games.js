/** The games of this hall. The server names them, and each one's `web/index.js` says what it adds to the shell. */

import { Refusal } from "./api.js";
import { hasText, t } from "./i18n.js";
import { hall } from "./session.js";

/** @import { IconName } from "../ui/icons.js" */

/**
 * @typedef {object} Link
 * @property {string} path
 * @property {string} key of its text. A door also shows `KEY.hint`
 * @property {IconName} icon
 *
 * @typedef {object} FrontCard
 * @property {HTMLElement[]} cards fanned out above the game's name
 * @property {string} [felt] the CSS background behind them, if it is not the usual green
 * @property {string} terms what one tap will start
 * @property {() => Promise<void>} start
 *
 * @typedef {object} ChallengeOptions the game's part of the form for a new challenge
 * @property {HTMLElement} [length] chooses how many parts are played
 * @property {HTMLElement} [rules]
 * @property {() => {rules?: unknown, parts?: number}} chosen
 *
 * @typedef {object} Game the default export of `index.js`. Every page loads that file, so it imports the rest late
 * @property {import("./router.js").Routes} routes which include `/NAME/new` and `/NAME/rules`
 * @property {string[]} [onDevice] those of its routes that need no server
 * @property {Link[]} [sections] for the masthead
 * @property {Link[]} [doors] for the front page
 * @property {() => Element} sign marks the game in a list
 * @property {() => Promise<FrontCard>} front
 * @property {() => Promise<import("../table/types.js").GameModule>} screen
 * @property {() => Promise<void>} [warmUp] starts a game with bots under the rated rules
 * @property {(table: string) => string} [reviewPath] where a finished game is reviewed
 * @property {() => Promise<{challengeOptions: () => ChallengeOptions}>} [challenge]
 */

/**
 * In the hall's order. A game without an `index.js` is played by programs alone, and is not here.
 * @type {Map<string, Game>}
 */
export const games = new Map();

export async function loadGames() {
  const names = Object.keys(hall.games).filter((name) => hall.games[name].web);
  const modules = await Promise.allSettled(names.map((name) => import(`../../${name}/web/index.js`)));
  modules.forEach((module, place) => {
    if (module.status === "fulfilled") games.set(names[place], module.value.default);
    else console.error(module.reason);
  });
}

/** @param {string} name */
export function gameName(name) {
  return hasText(`game.${name}`) ? t(`game.${name}`) : name;
}

/** @param {string} level of a bot */
export function levelName(level) {
  return hasText(`level.${level}`) ? t(`level.${level}`) : level;
}

/**
 * A *part* is what a game is scored in: a hand, say, or a round.
 * @param {string} game
 * @param {number} number from 1
 */
export function partName(game, number) {
  return t(hasText(`game.${game}.part`) ? `game.${game}.part` : "table.part", { number });
}

/** @param {string} name */
export function screenOf(name) {
  const game = games.get(name);
  if (!game) throw new Refusal("no_screen", t("ui.no_screen"), 404);
  return game.screen();
}

export function ladderGames() {
  return [...games.keys()].filter((name) => hall.games[name].ladder);
}

export function dailyGames() {
  return [...games.keys()].filter((name) => hall.games[name].daily);
}

export function ratedTitle() {
  return t("home.rated", { game: gameName(hall.rated_game) });
}
