/** A player's way to report someone to the hall's operators. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { hall, player } from "../../../web/core/session.js";
import { button, buttonLink, field, form, submitButton } from "../../../web/ui/controls.js";
import { openDialog } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { toast } from "../../../web/ui/notices.js";

/** @import { Person } from "../../../web/core/features.js" */

/** @param {Person} person */
export function aboutPerson(person) {
  const manage = buttonLink([icon("shield"), t("operator.manage")], `/operator/members/${person.id}`, {
    class: "small",
  });
  const report = button([icon("flag"), t("reporting.report")], () => openReport(person), { class: "small" });
  return player && h("div", { class: "row" }, report, hall.operator && manage);
}

/** @param {Person} person */
function openReport({ id, name, table }) {
  const reason = h("textarea", { required: true, rows: 4, maxlength: hall.signboard_lengths.reason });
  async function submit() {
    const { has_operator } = await api("POST /api/reports", { player: id, table, reason: reason.value });
    dialog.close();
    toast(t(has_operator ? "reporting.sent" : "reporting.no_operator"));
  }
  const hint = t(table ? "reporting.with_table" : "reporting.alone");
  const content = form(submit, field(t("reporting.reason"), reason, hint), submitButton(t("reporting.send")));
  const dialog = openDialog(t("reporting.title", { name }), content);
}
