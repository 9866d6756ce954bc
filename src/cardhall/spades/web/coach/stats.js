/** How the player bids and plays, in all and from game to game. */

import { api } from "../../../web/core/api.js";
import { h, render } from "../../../web/core/dom.js";
import { date, number, percent, t } from "../../../web/core/i18n.js";
import { ensurePlayer } from "../../../web/core/session.js";
import { lineChart } from "../../../web/ui/chart.js";
import { button, buttonLink, dataTable } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { emptyPanel, section, smallPrint } from "../../../web/ui/layout.js";
import { analyse } from "./analysis.js";
import { coachPage } from "./pages.js";

/** @import { Rates, Statistics } from "../../coach/study/wire.py" */

/**
 * @typedef {object} Measure
 * @property {(rates: Rates) => number | null} of
 * @property {(value: number) => string} text
 * @property {(rates: Rates) => string} [note]
 */

const tenths = (/** @type {number} */ value) => number(value, 1);
const share = (/** @type {number | null} */ part, /** @type {number | null} */ whole) =>
  whole ? (part ?? 0) / whole : null;

/** @type {Record<string, Measure>} */
const MEASURES = {
  accuracy: { of: (rates) => rates.accuracy, text: percent },
  bid_accuracy: { of: (rates) => rates.bid_accuracy, text: percent },
  tricks_off: { of: (rates) => rates.tricks_off, text: (value) => number(value, 2) },
  set_rate: { of: (rates) => rates.set_rate, text: percent },
  bags_per_hand: { of: (rates) => rates.bags_per_hand, text: (value) => number(value, 2) },
  nils_made: {
    of: (rates) => share(rates.nils_made, rates.nils_bid),
    text: percent,
    note: (rates) => `${rates.nils_made} / ${rates.nils_bid}`,
  },
  nils_broken: {
    of: (rates) => share(rates.nils_broken, rates.nils_faced),
    text: percent,
    note: (rates) => `${rates.nils_broken} / ${rates.nils_faced}`,
  },
  lost_in_bidding: { of: (rates) => rates.lost_in_bidding, text: tenths },
  lost_in_play: { of: (rates) => rates.lost_in_play, text: tenths },
};

const REVIEWED_AT_ONCE = 10;

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  await ensurePlayer();
  let statistics = await load(signal);
  if (statistics.games.length === 0) return coachPage("stats", nothingYet());

  let chosen = statistics.total.accuracy === null ? "bid_accuracy" : "accuracy";
  /** How far the review of the rest has come, while it runs. */
  let progress = "";
  const body = h("div", { class: "coach-stats" });
  const trend = h("section", { class: "panel stack" });
  const unreviewed = () => statistics.games.filter(({ reviewed }) => !reviewed);

  /** @param {string} name */
  function choose(name) {
    chosen = name;
    draw();
    trend.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    const { total, games } = statistics;
    const count = unreviewed().length;
    const belowZero = games.some(
      ({ rates }) => Math.min(rates.lost_in_bidding ?? 0, rates.lost_in_play ?? 0) < 0,
    );
    render(trend, () => trendOf(statistics, chosen));
    return render(body, () => [
      h(
        "p",
        { class: "muted" },
        t("coach.stats.basis", { count: games.length, hands: number(total.hands ?? 0) }),
      ),
      h("div", { class: "coach-tiles" }, Object.keys(MEASURES).map(tile)),
      belowZero && smallPrint(t("report.below_zero")),
      count > 0 &&
        h(
          "div",
          { class: "panel row spread" },
          h("p", { role: "status", class: "muted" }, progress || t("coach.stats.unreviewed", { count })),
          button([icon("chart"), t("coach.stats.review")], reviewRest, { class: "small" }),
        ),
      trend,
      cardsPanel(statistics),
    ]);
  }

  /** @param {string} name */
  function tile(name) {
    const note = MEASURES[name].note?.(statistics.total);
    const label = [
      h("small", {}, t(`coach.stat.${name}`)),
      h("span", {}, h("b", {}, figure(name, statistics.total)), note && h("small", {}, " ", note)),
    ];
    return button(label, () => choose(name), {
      class: "coach-tile",
      "data-measure": name,
      "aria-pressed": name === chosen,
    });
  }

  async function reviewRest() {
    const games = unreviewed().slice(-REVIEWED_AT_ONCE).reverse();
    for (const [index, { id, rates }] of games.entries()) {
      const all = rates.hands ?? 0;
      const onProgress = (/** @type {import("../../coach/study/wire.py").Review} */ { pending }) => {
        progress = t("coach.stats.reviewing", {
          game: index + 1,
          games: games.length,
          done: all - pending.length,
          all,
        });
        draw();
      };
      await analyse(id, { seat: null, signal, onProgress });
      statistics = await load(signal);
      progress = "";
      draw();
    }
  }

  return coachPage("stats", draw());
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Statistics>}
 */
