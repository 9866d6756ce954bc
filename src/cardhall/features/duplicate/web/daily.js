/** A game's daily deal: today's, or with `?date=` a past day's. */

import { api, Refusal } from "../../../web/core/api.js";
import { h, render } from "../../../web/core/dom.js";
import { gameName } from "../../../web/core/games.js";
import { day, number, t, timeLeft } from "../../../web/core/i18n.js";
import { redraw } from "../../../web/core/router.js";
import { hall, loadHall, player } from "../../../web/core/session.js";
import { boardTable, rankedPlayer } from "../../../web/ui/board.js";
import { buttonLink } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { section, smallPrint, tabs, twoColumns } from "../../../web/ui/layout.js";
import { SetFeed, STANDINGS_SHOWN } from "./feed.js";
import { setPanels } from "./panels.js";
import { dailyGames, playDaily } from "./start.js";

/** @import { Days, Week } from "../routes/daily.py" */
/** @import { DealSet } from "../rules/comparison.py" */

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params, query, signal }) {
  await loadHall();
  const game = params.game ?? dailyGames()[0];
  if (!dailyGames().includes(game)) throw new Refusal("no_page", t("ui.no_page"), 404);
  const days = await api("GET /api/daily/{game}/days", { game }, signal);
  const isAccount = player !== null && !player.guest;
  const date = query.get("date") ?? (isAccount ? days.today : days.guest_day);
  const feed = new SetFeed(() => api("GET /api/daily/{game}", { game, date, top: STANDINGS_SHOWN }, signal));
  const [set, week] = await Promise.all([
    feed.load(),
    api("GET /api/daily/{game}/week", { game, date }, signal),
  ]);
  // With no date, the server gives the day that it is when the button is pressed.
  const play = isAccount || date <= days.guest_day ? () => playDaily(game, query.get("date")) : null;
  const panels = setPanels(feed, signal, terms, play);
  const when = h("p", { class: "muted" });
  feed.watch(({ open, closes_at, now }) => {
    if (set.open && !open && !query.has("date")) return void redraw();
    const words = open && closes_at ? t("daily.next", { time: timeLeft(closes_at - now) }) : t("daily.past");
    render(when, () => `${day(date)} · ${words}`);
  });
  const title = t(date === hall.today ? "daily.title" : "daily.title.past");
  const content = h(
    "div",
    { class: "page" },
    h("div", { class: "stack tight" }, h("h1", {}, title), when),
    tabs(
      dailyGames().map((name) => [`/daily/${name}`, gameName(name)]),
      `/daily/${game}`,
    ),
    twoColumns(
      [!isAccount && forAccounts(game), panels.own, panels.parts, panels.standings],
      [panels.friends, weekPanel(week), daysPanel(game, days, date), challengeDoor(game)],
    ),
  );
  return { title: `${title} · ${gameName(game)}`, content };
}

/** @param {string} game */
function forAccounts(game) {
  const signUp = buttonLink(t("daily.sign_up"), `/account?register&next=/daily/${game}`);
  return h("section", { class: "panel stack" }, h("p", {}, t("daily.for_accounts")), signUp);
}

/** @param {DealSet} set */
function terms({ game, parts, open }) {
  return [
    h("p", {}, t(`game.${game}.daily`, { count: parts })),
    smallPrint(
      t(`game.${game}.scoring`),
      " ",
      t(open ? "daily.terms" : "daily.terms.past", { minutes: hall.daily_grace_s / 60 }),
    ),
  ];
}

/** @param {Week} week */
function weekPanel({ start, end, standings }) {
  const rows = standings.map((row) => [rankedPlayer(row), number(row.days), h("b", {}, number(row.points))]);
  const headings = [t("board.player"), t("daily.week.days"), t("daily.week.points")];
  return section(
    t("daily.week"),
    smallPrint(`${day(start)} – ${day(end)}. `, t("daily.week.hint")),
    rows.length
      ? boardTable(t("daily.week"), headings, rows)
      : h("p", { class: "muted" }, t("daily.week.none")),
  );
}

/**
 * @param {string} game
 * @param {Days} days
 * @param {string} shown
 */
function daysPanel(game, { streak, best_streak, days }, shown) {
  const cells = days.map(({ date, state, score, ranked }) => {
    const link = {
      class: [state, ranked && "ranked"],
      href: `/daily/${game}?date=${date}`,
      "aria-current": date === shown ? "date" : null,
    };
    const result = state === "finished" ? number(score ?? 0) : t(`deals.state.${state}`);
    return h("li", {}, h("a", link, h("small", {}, day(date, "short")), h("b", {}, result)));
  });
  return section(
    t("daily.days"),
    smallPrint(best_streak > 0 && t("daily.streaks", { streak, best_streak }), " ", t("daily.days.hint")),
    h("ul", { class: "deals-days plain" }, cells),
  );
}

/** @param {string} game */
function challengeDoor(game) {
  return buttonLink([icon("flag"), t("daily.challenge")], `/challenges/new/${game}`);
}
