/** The tables to which this account is invited. */

import { api } from "../../../web/core/api.js";
import { call } from "../../../web/core/calls.js";
import { h } from "../../../web/core/dom.js";
import { gameName } from "../../../web/core/games.js";
import { t } from "../../../web/core/i18n.js";
import { checkNews, news } from "../../../web/core/news.js";
import { go } from "../../../web/core/router.js";
import { markedName } from "../../../web/ui/avatar.js";
import { button } from "../../../web/ui/controls.js";

/** @import { Invitation } from "../storage.py" */

const SHOWN = 2;

/** @param {Invitation} invitation */
function wordsOf({ game, sender: name, guest }) {
  return t("people.invitation", { name: markedName({ name, guest }), game: gameName(game) });
}

export function callForInvitations() {
  for (const each of news?.invitations ?? [])
    call(`${each.table} invited`, wordsOf(each), `/t/${each.table}`);
}

/** @param {import("../../../web/table/types.js").TableMessage} [here] */
export function invitationNotices(here) {
  // Nobody should be drawn away from a rated game, or invited to the table that they are looking at.
  if (here?.rated && here.you.seats.length > 0 && !here.ratings) return null;
  return news?.invitations
    .filter(({ table }) => table !== here?.id)
    .slice(0, SHOWN)
    .map(invitationNotice);
}

/** @param {Invitation} invitation */
function invitationNotice(invitation) {
  const { table } = invitation;
  async function accept() {
    await api("POST /api/tables/{table_id}/join", { table_id: table }).finally(checkNews);
    await go(`/t/${table}`);
  }
  const decline = () => api("DELETE /api/invitations/{table_id}", { table_id: table }).then(checkNews);
  return h(
    "p",
    { class: "notice", "data-key": table },
    wordsOf(invitation),
    h(
      "span",
      { class: "row tight" },
      button(t("ui.accept"), accept, { class: "primary small" }),
      button(t("people.decline"), decline, { class: "quiet small" }),
    ),
  );
}
