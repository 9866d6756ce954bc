/** The hall's name and notice, who may come in, and its invitations. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { date, t } from "../../../web/core/i18n.js";
import { redraw } from "../../../web/core/router.js";
import { hall, loadHall } from "../../../web/core/session.js";
import { button, choice, field, form, submitButton } from "../../../web/ui/controls.js";
import { iconSign, listingRow, section, smallPrint } from "../../../web/ui/layout.js";
import { toast } from "../../../web/ui/notices.js";
import { operatorPage, showLink } from "./frame.js";

const USES = [1, 50];

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  const [{ passes }] = await Promise.all([api("GET /api/operator/passes", {}, signal), loadHall()]);
  const { signboard, signboard_lengths: lengths } = hall;
  let { by_invitation } = signboard;
  const name = h("input", { value: signboard.name, maxlength: lengths.name, placeholder: "Cardhall" });
  const notice = h("textarea", { rows: 3, maxlength: lengths.notice }, signboard.notice);
  const doors = [false, true].map((value) => ({
    value,
    label: t(`operator.door.${value}`),
    hint: t(`operator.door.${value}.hint`),
  }));

  async function save() {
    await api("POST /api/operator/hall", { name: name.value, notice: notice.value, by_invitation });
    await redraw();
    toast(t("operator.saved"));
  }

  const settings = form(
    save,
    field(t("operator.name"), name),
    field(t("operator.notice"), notice, t("operator.notice.hint")),
    choice(t("operator.door"), doors, by_invitation, (chosen) => (by_invitation = chosen)),
    submitButton(t("ui.save")),
  );
  return operatorPage(
    "hall",
    h("section", { class: "panel" }, settings),
    signboard.by_invitation && invitations(passes),
  );
}

/** @param {import("../storage/door.py").Pass[]} passes */
function invitations(passes) {
  /** @param {number} uses */
  async function invite(uses) {
    await showLink("operator.invitation", (await api("POST /api/operator/passes", { uses })).link);
    await redraw();
  }
  const rows = passes.map(({ id, uses_left, expires_at }) =>
    listingRow(
      iconSign("send"),
      [
        h("b", {}, t("operator.uses", { count: uses_left })),
        smallPrint(t("operator.until", { date: date(expires_at) })),
      ],
      button(
        t("operator.revoke"),
        () => api("DELETE /api/operator/passes/{pass_id}", { pass_id: id }).then(redraw),
        { class: "small" },
      ),
    ),
  );
  const buttons = USES.map((count) => button(t("operator.invite", { count }), () => invite(count)));
  return section(
    t("operator.invitations"),
    h("div", { class: "row" }, buttons),
    h("ul", { class: "listing" }, rows),
  );
}
