/** The hall's page that offers to keep the offline site on this device. */

import { DEVICE_SITE as SITE, isKept } from "../../web/core/connection.js";
import { fill, h } from "../../web/core/dom.js";
import { number, t } from "../../web/core/i18n.js";
import { hall } from "../../web/core/session.js";
import { button } from "../../web/ui/controls.js";
import { narrowPage } from "../../web/ui/layout.js";
import { canKeep, drop, keep } from "./keep.js";

export async function page() {
  const action = h("div", { class: "stack" });
  const status = h("p", { role: "status" });

  /** @param {string} key of what has just happened */
  async function offer(key = "") {
    const kept = await isKept(SITE);
    const size = number((hall.offline_bytes ?? 0) / 1e6);
    const open = h(
      "a",
      { class: "button primary big", href: SITE.pathname, target: "_top" },
      t("device.open"),
    );
    const remove = button(t("device.remove"), () => drop(SITE).then(() => offer("device.removed")), {
      class: "quiet",
    });
    fill(status, key ? t(key) : kept && t("device.kept"));
    fill(action, kept ? [open, remove] : button(t("device.keep", { size }), start, { class: "primary big" }));
    if (key) /** @type {HTMLElement} */ (action.firstElementChild).focus();
  }

  async function start() {
    const bar = h("progress", { "aria-label": t("device.keeping") });
    fill(status, t("device.keeping"));
    fill(action, bar);
    const done = keep(SITE, (fraction) => bar.setAttribute("value", String(fraction)));
    await offer(await done.then(() => "device.kept").catch((error) => error.message));
  }

  if (!hall.offline_bytes) fill(status, t("device.not_offered"));
  else if (!canKeep) fill(status, t("device.needs_https"));
  else await offer();
  return narrowPage(
    t("device.title"),
    h("div", { class: "panel stack" }, h("p", {}, t("device.about")), status, action),
    h("p", { class: "muted" }, t("device.terms")),
    h("p", { class: "muted" }, t("device.install")),
  );
}
