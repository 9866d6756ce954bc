/** The other people at a table, and what a player can do about each. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { avatar } from "../ui/avatar.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { listingRow } from "../ui/layout.js";
import { personButton } from "../ui/person.js";
import { fullSeatName, seatName, strengthOf } from "./seats.js";

/** @import { Room } from "./room.js" */

/**
 * @param {Room} room
 * @param {{player: string | null, name: string | null, guest: boolean}} other a seat, or the speaker of a line
 */
export function otherButton(room, { player: id, name, guest }) {
  if (id === null || name === null || id === room.latest.you.player) return null;
  const person = { id, name, guest, table: room.latest.id, blocked: () => room.silence(id) };
  return personButton(person, (close) => removal(room, id, close));
}

/**
 * @param {Room} room
 * @param {string} id
 * @param {() => void} close
 */
function removal(room, id, close) {
  const { you, seats, over, status, admits } = room.latest;
  const seat = seats.findIndex(({ player, removed }) => player === id && !removed);
  if (!you.host || you.seats.length === 0 || over || seat < 0) return null;

  async function remove() {
    const means = [
      t(`table.remove.${status}`),
      status === "waiting" && admits === "anyone" && t("table.remove.door"),
    ];
    const question = t("table.remove.ask", { name: seats[seat].name });
    if (!(await confirmed(question, means.filter(Boolean).join(" "), t("table.remove")))) return;
    await room.command("remove", { seat, player: id });
    close();
  }
  return h("div", { class: "ruled" }, button([icon("leave"), t("table.remove")], remove, { class: "small" }));
}

/**
 * @param {Room} room
 * @param {boolean} [othersOnly] leaves out the player and the bots
 */
export function company(room, othersOnly = false) {
  const message = room.latest;
  const rows = message.seats.flatMap((sitter, seat) => {
    const actions = otherButton(room, sitter);
    if (othersOnly && !actions) return [];
    const note = strengthOf(sitter);
    const name = sitter.left ? (sitter.name ?? t("table.nameless")) : fullSeatName(message, seat);
    const sign = avatar(sitter.name ?? seatName(message, seat), sitter);
    return listingRow(sign, h("b", { class: "clip" }, name), [h("span", { class: "muted" }, note), actions]);
  });
  return rows.length > 0 && h("ul", { class: "listing" }, rows);
}
