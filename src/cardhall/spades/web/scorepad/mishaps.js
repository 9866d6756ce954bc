/** What a real table has to deal with: a renege, and points given or taken for anything else. */

import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { button, choice, field, form, submitButton } from "../../../web/ui/controls.js";
import { openDialog } from "../../../web/ui/dialog.js";
import { smallPrint } from "../../../web/ui/layout.js";
import { options } from "../presets.js";
import { sideName, sidesOf } from "../seating.js";
import { sceneOf } from "./game.js";

/** @import { Scoreboard } from "../types.js" */
/** @import { Correction, PadGame } from "./game.js" */
/** @import { Scorepad } from "./pad.js" */

const RENEGES = [0, 1, 2, 3].map((value) => ({ value, label: value }));
const NOTE_LENGTH = 60;

/**
 * @param {Scoreboard} scene
 * @param {import("./entry.js").Entry} entry
 * @param {(reneges: number[]) => void} changed
 */
export function renegeDialog(scene, entry, changed) {
  const { renege_tricks: count, renege_gives_tricks: given } = scene.rules;
  let reneges = entry.reneges ?? sidesOf(scene.rules).map(() => 0);
  const counts = reneges.map((own, side) =>
    choice(sideName(scene, side), RENEGES, own, (chosen) => changed((reneges = reneges.with(side, chosen)))),
  );
  const cost = smallPrint(
    t(given ? "scorepad.renege.given" : "scorepad.renege.cost", { count }),
    " ",
    t("scorepad.renege.real"),
  );
  const actions = button(t("scorepad.done"), () => dialog.close(), { class: "primary" });
  const dialog = openDialog(t("spades.sheet.reneges"), h("div", { class: "stack" }, counts, cost), {
    actions,
  });
}

/**
 * @param {Scorepad} pad
 * @param {Correction} [old] to change or remove. A new one follows the last hand
 */
export function correctionDialog(pad, old) {
  const game = /** @type {PadGame} */ (pad.game);
  const scene = sceneOf(game);
  let [side, sign] = [old?.side ?? 0, Math.sign(old?.points ?? -1)];
  // A phone's number keys have no minus sign.
  const limits = { min: 1, max: options.target.most, required: true, inputmode: "numeric" };
  const points = h("input", {
    type: "number",
    name: "points",
    value: old && Math.abs(old.points),
    ...limits,
  });
  const note = h("input", { name: "note", value: old?.note, maxlength: NOTE_LENGTH, autocomplete: "off" });

  /** @param {Correction[]} instead */
  function replace(instead) {
    const place = old ? game.corrections.indexOf(old) : game.corrections.length;
    dialog.close();
    if (pad.game === game) pad.change({ corrections: game.corrections.toSpliced(place, 1, ...instead) });
  }

  const after = old?.after ?? game.hands.length;
  const sides = sidesOf(game.rules).map((_, value) => ({ value, label: sideName(scene, value) }));
  const signs = [-1, 1].map((value) => ({ value, label: t(value < 0 ? "scorepad.take" : "scorepad.give") }));
  const content = form(
    () => replace([{ after, side, points: sign * points.valueAsNumber, note: note.value.trim() }]),
    choice(t("scorepad.whose"), sides, side, (chosen) => (side = chosen)),
    choice(t("scorepad.which_way"), signs, sign, (chosen) => (sign = chosen)),
    field(t("scorepad.points"), points),
    field(t("scorepad.note"), note, t("scorepad.note.hint")),
    h(
      "div",
      { class: "row spread" },
      old && button(t("scorepad.correction.remove"), () => replace([]), { class: "quiet" }),
      submitButton(t("scorepad.correction.save")),
    ),
  );
  const dialog = openDialog(t("scorepad.correction"), content);
}