async function load(signal) {
  const statistics = await api("GET /api/coach/statistics", {}, signal);
  return statistics.pending > 0 ? load(signal) : statistics;
}

/**
 * @param {string} name
 * @param {Rates} rates
 */
function figure(name, rates) {
  const value = MEASURES[name].of(rates);
  return value === null ? "–" : MEASURES[name].text(value);
}

/**
 * @param {Statistics} statistics
 * @param {string} name
 */
function trendOf({ games, trend_games }, name) {
  const { of, text, note } = MEASURES[name];
  const title = t(`coach.stat.${name}`);
  const points = games.flatMap(({ trend }, game) =>
    of(trend) === null ? [] : [/** @type {[number, number]} */ ([game, of(trend)])],
  );
  const values = points.map(([, value]) => value);
  const chart = () =>
    lineChart({
      points,
      label: t("coach.stats.chart", { title, first: text(values[0]), last: text(values[values.length - 1]) }),
      low: Math.min(0, ...values),
      high:
        text === percent
          ? Math.max(Math.ceil(5 * Math.max(...values)) / 5, 0.2)
          : Math.max(Math.ceil(Math.max(...values)), 1),
      yText: (value) => text(value),
      xText: (game) => date(games[game].at),
    });
  const rows = games
    .toReversed()
    .map(({ id, at, rates }) => [
      h("a", { href: `/coach/review/${id}` }, date(at)),
      rates.hands,
      note?.(rates) ?? figure(name, rates),
    ]);
  return [
    h("div", {}, h("h2", {}, title), h("p", { class: "muted" }, t(`coach.stat.${name}.about`))),
    points.length > 1 && chart(),
    smallPrint(t(points.length > 1 ? "coach.stats.trend" : "coach.stats.no_trend", { count: trend_games })),
    h(
      "details",
      {},
      h("summary", {}, t("coach.stats.by_game")),
      dataTable(title, [t("coach.stats.game"), t("coach.stats.hands"), title], rows),
    ),
  ];
}

/** @param {Statistics} statistics */
function cardsPanel({ cards }) {
  const rows = cards.map(({ kind, own, fair, least, most }) => [
    t(`coach.cards.${kind}`),
    h("b", {}, number(own, 2)),
    [number(fair, 2), " ", h("small", { class: "muted" }, `(${number(least, 2)}–${number(most, 2)})`)],
  ]);
  const isUsual = cards.every(({ own, least, most }) => least <= own && own <= most);
  const headings = ["kind", "own", "fair"].map((name) => t(`coach.cards.${name}`));
  return section(
    t("coach.cards"),
    dataTable(t("coach.cards"), headings, rows),
    smallPrint(t(isUsual ? "coach.cards.usual" : "coach.cards.unusual")),
  );
}

function nothingYet() {
  const play = buttonLink(t("coach.games.play"), "/spades/new", { class: "primary" });
  return emptyPanel("chart", t("coach.stats.none"), t("coach.stats.none.about"), play);
}
