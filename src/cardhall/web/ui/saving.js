/** Stores a player's own work in the browser, and says so on every page for as long as some is not stored. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { remember } from "../core/settings.js";
import { redrawNotices } from "./hall-notices.js";
import { toast } from "./notices.js";

/** @type {Set<string>} */
const unsaved = new Set();

/** @type {typeof remember} */
export function saveWork(name, value) {
  const [stored, wasStored] = [remember(name, value), !unsaved.has(name)];
  if (stored === wasStored) return stored;
  if (stored) unsaved.delete(name);
  else unsaved.add(name);
  // The notice is at the top of a page that may be scrolled far down.
  if (!stored) toast(t("ui.unsaved"));
  redrawNotices();
  return stored;
}

export function unsavedNotice() {
  return unsaved.size > 0 && h("p", { class: "notice urgent" }, t("ui.unsaved"));
}
