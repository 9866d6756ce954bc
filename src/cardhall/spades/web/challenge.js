/** What the maker of a Spades challenge chooses: how many hands, and under which rules. */

import { h } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { choice } from "../../web/ui/controls.js";
import { smallPrint } from "../../web/ui/layout.js";
import { rulesForm } from "./rules-form.js";
import { usualTable } from "./usual.js";

const LENGTHS = [1, 3, 6, 12, 24];

/** @returns {import("../../web/core/games.js").ChallengeOptions} */
export function challengeOptions() {
  const chosen = { rules: usualTable().rules, parts: 6 };
  const lengths = LENGTHS.map((value) => ({ value, label: `${value}` }));
  return {
    length: choice(t("game.spades.length"), lengths, chosen.parts, (parts) => (chosen.parts = parts)),
    rules: h(
      "div",
      { class: "sp-setup stack tight" },
      rulesForm(chosen.rules, (rules) => (chosen.rules = rules), "duplicate"),
      smallPrint(t("game.spades.no_target")),
    ),
    chosen: () => chosen,
  };
}
