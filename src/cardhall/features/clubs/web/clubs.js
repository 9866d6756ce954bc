/** A player's clubs, and founding one. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { go } from "../../../web/core/router.js";
import { loadHall, player } from "../../../web/core/session.js";
import { avatar } from "../../../web/ui/avatar.js";
import { fieldWithButton, form, submitButton } from "../../../web/ui/controls.js";
import { listingRow, narrowPage, section, smallPrint } from "../../../web/ui/layout.js";
import { signUpButtons } from "../../../web/ui/sign-up.js";

export const NAME_LENGTH = 40;

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  await loadHall();
  const lead = h("p", { class: "muted" }, t("club.lead"));
  if (!player || player.guest) return narrowPage(t("home.clubs"), lead, signUpButtons());
  const rows = (await api("GET /api/clubs", {}, signal)).clubs.map(({ id, name, role }) =>
    listingRow(avatar(name), [
      h("a", { class: "clip", href: `/clubs/${id}` }, h("b", {}, name)),
      smallPrint(t(`club.role.${role}`)),
    ]),
  );
  const name = h("input", { required: true, maxlength: NAME_LENGTH, autocomplete: "off" });
  const found = async () => go(`/clubs/${(await api("POST /api/clubs", { name: name.value })).id}`);
  return narrowPage(
    t("home.clubs"),
    rows.length ? h("div", { class: "panel" }, h("ul", { class: "listing" }, rows)) : lead,
    section(
      t("club.found"),
      form(found, fieldWithButton(t("club.name"), name, submitButton(t("club.found.go")))),
    ),
  );
}
