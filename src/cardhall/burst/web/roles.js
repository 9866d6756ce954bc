/** Choosing a role, which takes the middle of the table before the first flip. */

import { h } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { roleName, roleWords } from "./words.js";

/** @param {import("./turns.js").Turns} turns */
export function rolePicker(turns) {
  const { rules, view } = turns.scene;
  const buttons = rules.roles?.map((role) => {
    const left = view.roles_left.includes(role.id);
    const state = {
      disabled: !(turns.choosingRole && left),
      "aria-pressed": role.id === turns.role,
      "data-taken": !left,
    };
    return h(
      "button",
      { type: "button", class: "burst-role paper", ...state, onclick: () => turns.pickRole(role.id) },
      h("b", {}, roleName(role)),
      h("small", {}, roleWords(role)),
    );
  });
  return h("section", { class: "burst-roles", "aria-label": t("burst.roles") }, buttons);
}
