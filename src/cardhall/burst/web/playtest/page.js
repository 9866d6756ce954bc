/** Where a playtest's link leads. */

import { api } from "../../../web/core/api.js";
import { h, stylesheets } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { openTable } from "../../../web/table/setup.js";
import { button, buttonLink, field } from "../../../web/ui/controls.js";
import { copyText } from "../../../web/ui/copy.js";
import { icon } from "../../../web/ui/icons.js";
import { narrowPage, section, tagList } from "../../../web/ui/layout.js";
import { rulesLink } from "../links.js";
import { printDialog } from "../print.js";
import { facts, inLanguage, titleOf } from "../words.js";
import { paperDialog } from "./paper.js";

stylesheets(import.meta.url, "../setup.css");

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params: { id }, signal }) {
  const playtest = await api("GET /api/burst/playtests/{playtest_id}", { playtest_id: id }, signal);
  const { rules, open, own, share_url } = playtest;
  const playAlone = () => openTable({ game: "burst", rules, seats: ["me"], playtest: id });
  const ways = [
    button([icon("play"), t("burst.playtest.alone")], playAlone, { class: "primary big" }),
    buttonLink([icon("people"), t("burst.playtest.together")], `/burst/new?playtest=${id}`),
    button([icon("pencil"), t("burst.playtest.paper")], () => paperDialog(id, rules)),
  ];
  return narrowPage(
    t("burst.playtest.of", { title: titleOf(rules) }),
    rules.tagline && h("p", { class: "muted" }, inLanguage(rules.tagline)),
    tagList(facts(rules)),
    own && designersPart(share_url),
    h(
      "div",
      { class: "panel stack" },
      open ? [h("p", {}, t("burst.playtest.told")), ways] : t("error.playtest_closed"),
    ),
    h(
      "div",
      { class: "row centred" },
      buttonLink([icon("help"), t("burst.how_to")], rulesLink(rules), { class: "quiet" }),
      button([icon("print"), t("burst.print")], () => printDialog(rules), { class: "quiet" }),
    ),
  );
}

/** @param {string} link */
function designersPart(link) {
  const address = h("input", { readonly: true, value: link, onfocus: () => address.select() });
  return section(
    t("burst.playtest.yours"),
    field(t("burst.playtest.link"), address),
    h(
      "div",
      { class: "actions" },
      button([icon("copy"), t("table.copy")], () => copyText(link, t("table.copied")), { class: "primary" }),
      buttonLink([icon("chart"), t("burst.playtest.results")], "/burst/playtests"),
    ),
  );
}
