/** Ways to tell the player something without taking the focus. */

import { Refusal } from "../core/api.js";
import { diagnosed, wayToDevice } from "../core/connection.js";
import { h, part } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { openDialog } from "./dialog.js";

const TOAST_MS = 4500;
const KEPT_LINES = 30;

/** @param {string} text shown for a few seconds, and read aloud */
export function toast(text) {
  const note = h("p", { class: "toast" }, text);
  // A modal dialog covers the page and silences it, so the note goes inside.
  const inDialog = [...document.querySelectorAll("dialog[open] .toasts")].at(-1);
  (inDialog ?? part("toasts")).replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** @param {string} text for screen readers alone */
export function announce(text) {
  const log = part("announcer");
  log.append(h("p", {}, text));
  if (log.childElementCount > KEPT_LINES) log.firstElementChild?.remove();
}

/**
 * The words for a failure. Anything but a refusal is a fault of ours, and is logged as well.
 * @param {unknown} error
 */
export function reasonFor(error) {
  if (error instanceof Refusal) return error.message;
  console.error(error);
  return t("ui.failed");
}

/**
 * Tells the player of a failure, unless it only means that they left the page.
 * @param {unknown} thrown
 * @param {(reason: string) => unknown} [show]
 */
export async function complain(thrown, show = toast) {
  const error = await diagnosed(thrown);
  if (isAbort(error)) return;
  const instead = await wayToDevice(error);
  if (!instead || show !== toast) show(reasonFor(error));
  if (instead && !document.querySelector("dialog.no-connection"))
    openDialog(t("ui.no_connection"), h("p", {}, t("ui.no_connection.kept")), {
      actions: instead,
      look: "no-connection",
    });
}

/** @param {unknown} error */
export function isAbort(error) {
  return error instanceof DOMException && error.name === "AbortError";
}
