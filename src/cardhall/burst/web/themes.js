/** The pictures that a ruleset's theme puts on the table. `plain` has none. */

import { suitSign } from "../../web/cards/card.js";
import { h, svg } from "../../web/core/dom.js";

/** @import { Rules } from "../hosting/wire.py" */

const SUITS = { spade: "S", heart: "H", diamond: "D", club: "C" };
const BALLOON =
  "M12 1C17 1 20 5 20 9.5 20 15 15.5 19.5 12 20L13.5 23H10.5L12 20C8.5 19.5 4 15 4 9.5 4 5 7 1 12 1Z";

const balloon = () =>
  svg("svg", { class: "suit-sign", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: BALLOON }));

/**
 * As on the printed sheet, a track that is named for a suit has that one.
 * @param {Rules} rules
 * @param {number} index
 */
export function trackSign({ theme, tracks }, index) {
  if (theme !== "cards") return theme === "balloons" && balloon();
  const { id, name = id } = tracks[index];
  const english = (typeof name === "string" ? name : (name.en ?? "")).toLowerCase();
  return suitSign(Object.entries(SUITS).find(([word]) => english.includes(word))?.[1] ?? "SHDC"[index % 4]);
}

/**
 * Beside the total. A balloon swells with it.
 * @param {Rules} rules
 * @param {number} filled the share of the limit
 */
export function totalSign({ theme }, filled) {
  const sign = theme === "cards" ? suitSign("S") : theme === "balloons" && balloon();
  return sign && h("span", { class: `burst-total-sign ${theme}`, vars: { filled } }, sign);
}
