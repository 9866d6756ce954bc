/** Everyone at the table, and how the round stands for each. A tap opens that player's sheet. */

import { h } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { avatar, guestTag } from "../../web/ui/avatar.js";
import { openDialog } from "../../web/ui/dialog.js";
import { icon } from "../../web/ui/icons.js";
import { dotted } from "../../web/ui/layout.js";
import { paperSheet } from "./sheet.js";
import { byTrack, moveWords, roleName, roleOf, roundInPlay } from "./words.js";

/** @import { Table } from "../../web/table/types.js" */
/** @import { Scene } from "./types.js" */
/** @import { View } from "../hosting/wire.py" */

/**
 * @param {Table} table
 * @param {View} view
 * @param {number} seat
 * @returns {import("./sheet.js").Writing}
 */
export function writingOf(table, view, seat) {
  const rows = view.rounds.map((round) => round.rows[seat]);
  return {
    name: table.nameOf(seat),
    player: view.players[seat],
    rows,
    round: view.phase === "over" ? null : view.round,
  };
}

/**
 * @param {Table} table
 * @param {Scene} scene
 * @param {number} shown the seat whose sheet is on the table
 */
export function playerStrip(table, scene, shown) {
  const { view, seats, rules } = scene;
  const { target } = view;

  /** @param {number} seat */
  function openSheet(seat) {
    const sheet = paperSheet(rules);
    sheet.draw(writingOf(table, view, seat));
    const { bot } = seats[seat];
    const title = t("burst.sheet_of", { name: table.nameOf(seat) });
    openDialog(bot ? `${title} (${t(`level.${bot}`)})` : title, sheet.element, {
      look: "burst-sheet-dialog",
    });
  }

  /** @param {number} seat */
  function chip(seat) {
    const [kind, words] = standing(scene, seat);
    const { score, limit, tokens, peeks } = view.players[seat];
    const facts = [
      t("burst.limit_is", { limit }),
      tokens > 0 && t("burst.tokens", { count: tokens }),
      peeks > 0 && t("burst.role.peek", { count: peeks }),
    ];
    const name = table.nameOf(seat);
    const leads = view.choices === "aloud" && view.turn_player === seat && view.phase !== "over";
    const spoken = h("span", { class: "sr-only" }, ` ${t("burst.figure.score")} `);
    return h(
      "button",
      {
        type: "button",
        class: ["burst-player", kind, seat === shown && "shown"],
        onclick: () => openSheet(seat),
      },
      avatar(name, seats[seat]),
      h(
        "span",
        { class: "burst-player-name clip" },
        leads && h("i", {}, t("burst.leads")),
        name,
        " ",
        guestTag({ ...seats[seat], name }),
      ),
      h("b", {}, h("span", { "aria-hidden": true }, "★"), spoken, score),
      h("span", { class: "burst-player-state clip" }, words),
      h("span", { class: "burst-player-limit clip" }, dotted(facts)),
    );
  }

  return h(
    "ul",
    { class: ["burst-players plain", seats.length > 3 && "crowded"], "aria-label": t("burst.players") },
    seats.map((_, seat) => h("li", {}, chip(seat), table.seatStatus(seat))),
    target !== null && h("li", { class: "burst-target" }, icon("target"), t("burst.target", { target })),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @returns {[kind: string, words: string]}
 */
function standing({ view, rules, to_act }, seat) {
  const row = roundInPlay(view).rows[seat];
  const { answered, answer, busts, peeked } = view.players[seat];
  if (view.phase === "over") return ["done", t("burst.state.busts", { count: busts })];
  const role = roleOf(rules, view.players[seat].role);
  if (role && view.round === 1 && view.total === 0) return ["in", roleName(role)];
  if (view.phase === "role")
    return to_act.includes(seat) ? ["choosing", t("burst.state.choosing")] : ["in", "…"];
  const justBought = view.total === 0 && view.rounds.at(-2)?.rows[seat].bought;
  if (justBought) return ["in", moveWords(rules, byTrack(rules, justBought))];
  if (answered && view.choices === "aloud" && typeof answer === "boolean")
    return view.phase === "go"
      ? ["ready", t(answer ? "burst.state.goes" : "burst.state.stops")]
      : ["ready", moveWords(rules, answer, view.phase)];
  const tick = answered ? " ✓" : "";
  if (view.phase === "insure" && to_act.includes(seat)) return ["bust", t("burst.state.insuring")];
  if (row.bust) return ["bust", t("burst.state.bust") + tick];
  if (row.total !== null) {
    const kind = row.top ? "top" : row.insured ? "insured" : row.exact ? "exact" : "stopped";
    return ["stopped", t(`burst.state.${kind}`, row) + tick];
  }
  if (peeked) return [answered ? "ready" : "choosing", t("burst.state.peeked") + tick];
  if (answered) return ["ready", t("burst.state.ready") + tick];
  return to_act.includes(seat) ? ["choosing", t("burst.state.choosing")] : ["in", t("burst.state.in")];
}
