/** The games of this hall. The server names them, and each one's `web/index.js` says what it adds to the shell. */

import { Refusal } from "./api.js";
import { hasText, t } from "./i18n.js";

/**
 * @typedef {object} FrontCard
 * @property {HTMLElement[]} cards fanned out above the game's name
 * @property {string} [felt] the CSS background behind them, if it is not the usual green
 * @property {string} terms what one tap will start
 * @property {() => Promise<unknown>} start
 * @property {string} [howTo] the page that explains that game, if it is not `/GAME/rules`
 * @property {(rules: any) => string} rulesName of a table's rules, as a list has them
 *
 * @typedef {object} ChallengeOptions the game's part of the form for a new contest
 * @property {HTMLElement} [length] chooses how many parts are played
 * @property {HTMLElement} [rules]
 * @property {() => {rules?: unknown, parts?: number}} chosen
 *
 * @typedef {object} RealMatch one that is played with real cards
 * @property {string} title
 * @property {string[]} names by seat
 * @property {any} rules
 * @property {string} path of the page that takes its result, as `?scores=500,320&winner=0`
 *
 * @typedef {object} Contest the game's part in challenges and tournaments
 * @property {() => ChallengeOptions} challengeOptions
 * @property {(changed: () => void) => ChallengeOptions} matchOptions
 * @property {(digest: any, seats: number[]) => string} [partWords] what these seats did in one duplicate part
 * @property {(match: RealMatch, replace: boolean) => Promise<void>} [openScorepad]
 *
 * @typedef {import("./features.js").Feature & GameParts} Game its `routes` include `/NAME/new` and `/NAME/rules`
 *
 * @typedef {object} GameParts
 * @property {string[]} [onDevice] those of its routes that need no server
 * @property {() => Element} sign marks the game in a list
 * @property {() => Promise<FrontCard>} front
 * @property {() => Promise<import("../table/types.js").GameModule>} screen
 * @property {Record<string, import("../ui/faces.js").Face>} [faces] of its bots, by level
 * @property {() => Promise<{rules: unknown, seats: string[]}>} friendsTable the usual one, with its other seats open
 * @property {() => Promise<void>} [warmUp] starts a game with bots under the rated rules
 * @property {(table: string) => string} [reviewPath] where a finished game is reviewed
 * @property {() => Promise<Contest>} [contest]
 */

/**
 * In the hall's order. A game without an `index.js` is played by programs alone, and is not here.
 * @type {Map<string, Game>}
 */
export const games = new Map();

/** @param {string} name */
export function gameName(name) {
  return hasText(`game.${name}`) ? t(`game.${name}`) : name;
}

/**
 * The one that they have played most of late, or null for a newcomer.
 * @param {import("./features.js").Front | null} front
 */
export function usualGame(front) {
  const played = [...(front?.tables ?? []), ...(front?.recent ?? [])].map(({ game }) => game);
  const times = (/** @type {string} */ name) => played.filter((game) => game === name).length;
  return played.filter((game) => games.has(game)).sort((a, b) => times(b) - times(a))[0] ?? null;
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
