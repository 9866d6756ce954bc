/** The suit signs, and their places on a card of 100 by 140. */

import { svg } from "../core/dom.js";

/** Each fills a square from -50 to 50. */
export const SUIT_SHAPES = /** @type {Record<string, string>} */ ({
  S: "M0-50C9-32 45-14 45 11 45 35 15 41 4 22 5 36 9 44 18 50H-18C-9 44-5 36-4 22-15 41-45 35-45 11-45-14-9-32 0-50Z",
  H: "M0 49C-9 30-47 7-47-21-47-52-8-56 0-25 8-56 47-52 47-21 47 7 9 30 0 49Z",
  D: "M0-52Q17-23 41 0 17 23 0 52-17 23-41 0-17-23 0-52Z",
  C: "M-11-8A22.5 22.5 0 1 1 11-8 22.5 22.5 0 1 1 4 20C5 35 9 44 18 50H-18C-9 44-5 35-4 20A22.5 22.5 0 1 1-11-8Z",
});

/** Rows down the two sides, then rows down the middle, from 0 at the top to 1 at the bottom. */
const LAYOUTS = /** @type {Record<string, [number[], number[]]>} */ ({
  2: [[], [0, 1]],
  3: [[], [0, 0.5, 1]],
  4: [[0, 1], []],
  5: [[0, 1], [0.5]],
  6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]],
  8: [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  9: [[0, 1 / 3, 2 / 3, 1], [0.5]],
  T: [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
});

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} [look]
 */
export function pip(suit, x, y, size, look = "pip") {
  const transform = `translate(${x} ${y}) scale(${size / 100}) rotate(${y > 71 ? 180 : 0})`;
  return svg("path", { class: look, d: SUIT_SHAPES[suit], transform });
}

/**
 * @param {string} rank an ace, or two to ten
 * @param {string} suit
 */
export function pipsOf(rank, suit) {
  if (rank === "A") return suit === "S" ? aceOfSpades() : [pip(suit, 50, 70, 46)];
  const [sides, middle] = LAYOUTS[rank];
  const size = sides.length > 3 ? 17.5 : sides.length ? 19 : 23;
  const at = (/** @type {number} */ x) => (/** @type {number} */ row) => pip(suit, x, 25 + row * 90, size);
  return [...sides.map(at(36)), ...sides.map(at(64)), ...middle.map(at(50))];
}

function aceOfSpades() {
  const scroll = "M50 101C42 109 34 100 27 105M50 101C58 109 66 100 73 105M50 29V34M42 32L44 36M58 32L56 36";
  return [
    pip("S", 50, 68, 58),
    svg("path", {
      class: "inlay",
      d: "M50 48C55 56 71 64 71 74 71 83 55 85 50 75 45 85 29 83 29 74 29 64 45 56 50 48Z",
    }),
    pip("D", 50, 65, 13, "gold"),
    svg("path", { class: "flourish", d: scroll }),
  ];
}
