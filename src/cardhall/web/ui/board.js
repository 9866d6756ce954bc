/** Tables of ranked players. */

import { h, stylesheets } from "../core/dom.js";
import { features } from "../core/features.js";
import { avatar, markedName } from "./avatar.js";
import { dataTable } from "./controls.js";
import { tabs } from "./layout.js";

stylesheets(import.meta.url, "board.css");

/** @type {typeof dataTable} */
export function boardTable(caption, headings, rows) {
  return dataTable(caption, headings, rows, "board");
}

/**
 * The first cell of a row. An account's name leads to its profile.
 * @param {{rank: number | null, name: string | null, guest?: boolean, you?: boolean}} standing
 */
export function rankedPlayer({ rank, name, guest = false, you = false }) {
  const href = name !== null && !guest ? profilePath(name) : null;
  const shown = markedName({ name, guest });
  return h(
    href ? "a" : "span",
    { class: "board-player nameplate", href, "aria-current": you ? "true" : null },
    h("span", { class: "board-rank", "data-rank": rank }, rank ?? "–"),
    avatar(name ?? shown),
    h("span", { class: "clip" }, shown),
  );
}

/**
 * Links between all the leaderboards.
 * @param {string} here
 */
export function boardTabs(here) {
  const boards = features.flatMap((feature) => feature.boards?.() ?? []);
  return tabs(boards, here);
}

/** @param {string} name of an account */
export function profilePath(name) {
  return `/profile?${new URLSearchParams({ name })}`;
}
