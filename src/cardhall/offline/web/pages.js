/** Leaves the offline site only the pages that need no server, and shows no link to any other. */

import { transport } from "../../web/core/api.js";
import { links } from "../../web/core/dom.js";
import { games } from "../../web/core/games.js";

const NOWHERE = "#needs-a-hall";

const gamePages = () => [...games.values()].flatMap((game) => game.onDevice ?? []);
const pages = () => ["/", "/t/:id", ...gamePages()];

/**
 * @param {string} path
 * @param {string[]} patterns
 */
function isAmong(path, patterns) {
  return patterns.some((pattern) => RegExp(`^${pattern.replace(/:\w+/g, "[\\w-]+")}([?#]|$)`).test(path));
}

links.to = (path) => {
  if (!path.startsWith("/") || path.startsWith("/api/")) return path;
  return isAmong(path, pages()) ? `#${path}` : NOWHERE;
};

transport.pages = (all) => {
  const hidden = new CSSStyleSheet();
  hidden.replaceSync(`a[href="${NOWHERE}"] { display: none !important; }`);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, hidden];
  // Someone who lost the hall goes on with the page that they were on, if it is one of these.
  const from = new URLSearchParams(location.search).get("from");
  if (from)
    history.replaceState(null, "", location.pathname + (isAmong(from, gamePages()) ? `#${from}` : ""));
  return Object.fromEntries(pages().map((path) => [path, all[path]]));
};
