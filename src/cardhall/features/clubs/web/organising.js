/** A club's members, and what its organisers can do about them and about the club. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { player } from "../../../web/core/session.js";
import { avatar } from "../../../web/ui/avatar.js";
import { button, field, form, submitButton, toggle } from "../../../web/ui/controls.js";
import { confirmed, openDialog } from "../../../web/ui/dialog.js";
import { dotted, listingRow, section, smallPrint } from "../../../web/ui/layout.js";
import { personButton } from "../../../web/ui/person.js";
import { NAME_LENGTH } from "./clubs.js";

/** @import { ClubPage, Inside } from "../routes.py" */
/** @import { Member } from "../storage.py" */

const NOTICE_LENGTH = 500;

/** @type {(club_id: string, player_id: string, role: "organiser" | "member" | null) => Promise<void>} */
const setRole = (club_id, player_id, role) =>
  role
    ? api("POST /api/clubs/{club_id}/members/{player_id}", { club_id, player_id, role })
    : api("DELETE /api/clubs/{club_id}/members/{player_id}", { club_id, player_id });

/** @type {(club: string, members: Member[], refresh: () => unknown) => Node | false} */
export function requestsPanel(club, members, refresh) {
  const rows = members
    .filter(({ role }) => role === "asking")
    .map(({ id, name }) =>
      listingRow(avatar(name), h("b", { class: "clip" }, name), [
        button(t("club.admit"), () => setRole(club, id, "member").then(refresh), { class: "small primary" }),
        button(t("club.refuse"), () => setRole(club, id, null).then(refresh), { class: "small quiet" }),
      ]),
    );
  return rows.length > 0 && section(t("club.requests"), h("ul", { class: "listing" }, rows));
}

/** @type {(club: ClubPage, members: Member[], refresh: () => unknown) => Node} */
export function membersPanel(club, members, refresh) {
  /** @type {(member: Member, close: () => void) => Node} */
  function powers({ id, name, role }, close) {
    const other = role === "organiser" ? "member" : "organiser";
    const set = (/** @type {typeof other | null} */ to) => setRole(club.id, id, to).then(close).then(refresh);
    const remove = async () =>
      (await confirmed(t("club.remove.ask", { name }), t("club.remove.means"), t("club.remove"))) &&
      set(null);
    return h(
      "div",
      { class: "row ruled" },
      button(t(`club.make.${other}`), () => set(other), { class: "small" }),
      button(t("club.remove"), remove, { class: "small" }),
    );
  }

  const rows = members
    .filter(({ role }) => role !== "asking")
    .map((member) => {
      const { id, name, role, played, won } = member;
      const about = dotted([
        role === "organiser" && t("club.role.organiser"),
        played > 0 && t("club.record", { won, played }),
      ]);
      const more =
        id !== player?.id &&
        personButton(
          { id, name, guest: false },
          (close) => club.role === "organiser" && powers(member, close),
        );
      return listingRow(avatar(name), [h("b", { class: "clip" }, name), smallPrint(about)], more);
    });
  return section(t("club.members"), h("ul", { class: "listing" }, rows));
}

/** @type {(club: ClubPage, inside: Inside, refresh: () => unknown) => void} */
export function openSettings({ id: club_id, name: oldName, by_approval }, inside, refresh) {
  const name = h("input", { required: true, value: oldName, maxlength: NAME_LENGTH });
  const notice = h("textarea", { rows: 4, maxlength: NOTICE_LENGTH }, inside.notice);
  const done = () => [dialog.close(), refresh()].at(-1);
  const save = () =>
    api("POST /api/clubs/{club_id}", { club_id, name: name.value, notice: notice.value, by_approval }).then(
      done,
    );
  const renew = async () =>
    (await confirmed(t("club.renew"), t("club.renew.means"), t("club.renew"))) &&
    api("POST /api/clubs/{club_id}/link", { club_id }).then(done);
  const content = form(
    save,
    field(t("club.name"), name),
    field(t("club.notice"), notice),
    toggle(t("club.approval"), by_approval, (on) => (by_approval = on), t("club.approval.hint")),
    h(
      "div",
      { class: "row spread" },
      button(t("club.renew"), renew, { class: "quiet" }),
      submitButton(t("ui.save")),
    ),
  );
  const dialog = openDialog(t("club.settings"), content);
}
