/** The paperwork: a hand's score sheet, the game's history, and a look at the last trick. */

import { h, stylesheets } from "../../web/core/dom.js";
import { number, signed, t } from "../../web/core/i18n.js";
import { button, buttonLink, tableRow } from "../../web/ui/controls.js";
import { openDialog } from "../../web/ui/dialog.js";
import { icon } from "../../web/ui/icons.js";
import { dotted, toneOf } from "../../web/ui/layout.js";
import { sideLook, sideName, sidesInOrder, sidesOf } from "./seating.js";
import { TrickPile } from "./trick.js";
import { about, bidName, setsLeft } from "./words.js";

/** @import { Child } from "../../web/core/dom.js" */
/** @import { Scene, Scoreboard } from "./types.js" */

stylesheets(import.meta.url, "sheets.css", "sides.css");

/**
 * @param {number} points
 * @param {Child} [note]
 */
export function entry(points, note) {
  const figure = h("b", { class: toneOf(points) }, signed(points));
  return h("div", { class: "sp-entry" }, figure, note && h("small", {}, note));
}

/** @param {Scoreboard} scene */
function sideHeadings(scene, props = {}) {
  return sidesInOrder(scene).map((side) =>
    h("th", { scope: "col", class: sideLook(scene, side), ...props }, sideName(scene, side)),
  );
}

/**
 * One hand's score, line by line.
 * @param {Scoreboard} scene
 * @param {number} index among the view's sheets
 */
export function handSheet(scene, index) {
  const { rules, players } = scene;
  // A scorepad stored by 0.2.0 lacks the last two, until it is scored again.
  const { bids, blind, taken, sides, scores, bags, sets_left = [], reneges = [] } = scene.view.sheets[index];
  const unbid = bids.every((bid) => bid === null);

  /**
   * A row, unless it has nothing to say of any side.
   * @param {string} key
   * @param {(lines: import("../screen.py").SideLines, side: number) => Child} cell
   */
  function row(key, cell) {
    const cells = sidesInOrder(scene).map((side) => cell(sides[side], side));
    return cells.flat().some(Boolean) && tableRow([t(`spades.sheet.${key}`), ...cells], { "data-line": key });
  }

  const player = (/** @type {number} */ seat) =>
    h(
      "div",
      { class: "sp-took" },
      taken.length > sides.length && h("span", { class: "clip" }, players[seat].name),
      h("b", {}, taken[seat], bids[seat] !== null && `/${bidName(bids[seat], false, rules)}`),
    );
  const nil = (/** @type {import("../screen.py").NilLine} */ { seat, points }) =>
    entry(
      points,
      t(taken[seat] ? "spades.sheet.nil_failed" : "spades.sheet.nil_made", { nil: bidName(0, blind[seat]) }),
    );
  const rows = [
    row(unbid ? "tricks_only" : "tricks", (_, side) =>
      sidesOf(rules)
        [side].filter((seat) => seat < taken.length)
        .map(player),
    ),
    row("reneges", (_, side) => reneges[side] > 0 && h("b", {}, reneges[side])),
    row("contract", ({ contract, tricks, contract_points, blind, boston }) => {
      if (boston) return entry(contract_points, t("spades.sheet.boston"));
      const outcome = `spades.sheet.${tricks < contract ? "set" : "made"}${blind ? ".blind" : ""}`;
      return !unbid && contract > 0 && entry(contract_points, t(outcome, { tricks, contract }));
    }),
    row("unbid", ({ contract_points, boston }) => unbid && !boston && entry(contract_points)),
    row("nil", ({ nils }) => nils.map(nil)),
    row("bags", ({ new_bags, bag_points }) => {
      const count = bag_points !== new_bags && t("spades.sheet.bags_held", { count: new_bags });
      return new_bags > 0 && entry(bag_points, count);
    }),
    row(
      scene.view.duplicate ? "penalty_share" : "penalty",
      ({ penalty_points }) => penalty_points !== 0 && entry(penalty_points),
    ),
    row("hand", ({ points }) => entry(points)),
    row("before", ({ points }, side) => number(scores[side] - points)),
    row("total", (_, side) => [
      h("b", {}, number(scores[side])),
      h("small", {}, t("spades.sheet.bags_held", { count: bags[side] })),
      h("small", {}, setsLeft(sets_left[side])),
    ]),
  ];
  return h(
    "table",
    { class: "sp-sheet", "data-sides": sides.length },
    h("thead", {}, h("tr", {}, h("td"), sideHeadings(scene))),
    h("tbody", {}, rows),
  );
}

