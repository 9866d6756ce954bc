/** A game's totals, its result and its history, which the pad and a shared link both show. */

import { h, stylesheets } from "../../../web/core/dom.js";
import { number, t } from "../../../web/core/i18n.js";
import { iconButton } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { sideLook, sideName, sidesInOrder } from "../seating.js";
import { entry, historyTable } from "../sheets.js";
import { endingOf, setsLeft, verdict } from "../words.js";
import { sceneOf } from "./game.js";

/** @import { Correction, PadGame } from "./game.js" */

stylesheets(import.meta.url, "scorepad.css");

/** @param {PadGame} game */
export function totalsOf(game) {
  const scene = sceneOf(game);
  const { scores, bags, sets_left, winner } = scene.view;
  return sidesInOrder(scene).map((side) => {
    const [name, score] = [sideName(scene, side), number(scores[side])];
    const notes = [t("spades.sheet.bags_held", { count: bags[side] }), setsLeft(sets_left[side])].filter(
      Boolean,
    );
    return h(
      "div",
      {
        class: [sideLook(scene, side), side === winner && "won"],
        role: "img",
        "aria-label": `${name} ${score}, ${notes.join(", ")}`,
      },
      h("span", { class: "clip" }, name),
      h("b", {}, score),
      h("small", {}, notes.join(" · ")),
    );
  });
}

/**
 * @param {PadGame} game that is over
 * @param {import("../../../web/core/dom.js").Child} [actions]
 */
export function ending(game, actions) {
  const scene = sceneOf(game);
  return h(
    "section",
    { class: "pad-ending panel stack tight" },
    h("h2", { tabindex: -1 }, icon("trophy"), " ", verdict(scene)),
    h("p", { class: "muted" }, endingOf(scene)),
    actions && h("div", { class: "row centred" }, actions),
  );
}

/**
 * @param {PadGame} game
 * @param {number} hands
 * @returns {[Correction, readonly number[]][]} those that follow so many hands, each with the totals after it
 */
export function correctionsAfter({ corrections, scored }, hands) {
  return corrections.flatMap((correction, place) => {
    const totals = scored.corrected?.[place];
    return correction.after === hands && totals ? [[correction, totals]] : [];
  });
}

/**
 * @param {PadGame} game
 * @param {(index: number) => unknown} [openHand]
 * @param {(correction: Correction) => unknown} [openCorrection]
 */
export function historyOf(game, openHand, openCorrection) {
  const lines = (/** @type {number} */ hands) =>
    correctionsAfter(game, hands).map(([correction, totals]) => ({
      head: openCorrection
        ? iconButton("pencil", t("scorepad.correction.change"), () => openCorrection(correction), {
            class: "small",
          })
        : h("span", { role: "img", "aria-label": t("scorepad.correction") }, icon("pencil")),
      points: totals.map(
        (_, side) => side === correction.side && entry(correction.points, String(correction.note)),
      ),
      totals,
    }));
  return historyTable(sceneOf(game), openHand, lines);
}
