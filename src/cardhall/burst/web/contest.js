/** What the maker of a Do Not Burst contest chooses: a preset, or a ruleset from their workshop. */

import { h } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { choice } from "../../web/ui/controls.js";
import { sources } from "./shelf.js";

export const challengeOptions = () => matchOptions(() => {});

/** @type {import("../../web/core/games.js").Contest["matchOptions"]} */
export function matchOptions(changed) {
  const offered = sources();
  let [chosen] = offered;
  const choose = (/** @type {string} */ name) => {
    chosen = offered.find(({ value }) => value === name) ?? chosen;
    changed();
  };
  return {
    rules: h("section", { class: "panel" }, choice(t("burst.setup.rules"), offered, chosen.value, choose)),
    chosen: () => ({ rules: chosen.rules }),
  };
}