/**
 * @param {Scoreboard} scene
 * @param {number} index among the view's sheets
 * @param {Child} [actions]
 * @param {HTMLElement | null} [comparison] what others made of the same cards
 */
export function openSheet(scene, index, actions, comparison) {
  const title = t("spades.hand", { number: scene.view.sheets[index].number });
  const review =
    scene.review && buttonLink([icon("chart"), t("spades.review_hand")], `${scene.review}?hand=${index + 1}`);
  return openDialog(title, [comparison, handSheet(scene, index)], {
    actions: review ? [review, actions] : actions,
  });
}

/**
 * Every finished hand in a line, each of which opens its sheet.
 * @param {Scoreboard} scene
 * @param {(index: number) => unknown} [open]
 * @param {(hands: number) => {head: Child, points: (Child | false)[], totals: readonly number[]}[]} [after] further lines, by side, to follow that many hands
 */
export function historyTable(scene, open = (index) => openSheet(scene, index), after = () => []) {
  const count = sidesOf(scene.rules).length;
  // More than two sides leave no room on a phone for the total beside the points, so it goes above them.
  const stacked = count > 2;
  /** @param {ReturnType<typeof after>[number]} line */
  function row({ head, points, totals }) {
    const cells = sidesInOrder(scene).map((side) => {
      const total = h("div", { class: "sp-running" }, number(totals[side]));
      return stacked ? [h("td", {}, total, points[side])] : [h("td", {}, points[side]), h("td", {}, total)];
    });
    return h("tr", {}, h("th", { scope: "row" }, head), cells);
  }
  const rows = scene.view.sheets.map((sheet, index) => {
    const label = t("spades.hand", { number: sheet.number });
    const head = button(sheet.number, () => open(index), { class: "small", "aria-label": label });
    const points = sheet.sides.map((lines, side) => entry(lines.points, tricksAgainstBids(sheet, side)));
    return [{ head, points, totals: sheet.scores }, ...after(index + 1)].map(row);
  });
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, t("spades.sheet.number")),
    sideHeadings(scene, { colspan: stacked ? 1 : 2 }),
  );
  const props = { class: "sp-sheet sp-hands", "data-sides": count };
  return h("table", props, h("thead", {}, head), h("tbody", {}, after(0).map(row), rows));
}

/**
 * @param {import("./types.js").Sheet} sheet
 * @param {number} side
 */
export function tricksAgainstBids({ bids, sides, reneges }, side) {
  const { contract, tricks, nils, blind } = sides[side];
  if (bids.every((bid) => bid === null)) return t("spades.sheet.took", { count: tricks });
  const notes = [
    `${tricks}/${contract}`,
    nils.length > 0 && t("spades.nil"),
    blind && t("spades.blind.short"),
    reneges?.[side] > 0 && t("spades.renege"),
  ];
  return dotted(notes);
}

/** @param {Scene} scene */
export function openHistory(scene) {
  const content = scene.view.sheets.length
    ? historyTable(scene)
    : h("p", { class: "muted" }, t("spades.history.empty"));
  return openDialog(t("spades.history"), content).closed;
}

/** @param {Scene} scene */
export async function openLastTrick(scene) {
  const trick = scene.view.last_trick;
  if (trick?.winner === undefined) return;
  const pile = new TrickPile();
  pile.draw(scene, trick);
  const content = h(
    "div",
    { class: "sp-recall stack" },
    pile.element,
    h("p", {}, about(scene, trick.winner, "spades.takes")),
  );
  await openDialog(t("spades.last_trick"), content).closed;
}
