/** A table as the lobby, the front page and a profile list it. */

import { h } from "../core/dom.js";
import { games, levelName } from "../core/games.js";
import { number, t } from "../core/i18n.js";
import { isDealt } from "../table/kinds.js";
import { markedName } from "./avatar.js";
import { icon } from "./icons.js";

/** @import { Listing, Sitter } from "../../hall/listing.py" */

/** @param {string} game */
export function gameSign(game) {
  return h("span", { class: "sign" }, games.get(game)?.sign() ?? icon("cards"));
}

/**
 * Who sits there, as in "Ann, Bob (guest), 2 bots (Strong)".
 * @param {(Pick<Sitter, "name" | "bot"> & Partial<Sitter>)[]} seats
 */
export function sitters(seats) {
  // Someone who holds several seats is named once.
  const people = seats
    .filter(({ name, deleted, person }, seat) => (name || deleted) && (person ?? seat) === seat)
    .map(markedName);
  const bots = seats.flatMap(({ name, deleted, bot }) => (bot && !name && !deleted ? levelName(bot) : []));
  const levels = [...new Set(bots)].join("·");
  return [...people, ...(bots.length ? [t("lobby.bots", { count: bots.length, levels })] : [])].join(", ");
}

/**
 * One seat's score beside that of its best rival, as in "320 : 185". Empty until there is a score.
 * @param {Pick<Listing, "scores" | "sides" | "kind">} table
 * @param {number} seat
 */
export function scoreLine({ scores, sides, kind }, seat) {
  // On a set of deals the table's own score is not what counts.
  if (!scores?.length || isDealt(kind)) return "";
  const rivals = scores.filter((_, other) => sides[other] !== sides[seat]);
  return [scores[seat], ...(rivals.length ? [Math.max(...rivals)] : [])]
    .map((one) => number(one))
    .join(" : ");
}

/**
 * What sets a table apart from a plain game, if anything.
 * @param {{kind: string, rated: boolean}} table
 */
export function kindName({ kind, rated }) {
  if (rated) return t("table.rated");
  return kind === "game" ? "" : t(`table.kind.${kind}`);
}
