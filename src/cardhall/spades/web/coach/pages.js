/** The coach's ordinary pages, under one row of tabs. */

import { h, stylesheets } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";

stylesheets(import.meta.url, "pages.css");

const TABS = {
  games: "/coach",
  lessons: "/coach/lessons",
  puzzles: "/coach/puzzles",
  stats: "/coach/stats",
  import: "/coach/import",
};

/**
 * @param {keyof typeof TABS} name
 * @param {...import("../../../web/core/dom.js").Child} content
 */
export function coachPage(name, ...content) {
  const tabs = Object.entries(TABS).map(([tab, href]) =>
    h("a", { href, "aria-current": tab === name ? "page" : null }, t(`coach.${tab}`)),
  );
  const head = h(
    "div",
    { class: "coach-head" },
    h("h1", {}, t("nav.coach")),
    h("nav", { "aria-label": t("nav.coach") }, tabs),
  );
  return {
    title: `${t(`coach.${name}`)} · ${t("nav.coach")}`,
    content: h("div", { class: "page" }, head, ...content),
  };
}
