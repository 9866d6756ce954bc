/** The scorepad's first step: who is playing, and under which rules. */

import { fill, h, render } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { hall } from "../../../web/core/session.js";
import { button, field, form, submitButton } from "../../../web/ui/controls.js";
import { isSame, presets } from "../presets.js";
import { rulesForm } from "../rules-form.js";
import { seatsOf, sideOfSeat } from "../seating.js";
import { newGame } from "./game.js";

/** @import { Scorepad } from "./pad.js" */

/**
 * A change to the number of players or of sides starts a new game, since the old hands would not fit it.
 * @param {Scorepad} pad
 * @param {boolean} isNew
 * @param {() => void} done
 */
export function playersForm(pad, isNew, done) {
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

  const start = submitButton("", "primary big");

  function show() {
    fill(start, t(begins() ? "scorepad.begin" : "scorepad.apply"));
    const key = rules.partners ? "scorepad.player.of_team" : "scorepad.player";
    const named = (/** @type {number} */ seat) =>
      field(t(key, { number: seat + 1, team: sideOfSeat(rules, seat) + 1 }), inputs[seat]);
    render(names, () => [h("legend", {}, t("scorepad.names")), seatsOf(rules).map(named)]);
  }

  const begins = () =>
    isNew || pad.game?.rules.players !== rules.players || pad.game.rules.partners !== rules.partners;

  function submit() {
    const typed = seatsOf(rules).map((seat) => inputs[seat].value.trim() || inputs[seat].placeholder);
    const scored = pad.game && isSame(pad.game.rules, rules) ? pad.game.scored : { sheets: [] };
    if (begins()) pad.open(newGame(typed, rules));
    else pad.change({ names: typed, rules, scored });
    done();
  }

  show();
  return form(
    submit,
    h("section", { class: "panel" }, names),
    rulesForm(
      rules,
      (chosen) => {
        rules = chosen;
        show();
      },
      "real cards",
    ),
    h("div", { class: "sp-start" }, pad.game && button(t("ui.cancel"), done), start),
  );
}
