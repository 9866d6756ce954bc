/** One member: what can be done about them, their tables, and what has been said and done before. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { redraw } from "../../../web/core/router.js";
import { hall } from "../../../web/core/session.js";
import { avatar } from "../../../web/ui/avatar.js";
import { button, fieldWithButton, form, submitButton } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { section, smallPrint } from "../../../web/ui/layout.js";
import { operatorPage, showLink } from "./frame.js";
import { actRow } from "./log.js";
import { isMuted, standingOf } from "./members.js";
import { reportCard, tableLine } from "./reports.js";

const MUTE_HOURS = [1, 24, 168];

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params, signal }) {
  const member = await api("GET /api/operator/members/{player_id}", { player_id: params.id }, signal);
  const { name, tables, reports, acts } = member;
  const head = h(
    "div",
    { class: "player-head" },
    avatar(name),
    h("div", {}, h("h2", { class: "clip" }, name), smallPrint(standingOf(member))),
  );
  return operatorPage(
    "members",
    h(
      "section",
      { class: "panel stack" },
      head,
      member.operator ? smallPrint(t("error.is_operator")) : controls(member),
    ),
    tables.length > 0 && section(t("operator.tables"), tables.map(tableLine)),
    reports.map((report) => reportCard(report)),
    acts.length > 0 && section(t("operator.log"), h("ul", { class: "listing" }, acts.map(actRow))),
  );
}

/** @param {import("../storage/members.py").Member} member */
function controls(member) {
  const { id: player_id, name, banned, guest } = member;
  const mute = (/** @type {number} */ hours) =>
    button(
      t(`operator.mute.${hours}`),
      () => api("POST /api/operator/members/{player_id}/mute", { player_id, hours }).then(redraw),
      { class: "small" },
    );

  async function ban() {
    if (
      !banned &&
      !(await confirmed(t("operator.ban.ask", { name }), t("operator.ban.means"), t("operator.ban")))
    )
      return;
    await api("POST /api/operator/members/{player_id}/ban", { player_id, banned: !banned });
    await redraw();
  }

  async function reset() {
    const { link } = await api("POST /api/operator/members/{player_id}/reset", { player_id });
    await showLink("operator.reset", link);
  }

  const typed = h("input", { required: true, maxlength: hall.name_length, autocomplete: "off" });
  const rename = () =>
    api("POST /api/operator/members/{player_id}/name", { player_id, name: typed.value }).then(redraw);
  return [
    h("div", { class: "row" }, (isMuted(member) ? [0] : MUTE_HOURS).map(mute)),
    form(rename, fieldWithButton(t("operator.new_name"), typed, submitButton(t("operator.rename"), ""))),
    !guest && smallPrint(t("operator.rename.means")),
    h(
      "div",
      { class: "row" },
      !guest && button(t("operator.reset"), reset),
      button(t(banned ? "operator.unban" : "operator.ban"), ban, { class: !banned && "danger" }),
    ),
  ];
}
