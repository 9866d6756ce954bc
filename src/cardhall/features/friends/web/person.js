/** How the player stands with someone: their record, and the buttons that befriend or block. */

import { api } from "../../../web/core/api.js";
import { h, render } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { checkNews } from "../../../web/core/news.js";
import { player } from "../../../web/core/session.js";
import { button } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, smallPrint } from "../../../web/ui/layout.js";
import { answerButtons } from "./requests.js";

/** @param {import("../rules.py").Record} record */
export function recordLine({ together, against }) {
  const tallies = Object.entries({ together, against }).filter(([, { won, lost }]) => won + lost > 0);
  return dotted(tallies.map(([kind, tally]) => t(`friends.${kind}`, tally))) || t("friends.no_games");
}

/** @param {import("../../../web/core/features.js").Person} person */
export async function aboutPerson({ id: player_id, name, guest, blocked }) {
  if (!player) return null;
  const element = h("div", { class: "stack tight" });

  /** @param {"POST /api/friends/{player_id}" | "DELETE /api/friends/{player_id}" | "DELETE /api/blocks/{player_id}"} line */
  const send = (line) => () => api(line, { player_id }).then(changed);
  const changed = () => Promise.all([refresh(), checkNews()]);
  const small = { class: "small" };

  async function block() {
    if (!(await confirmed(t("friends.block.ask", { name }), t("friends.block.means"), t("friends.block"))))
      return;
    await api("POST /api/blocks/{player_id}", { player_id });
    blocked?.();
    await changed();
  }

  async function unfriend() {
    if (await confirmed(t("friends.remove.ask", { name }), t("friends.remove.means"), t("friends.remove")))
      await send("DELETE /api/friends/{player_id}")();
  }

  async function refresh() {
    const { tie, record } = await api("GET /api/friends/{player_id}", { player_id });
    const canAsk = !guest && player?.guest === false;
    const buttons = {
      none: () =>
        canAsk &&
        button([icon("plus"), t("friends.add")], send("POST /api/friends/{player_id}"), {
          class: "primary small",
        }),
      asked: () => button(t("friends.take_back"), send("DELETE /api/friends/{player_id}"), small),
      asking: () => answerButtons(player_id, changed),
      friends: () => button(t("friends.remove"), unfriend, small),
      blocked: () => button(t("friends.unblock"), send("DELETE /api/blocks/{player_id}"), small),
    };
    render(element, () => [
      h("p", { role: "status" }, tie !== "none" && t(`friends.${tie}`, { name })),
      smallPrint(recordLine(record)),
      tie === "none" && !canAsk && smallPrint(t("friends.accounts_only")),
      h(
        "div",
        { class: "row" },
        buttons[tie](),
        tie !== "blocked" && button(t("friends.block"), block, small),
      ),
    ]);
  }

  await refresh();
  return element;
}
