/** A page for the screen of a club's room: large, with a QR code beside it. */

import { keepAwake } from "../core/awake.js";
import { h, stylesheets } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { iconLink } from "./controls.js";

/** @import { Child } from "../core/dom.js" */

stylesheets(import.meta.url, "projector.css");

/**
 * @param {{title: string, back: string, about: Child, board: Child, code: string, caption: Child, link: string}} parts
 * @param {AbortSignal} signal
 * @returns {import("../core/router.js").Page}
 */
export function projectorPage({ title, back, about, board, code, caption, link }, signal) {
  keepAwake(signal, !signal.aborted);
  signal.addEventListener("abort", () => keepAwake(signal, false));
  const content = h(
    "div",
    { class: "projector felt" },
    h("header", {}, iconLink("back", t("ui.back"), back), h("div", {}, h("h1", {}, title), about)),
    h("section", { class: "stack" }, board),
    h("aside", {}, h("img", { src: code, alt: t("table.qr") }), caption, h("small", {}, link)),
  );
  return { title, content, immersive: true };
}
