/** Calls a player back to a hidden page with a system notification, if they have allowed that. */

import { Refusal } from "./api.js";
import { t } from "./i18n.js";
import { go, here } from "./router.js";
import { changeSetting, settings } from "./settings.js";

/** @type {Set<string>} */
const told = new Set();

export const mayCall = () => settings.calls && window.Notification?.permission === "granted";

export async function allowCalls() {
  const isAllowed = navigator.serviceWorker && (await window.Notification?.requestPermission()) === "granted";
  if (!isAllowed) throw new Refusal("no_calls", t("settings.calls.refused"), 400);
  changeSetting("calls", true);
}

/**
 * @param {string} occasion each is called once at most, and not at all if the page was in view for it
 * @param {string} words
 * @param {string} path where a tap leads. A later call to the same place replaces this one
 */
export async function call(occasion, words, path) {
  if (told.has(occasion)) return;
  told.add(occasion);
  if (!document.hidden || !mayCall()) return;
  const worker = await navigator.serviceWorker.ready;
  const options = { body: words, tag: path, renotify: true, icon: "/icon-192.png", data: { path } };
  await worker.showNotification("Cardhall", options);
}

export function answerCalls() {
  navigator.serviceWorker?.addEventListener("message", ({ data }) => here().pathname === data || go(data));
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden || !mayCall()) return;
    for (const shown of await (await navigator.serviceWorker.ready).getNotifications()) shown.close();
  });
}
