import { api } from "../../../web/core/api.js";
import { h, render } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { every } from "../../../web/core/motion.js";
import { button } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { inviteForm } from "../../../web/ui/invite-form.js";
import { smallPrint } from "../../../web/ui/layout.js";
import { toast } from "../../../web/ui/notices.js";

/** @import { Room } from "../../../web/table/room.js" */

const POLL_MS = 10_000;
const MOST_OFFERED = 8;

/**
 * Invites an account by its name, or with one tap someone who is online.
 * @param {Room} room
 */
export function atTable(room) {
  const offers = h("div", {
    class: "row tight",
    role: "group",
    "aria-label": t("people.online"),
    hidden: true,
  });

  /** @param {string} name */
  async function invite(name) {
    toast(t("people.invited", await room.command("invitations", { name })));
  }

  async function offerOnline() {
    if (document.hidden || room.latest.status !== "waiting") return;
    const { online } = await api("GET /api/lobby", {}, room.signal);
    const names = online
      .map(({ name }) => name)
      .filter((name) => !room.latest.seats.some((seat) => seat.name === name))
      .slice(0, MOST_OFFERED);
    const offer = (/** @type {string} */ name) =>
      button([icon("plus"), name], () => invite(name), {
        class: "small",
        "data-key": name,
        "aria-label": t("people.invite_name", { name }),
      });
    render(offers, () => [smallPrint(t("people.online")), names.map(offer)]);
    offers.hidden = names.length === 0;
  }

  every(POLL_MS, () => offerOnline().catch(() => {}), room.signal);
  const element = h("div", { class: "stack" }, inviteForm(t("people.invite"), invite), offers);
  room.watch(() => (element.hidden = room.latest.you.seats.length === 0));
  return { invite: element };
}
