/** The reports that are still open, each with its table and its chat. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { gameName } from "../../../web/core/games.js";
import { dateAndTime, t } from "../../../web/core/i18n.js";
import { checkNews } from "../../../web/core/news.js";
import { redraw } from "../../../web/core/router.js";
import { markedName } from "../../../web/ui/avatar.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { dotted, emptyPanel, smallPrint } from "../../../web/ui/layout.js";
import { kindName, sitters } from "../../../web/ui/listing.js";
import { operatorPage } from "./frame.js";

/** @import { Listing } from "../../../hall/listing.py" */

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  const { open, reports } = await api("GET /api/operator/reports", {}, signal);
  checkNews();
  const manage = (/** @type {string} */ id) =>
    buttonLink(t("operator.manage"), `/operator/members/${id}`, { class: "primary small" });
  return operatorPage(
    "reports",
    open === 0 && emptyPanel("check", t("operator.no_reports"), t("operator.no_reports.hint"), null),
    reports.map((report) => reportCard(report, manage(report.about_id))),
    open > reports.length && smallPrint(t("operator.older", { count: open - reports.length })),
  );
}

/**
 * @param {import("../routes/reports.py").Case} report
 * @param {Node} [action]
 */
export function reportCard({ id, about, about_id, reporter, reason, at, settled_at, chat, listing }, action) {
  const settle = () => api("POST /api/operator/reports/{report_id}/settle", { report_id: id }).then(redraw);
  const lines = chat.map((line) =>
    h(
      "li",
      {},
      h("b", { class: line.player === about_id ? "bad" : "muted" }, markedName(line)),
      " ",
      h("bdi", {}, line.text ?? t(`phrase.${line.phrase}`)),
    ),
  );
  return h(
    "section",
    { class: "panel stack" },
    h(
      "div",
      {},
      h("h2", {}, t("operator.about", { name: about })),
      smallPrint(
        dotted([
          t("operator.from", { name: reporter }),
          dateAndTime(at),
          settled_at && t("operator.settled"),
        ]),
      ),
    ),
    h("p", {}, h("bdi", {}, reason)),
    listing &&
      h(
        "div",
        { class: "ruled stack" },
        tableLine(listing),
        lines.length ? h("ul", { class: "plain" }, lines) : smallPrint(t("operator.no_chat")),
      ),
    h(
      "div",
      { class: "row" },
      action,
      !settled_at && button(t("operator.settle"), settle, { class: "small" }),
    ),
  );
}

/** @param {Listing} table */
export function tableLine(table) {
  async function close() {
    if (!(await confirmed(t("operator.close.ask"), t("operator.close.means"), t("operator.close")))) return;
    await api("POST /api/operator/tables/{table_id}/close", { table_id: table.id });
    await redraw();
  }
  const canClose = ["waiting", "playing"].includes(table.status) && ["game", "practice"].includes(table.kind);
  const about = dotted([
    table.title,
    gameName(table.game),
    kindName(table),
    t(`operator.table.${table.status}`),
  ]);
  return h(
    "div",
    { class: "row spread" },
    h("div", { class: "stack tight" }, h("b", {}, about), smallPrint(sitters(table.seats))),
    canClose && button(t("operator.close"), close, { class: "small" }),
  );
}
