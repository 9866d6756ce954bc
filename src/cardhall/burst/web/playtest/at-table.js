import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { form, submitButton } from "../../../web/ui/controls.js";
import { toast } from "../../../web/ui/notices.js";
import { remarkFields } from "./remark.js";

/**
 * Nothing is kept until the game is over, so whoever came by the table's link hears of it in time.
 * @param {import("../../../web/table/types.js").TableMessage<import("../../hosting/wire.py").View | null>} message
 */
export function playtestNotice({ view, you }) {
  const isNew = view?.playtest && view.round === 1 && view.phase !== "over" && you.seats.length > 0;
  return isNew && h("p", { class: "notice" }, h("small", {}, t("burst.playtest.at_table")));
}

/** @param {string} table_id */
export function remarkForm(table_id) {
  const { fields, remark } = remarkFields();
  async function send() {
    await api("POST /api/burst/tables/{table_id}/remark", { table_id, ...remark() });
    toast(t("burst.playtest.thanks"));
  }
  return h("div", { class: "ruled" }, form(send, fields, submitButton(t("burst.playtest.send"), "")));
}
