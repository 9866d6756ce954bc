/** The list of a browser's other games. */

import { h } from "../../../web/core/dom.js";
import { dateAndTime, number, t } from "../../../web/core/i18n.js";
import { button, iconButton } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { dotted, iconSign, listingRow, section, smallPrint } from "../../../web/ui/layout.js";
import { sideName } from "../seating.js";
import { verdict } from "../words.js";
import { sceneOf } from "./game.js";

/**
 * @param {import("./pad.js").Scorepad} pad
 * @param {import("./game.js").PadGame[]} games
 */
export function shelf(pad, games) {
  /** @param {(typeof games)[number]} game */
  function row(game) {
    const scene = sceneOf(game);
    const name = scene.view.scores
      .map((score, side) => `${sideName(scene, side)} ${number(score)}`)
      .join(", ");
    const over = scene.view.winner !== null;
    const state = over ? verdict(scene) : t("spades.hand", { number: game.hands.length + 1 });
    const discard = async () =>
      (await confirmed(t("scorepad.delete.ask"), name, t("scorepad.delete"))) && pad.discard(game);
    return listingRow(
      iconSign(over ? "trophy" : "sheet"),
      [h("b", {}, name), smallPrint(dotted([state, game.started > 0 && dateAndTime(game.started / 1000)]))],
      [
        button(t("scorepad.open"), () => pad.open(game), { class: "small", "aria-description": name }),
        iconButton("close", t("scorepad.delete"), discard, { "aria-description": name }),
      ],
    );
  }

  return games.length > 0 && section(t("scorepad.shelf"), h("ul", { class: "listing" }, games.map(row)));
}
