import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { smallPrint } from "../ui/layout.js";
import { toast } from "../ui/notices.js";

/** @import { Room } from "./room.js" */

const MOST_OFFERED = 8;

/**
 * @param {Room} room
 * @param {string} name of an account
 */
export async function invite(room, name) {
  toast(t("table.invited", await room.command("invitations", { name })));
}

/**
 * One tap for each of these accounts that has no seat yet.
 * @param {Room} room
 * @param {string} label
 * @param {string[]} names
 */
export function inviteButtons(room, label, names) {
  const { seats, you } = room.latest;
  const absent = names.filter((name) => !seats.some((seat) => seat.name === name)).slice(0, MOST_OFFERED);
  const offer = (/** @type {string} */ name) =>
    button([icon("plus"), name], () => invite(room, name), {
      class: "small",
      "data-key": name,
      "aria-label": t("table.invite_name", { name }),
    });
  const group = { class: "row tight", role: "group", "aria-label": label };
  return absent.length > 0 && you.seats.length > 0 && h("div", group, smallPrint(label), absent.map(offer));
}
