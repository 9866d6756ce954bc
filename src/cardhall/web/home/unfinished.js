/** The front page's list of games to continue. */

import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { gameName, partName } from "../core/games.js";
import { dateAndTime, t } from "../core/i18n.js";
import { go, redraw } from "../core/router.js";
import { confirmLeaving } from "../table/leaving.js";
import { iconButton } from "../ui/controls.js";
import { dotted } from "../ui/layout.js";
import { complain } from "../ui/notices.js";
import { gameSign, kindName, scoreLine, sitters } from "../ui/listing.js";

/** @import { Unfinished } from "../../hall/listing.py" */

const TABLES_IN_VIEW = 2;

/**
 * @param {Unfinished[]} tables newest first
 * @param {Map<string, import("../core/games.js").FrontCard>} cards by game
 */
export function unfinishedTables(tables, cards) {
  const grid = (/** @type {Unfinished[]} */ some) =>
    h(
      "div",
      { class: "columns home-resume" },
      some.map((table) => row(table, cards.get(table.game)?.rulesName(table.rules))),
    );
  const older = tables.slice(TABLES_IN_VIEW);
  const folded =
    older.length > 0 &&
    h("details", {}, h("summary", {}, t("home.older", { count: older.length })), grid(older));
  return h("div", {}, grid(tables.slice(0, TABLES_IN_VIEW)), folded);
}

/**
 * @param {Unfinished} table
 * @param {string} [rulesName]
 */
function row(table, rulesName) {
  const { id, game, kind, status, step, seats, own_seats, can_return } = table;
  const progress = [
    table.title,
    kindName(table),
    rulesName,
    status === "waiting" ? t("lobby.waiting") : step !== null && partName(game, step),
    scoreLine(table, own_seats[0]),
    dateAndTime(table.updated_at),
  ];
  const words = h(
    "span",
    {},
    h("b", {}, t("home.resume", { game: gameName(game) })),
    h("small", {}, dotted(progress)),
    h("small", { class: "clip" }, can_return ? t("home.bot_has_seat") : sitters(seats)),
  );
  const alone = seats.every(({ name, left }, seat) => !name || left || own_seats.includes(seat));

  /** @param {MouseEvent} event */
  function takeSeatBack(event) {
    event.preventDefault();
    api("POST /api/tables/{table_id}/join", { table_id: id }).then(() => go(`/t/${id}`), complain);
  }

  async function giveUp() {
    if (!(await confirmLeaving(kind, can_return ? "away" : "solo"))) return;
    await api("POST /api/tables/{table_id}/leave", { table_id: id });
    await redraw();
  }

  const link = { class: "home-door", href: `/t/${id}`, onclick: can_return && takeSeatBack };
  return h(
    "div",
    { class: "panel", "data-key": id },
    h("a", link, gameSign(game), words),
    (alone || can_return) && iconButton("close", t("table.leave"), giveUp),
  );
}
