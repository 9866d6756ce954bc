/** Finding a member by name. */

import { api } from "../../../web/core/api.js";
import { h, render } from "../../../web/core/dom.js";
import { date, dateAndTime, t } from "../../../web/core/i18n.js";
import { avatar } from "../../../web/ui/avatar.js";
import { fieldWithButton, form, submitButton } from "../../../web/ui/controls.js";
import { dotted, listingRow, smallPrint } from "../../../web/ui/layout.js";
import { operatorPage } from "./frame.js";

/** @import { Member } from "../storage/members.py" */

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  const [name, found] = [h("input", { type: "search", autocapitalize: "off", maxlength: 200 }), h("div")];

  async function search() {
    const { members } = await api("GET /api/operator/members", { name: name.value }, signal);
    render(found, () =>
      members.length
        ? h("ul", { class: "listing" }, members.map(row))
        : h("p", { class: "muted" }, t("operator.nobody")),
    );
  }

  await search();
  const finder = form(
    search,
    fieldWithButton(t("operator.find.by_name"), name, submitButton(t("operator.find"), "")),
  );
  return operatorPage("members", h("section", { class: "panel stack" }, finder, found));
}

/** @param {Member} member */
function row(member) {
  const link = h("a", { class: "clip", href: `/operator/members/${member.id}` }, h("b", {}, member.name));
  return listingRow(avatar(member.name), [link, smallPrint(standingOf(member))]);
}

/** @param {Member} member */
export const isMuted = ({ muted_until }) => (muted_until ?? 0) > Date.now() / 1000;

/** @param {Member} member */
export function standingOf(member) {
  return dotted([
    member.guest && t("ui.guest"),
    member.operator && t("operator.is"),
    member.banned && t("operator.banned"),
    isMuted(member) && t("operator.muted", { time: dateAndTime(member.muted_until ?? 0) }),
    t("operator.since", { date: date(member.created_at) }),
  ]);
}
