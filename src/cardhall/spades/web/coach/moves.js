/** A hand's moves as a score: a column for each seat, and a row for the bids, the passes and each trick. */

import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { tableRow } from "../../../web/ui/controls.js";
import { seatsOf, sideOfSeat } from "../seating.js";
import { leadSign } from "./words.js";

/** @import { Made } from "../../coach/analysis/wire.py" */

/**
 * @param {(Made & {content: Node})[]} moves in the order made
 * @param {Pick<import("../types.js").Scene, "rules" | "players">} table
 * @param {number} first the seat of the first column
 */
export function movesTable(moves, { rules, players }, first) {
  const seats = seatsOf(rules).map((step) => (first + step) % rules.players);
  const look = (/** @type {number} */ seat) =>
    sideOfSeat(rules, seat) === sideOfSeat(rules, first) ? "us" : "them";
  const heading = (/** @type {Made} */ { ask, trick }) =>
    ask === "play" ? String(trick) : t(`coach.row.${ask}`);
  const rows = [...new Set(moves.map(heading))].map((name) => {
    const row = moves.filter((move) => heading(move) === name);
    const leader = row[0].ask === "play" && row[0].seat;
    const cells = seats.map((seat) => [
      seat === leader && leadSign(),
      row.find((move) => move.seat === seat)?.content,
    ]);
    return tableRow([name, ...cells]);
  });
  const head = h(
    "tr",
    {},
    h("td"),
    seats.map((seat) => h("th", { scope: "col", class: ["clip", look(seat)] }, players[seat].name)),
  );
  return h(
    "table",
    { class: "coach-moves" },
    h("caption", { class: "sr-only" }, t("coach.moves")),
    h("thead", {}, head),
    h("tbody", {}, rows),
  );
}
