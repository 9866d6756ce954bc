/** What the operator's pages share. */

import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { invitation } from "../../../web/table/invitation.js";
import { openDialog } from "../../../web/ui/dialog.js";
import { narrowPage, tabs } from "../../../web/ui/layout.js";

const TABS = {
  reports: "/operator",
  members: "/operator/members",
  hall: "/operator/hall",
  log: "/operator/log",
};

/**
 * @param {keyof typeof TABS} tab
 * @param {...import("../../../web/core/dom.js").Child} content
 */
export function operatorPage(tab, ...content) {
  const links = Object.entries(TABS).map(([name, path]) => [path, t(`operator.${name}`)]);
  return narrowPage(t("home.operator"), tabs(links, TABS[tab]), ...content);
}

/**
 * @param {string} key of its title. `KEY.means` says what it does
 * @param {string} link
 */
export function showLink(key, link) {
  const content = h(
    "div",
    { class: "stack" },
    h("p", {}, t(`${key}.means`)),
    invitation({ share_url: link }, t("operator.link")),
  );
  return openDialog(t(key), content).closed;
}
