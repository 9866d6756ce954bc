/** The end of a game: who won and why, every hand's score, and what to play next. */

import { h } from "../../web/core/dom.js";
import { number, signed, t } from "../../web/core/i18n.js";
import { hall } from "../../web/core/session.js";
import { confetti } from "../../web/ui/confetti.js";
import { button, buttonLink } from "../../web/ui/controls.js";
import { openDialog } from "../../web/ui/dialog.js";
import { icon } from "../../web/ui/icons.js";
import { partnerOf, sideName, sideOfSeat, sidesInOrder } from "./seating.js";
import { historyTable } from "./sheets.js";
import { makeUsual, quickStart, usualTable } from "./usual.js";
import { endingOf, verdict } from "./words.js";

/** @import { Table, TableMessage } from "../../web/table/types.js" */
/** @import { Scene, Sheet } from "./types.js" */

/**
 * @param {Table} table
 * @param {Scene} scene
 */
export function openResult(table, scene) {
  const { id, you, deal_set } = table.latest();
  const { scores, sets_left, winner } = scene.view;
  const won = you.seats.some((seat) => sideOfSeat(scene.rules, seat) === winner);
  const sides = sidesInOrder(scene);
  const merit = (/** @type {number} */ side) => (side === winner ? 2 : Number(sets_left[side] !== 0));
  if (sides.length > 2) sides.sort((one, other) => merit(other) - merit(one) || scores[other] - scores[one]);
  const finals = sides.map((side) =>
    h(
      "div",
      { class: side === winner ? "won" : null },
      h("span", {}, side === winner && icon("trophy"), " ", sideName(scene, side)),
      h("b", {}, number(scores[side])),
    ),
  );
  const review =
    you.seats.length > 0 &&
    buttonLink([icon("chart"), t("spades.review")], `/coach/review/${id}`, { class: "primary" });
  const content = h(
    "div",
    { class: "sp-result columns" },
    h(
      "div",
      { class: "stack" },
      h("div", { class: "sp-finals", "data-sides": sides.length }, finals),
      h("p", { class: "sp-ending muted" }, endingOf(scene), " ", !deal_set && biggestSwing(scene)),
      review,
      won && nextLevel(table.latest(), scene),
      table.ending(),
    ),
    h("div", { class: "stack" }, h("h3", { class: "sr-only" }, t("spades.history")), historyTable(scene)),
  );
  // A set of deals is played against the standings, whoever won at its table.
  const dialog = openDialog(deal_set ? t("ui.finished") : verdict(scene), content, { look: "wide" });
  if (won) confetti(dialog.element);
}

/**
 * For someone who has beaten the bots alone: the same game against the next level up, which becomes their usual.
 * @param {TableMessage} message
 * @param {Scene} scene
 */
function nextLevel({ seats, kind }, { view, rules }) {
  const { levels } = hall.games.spades;
  const seat = view.seat ?? 0;
  if (kind !== "game" || seats.some(({ bot, left }, other) => other !== seat && (!bot || left))) return null;
  const beside = partnerOf(rules, seat);
  const beaten = seats.filter((_, other) => other !== seat && other !== beside);
  const level = levels[Math.min(...beaten.map(({ bot }) => levels.indexOf(bot ?? ""))) + 1];
  if (!level) return null;
  const partner = (beside !== null && seats[beside].bot) || usualTable().partner;
  const start = async () => {
    await quickStart({ level, partner, rules });
    makeUsual({ level });
  };
  return button([icon("star"), t("spades.next_level", { level: t(`level.${level}`) })], start);
}

/**
 * The hand in which the winners gained most on their nearest rivals, and what stood out in it.
 * @param {Scene} scene
 */
function biggestSwing(scene) {
  const { sheets, scores, winner } = scene.view;
  if (winner === null || sheets.length < 2) return null;
  const [rival] = [...scores.keys()].filter((side) => side !== winner).sort((a, b) => scores[b] - scores[a]);
  const gain = (/** @type {Sheet} */ { sides }) => sides[winner].points - sides[rival].points;
  const sheet = sheets.reduce((most, other) => (gain(other) > gain(most) ? other : most));
  if (gain(sheet) <= 0) return null;
  const [won, lost] = [sheet.sides[winner], sheet.sides[rival]];
  const nils = (/** @type {typeof won} */ side) => side.nils.reduce((sum, { points }) => sum + points, 0);
  const worth = {
    set: lost.tricks < lost.contract ? -2 * lost.contract_points : 0,
    nil_failed: -nils(lost),
    nil_made: nils(won),
    penalty: -lost.penalty_points,
  };
  const [cause, most] = Object.entries(worth).reduce((a, b) => (b[1] > a[1] ? b : a));
  const points = [winner, rival].map(
    (side) => `${sideName(scene, side)} ${signed(sheet.sides[side].points)}`,
  );
  return t(most > 0 ? `spades.swing.${cause}` : "spades.swing", {
    number: sheet.number,
    points: points.join(", "),
  });
}
