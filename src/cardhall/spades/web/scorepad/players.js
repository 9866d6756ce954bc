/** The scorepad's first step: who is playing, and under which rules. */

import { h, render } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { hall } from "../../../web/core/session.js";
import { button, field, form, submitButton } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { presets } from "../presets.js";
import { rulesForm } from "../rules-form.js";
import { seatsOf, sideOfSeat } from "../seating.js";

/** @import { Scorepad } from "./pad.js" */

/**
 * Hands that are already written down are kept, unless the number of players changes.
 * @param {Scorepad} pad
 * @param {() => void} done
 */
export function playersForm(pad, done) {
  let rules = pad.game?.rules ?? presets.standard;
  const inputs = seatsOf(presets.standard).map((seat) =>
    h("input", {
      value: pad.game?.names[seat],
      placeholder: t("scorepad.player", { number: seat + 1 }),
      maxlength: hall.name_length,
      autocomplete: "off",
    }),
  );
  const names = h("fieldset", { class: "pad-names" });

  function show() {
    const key = rules.partners ? "scorepad.player.of_team" : "scorepad.player";
    const named = (/** @type {number} */ seat) =>
      field(t(key, { number: seat + 1, team: sideOfSeat(rules, seat) + 1 }), inputs[seat]);
    render(names, () => [h("legend", {}, t("scorepad.names")), seatsOf(rules).map(named)]);
  }

  async function submit() {
    const { game } = pad;
    const kept = game?.rules.players === rules.players ? game.hands : undefined;
    if (!kept && game?.hands.length && !(await agreesToClear())) return;
    pad.begin(
      seatsOf(rules).map((seat) => inputs[seat].value.trim() || inputs[seat].placeholder),
      rules,
      kept,
    );
    done();
  }

  show();
  return form(
    submit,
    h("section", { class: "panel" }, names),
    rulesForm(rules, (chosen) => {
      rules = chosen;
      show();
    }),
    h(
      "div",
      { class: "sp-start" },
      pad.game && button(t("ui.cancel"), done),
      submitButton(t(pad.game ? "scorepad.apply" : "scorepad.begin"), "primary big"),
    ),
  );
}

export function agreesToClear() {
  return confirmed(t("scorepad.clear.ask"), t("scorepad.clear.means"), t("scorepad.clear"));
}
