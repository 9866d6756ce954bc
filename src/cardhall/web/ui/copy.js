import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { field } from "./controls.js";
import { openDialog } from "./dialog.js";
import { toast } from "./notices.js";

/**
 * @param {string} text
 * @param {string} done what to tell the player
 */
export async function copyText(text, done) {
  const copying = navigator.clipboard?.writeText(text).then(() => true);
  if ((await copying?.catch(() => false)) || copySelection(text)) return toast(done);
  const words = h(
    "textarea",
    { readonly: true, autofocus: true, rows: 4, onfocus: () => words.select() },
    text,
  );
  openDialog(t("ui.not_copied"), field(t("ui.copy_by_hand"), words));
}

/**
 * The clipboard API is missing on plain HTTP, which is how a home network is served.
 * @param {string} text
 */
function copySelection(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const holder = h("textarea", { class: "sr-only", readonly: true }, text);
  // Nothing outside a modal dialog can be selected.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(holder);
  holder.focus({ preventScroll: true });
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  focused?.focus();
  return copied;
}
