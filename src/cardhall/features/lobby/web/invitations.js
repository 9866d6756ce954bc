/** The tables to which this account is invited. Only an account asks, and only while in view. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { gameName } from "../../../web/core/games.js";
import { t } from "../../../web/core/i18n.js";
import { go } from "../../../web/core/router.js";
import { player } from "../../../web/core/session.js";
import { markedName } from "../../../web/ui/avatar.js";
import { button } from "../../../web/ui/controls.js";
import { redrawNotices } from "../../../web/ui/hall-notices.js";

/** @import { Invitation } from "../storage.py" */

const POLL_MS = 10_000;
const SHOWN = 2;

/** @type {Invitation[]} */
let invitations = [];
let timer = 0;
let asked = 0;

/** Asks now, and again every few seconds. A failure leaves the last answer standing. */
export async function checkInvitations() {
  const question = ++asked;
  clearTimeout(timer);
  if (document.hidden && player) return;
  const account = player !== null && !player.guest;
  const answer = account ? await api("GET /api/people", {}).catch(() => ({ invitations })) : null;
  if (question !== asked) return;
  invitations = answer?.invitations ?? [];
  redrawNotices();
  if (account) timer = setTimeout(checkInvitations, POLL_MS);
}

/** @param {import("../../../web/table/types.js").TableMessage} [here] */
export function invitationNotices(here) {
  // Nobody should be drawn away from a rated game, or invited to the table that they are looking at.
  if (here?.rated && here.you.seats.length > 0 && !here.ratings) return null;
  return invitations
    .filter(({ table }) => table !== here?.id)
    .slice(0, SHOWN)
    .map(invitationNotice);
}

/** @param {Invitation} invitation */
function invitationNotice({ table, game, sender: name, guest }) {
  async function accept() {
    await api("POST /api/tables/{table_id}/join", { table_id: table }).finally(checkInvitations);
    await go(`/t/${table}`);
  }
  const decline = () => api("DELETE /api/invitations/{table_id}", { table_id: table }).then(checkInvitations);
  return h(
    "p",
    { class: "notice", "data-key": table },
    t("people.invitation", { name: markedName({ name, guest }), game: gameName(game) }),
    h(
      "span",
      { class: "row tight" },
      button(t("ui.accept"), accept, { class: "primary small" }),
      button(t("people.decline"), decline, { class: "quiet small" }),
    ),
  );
}
