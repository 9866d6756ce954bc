/** A deal played again, beside how it went the first time. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { signed, t } from "../../../web/core/i18n.js";
import { smallPrint, toneOf } from "../../../web/ui/layout.js";
import { bottomSeat, sidesInOrder } from "../seating.js";
import { bidName } from "../words.js";
import { dataTable } from "../../../web/ui/controls.js";

/** @import { Scoreboard, Sheet } from "../types.js" */
/** @import { Compared } from "../../coach/analysis/wire.py" */

/**
 * @param {string} id of a practice table
 * @param {AbortSignal} signal
 * @returns {Promise<Compared[]>}
 */
export async function fetchComparison(id, signal) {
  return (await api("GET /api/coach/tables/{table_id}/comparison", { table_id: id }, signal)).hands;
}

/**
 * What the viewer's side scored in a hand, less the best that another side did.
 * @param {Scoreboard} scene
 * @param {Sheet} sheet
 */
export function margin(scene, { sides }) {
  const [own, ...others] = sidesInOrder(scene).map((side) => sides[side].points);
  return own - Math.max(...others);
}

/**
 * @param {Compared[]} hands
 * @param {Scoreboard} scene
 */
export function comparisonTable(hands, scene) {
  if (hands.length === 0) return h("p", { class: "muted" }, t("coach.compare.none"));
  const seat = bottomSeat(scene);
  const result = (/** @type {Sheet} */ sheet) => {
    const bid = sheet.bids[seat];
    const own = t(bid === null ? "coach.compare.unbid" : "coach.compare.own", {
      bid: bidName(bid, sheet.blind[seat], scene.rules),
      taken: sheet.taken[seat],
    });
    const points = sidesInOrder(scene).map((side) => signed(sheet.sides[side].points));
    return [h("b", {}, points.join(" : ")), smallPrint(own)];
  };
  const rows = hands.map(({ number, first, again }) => {
    const gain = margin(scene, again) - margin(scene, first);
    return [number, result(first), result(again), h("b", { class: toneOf(gain) }, signed(gain))];
  });
  const headings = [
    t("spades.sheet.number"),
    t("coach.compare.first"),
    t("coach.compare.again"),
    t("coach.compare.gain"),
  ];
  return h(
    "div",
    { class: "coach-compared stack tight" },
    dataTable(t("coach.compare"), headings, rows),
    smallPrint(t(scene.rules.partners ? "coach.compare.key" : "coach.compare.key.solo")),
  );
}
