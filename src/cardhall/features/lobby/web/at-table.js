import { api } from "../../../web/core/api.js";
import { h, render } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { every } from "../../../web/core/motion.js";
import { invite, inviteButtons } from "../../../web/table/invite-buttons.js";
import { inviteForm } from "../../../web/ui/invite-form.js";

const POLL_MS = 10_000;

/**
 * Invites an account by its name, or with one tap someone who is online.
 * @param {import("../../../web/table/room.js").Room} room
 */
export function atTable(room) {
  const element = h("div", { class: "stack" });
  /** @type {string[]} */
  let online = [];

  function draw() {
    element.hidden = room.latest.you.seats.length === 0;
    render(element, () => [
      inviteForm(t("people.invite"), (name) => invite(room, name)),
      inviteButtons(room, t("people.online"), online),
    ]);
  }

  async function refresh() {
    if (document.hidden || room.latest.status !== "waiting") return;
    online = (await api("GET /api/lobby", {}, room.signal)).online.map(({ name }) => name);
    draw();
  }

  every(POLL_MS, () => refresh().catch(() => {}), room.signal);
  room.watch(draw);
  return { invite: element };
}
