/** All that operators have done, newest first. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { dateAndTime, t } from "../../../web/core/i18n.js";
import { button } from "../../../web/ui/controls.js";
import { dotted, smallPrint } from "../../../web/ui/layout.js";
import { operatorPage } from "./frame.js";

const PAGE = 50;

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  const list = h("ul", { class: "listing" });
  /** @type {number | undefined} */
  let before;

  async function showMore() {
    const { acts } = await api("GET /api/operator/log", { before }, signal);
    list.append(...acts.map(actRow));
    [before, more.hidden] = [acts.at(-1)?.at, acts.length < PAGE];
  }

  const more = button(t("operator.more"), showMore, { class: "small" });
  await showMore();
  const empty = h("p", { class: "muted" }, t("operator.log.empty"));
  return operatorPage("log", h("section", { class: "panel stack" }, list.firstChild ? list : empty, more));
}

/** @param {import("../storage/acts.py").Act} act */
export function actRow({ at, deed, source, operator, about, detail }) {
  const by = source === "terminal" ? t("operator.terminal") : (operator ?? t("table.nameless"));
  const words = t(`operator.deed.${deed}`, { name: about ?? t("table.nameless"), detail: detail ?? "–" });
  return h("li", {}, h("div", {}, h("bdi", {}, words), smallPrint(dotted([by, dateAndTime(at)]))));
}
