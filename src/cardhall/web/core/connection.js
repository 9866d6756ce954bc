/** Tells a hall that is out of reach, or has been upgraded, from a fault of the page's own. */

import { Refusal, transport, unreachable } from "./api.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";

const RETRY_MS = 3000;

/** Where a hall serves the offline app. */
export const DEVICE_SITE = new URL("/offline/", location.origin);

/** @param {URL} site whose service worker is wanted, and not the hall's own */
export async function registrationOf(site) {
  const found = await navigator.serviceWorker?.getRegistration(site).catch(() => undefined);
  return found?.scope === site.href ? found : undefined;
}

/** @param {URL} site */
export async function isKept(site) {
  return Boolean((await registrationOf(site))?.active);
}

/** @returns {Promise<number>} what the hall answers for this very module, or 0 */
async function ownStatus() {
  const options = {
    method: "HEAD",
    cache: /** @type {const} */ ("no-store"),
    signal: AbortSignal.timeout(RETRY_MS),
  };
  return (await fetch(import.meta.url, options).catch(() => null))?.status ?? 0;
}

/** After an upgrade the hall no longer has this page's modules, and only a reload brings the new ones. */
export async function reloadIfOutdated() {
  if (!transport.onDevice && (await ownStatus()) === 404) location.reload();
}

/** A browser does not ask again for a module that it once failed to fetch, until the page is reloaded. */
let lacksModule = false;

/**
 * The error itself, unless it came of a module that could not be fetched.
 * @param {unknown} error
 */
export async function diagnosed(error) {
  if (!(error instanceof TypeError) || transport.onDevice) return error;
  const status = await ownStatus();
  if (status === 0 || status >= 500) {
    lacksModule = true;
    return unreachable();
  }
  if (status !== 404 && !lacksModule) return error;
  location.reload();
  return new DOMException("Reloading", "AbortError");
}

/**
 * The address at which the offline app takes over from this page, if the hall is lost and the app is kept.
 * @param {unknown} error
 */
export async function deviceAddress(error) {
  const isLost = error instanceof Refusal && error.status === 0 && !transport.onDevice;
  const from = location.pathname + location.search + location.hash;
  return isLost && (await isKept(DEVICE_SITE))
    ? `${DEVICE_SITE.pathname}?${new URLSearchParams({ from })}`
    : null;
}

/** @param {unknown} error */
export async function wayToDevice(error) {
  const href = await deviceAddress(error);
  return href === null ? null : h("a", { class: "button primary", href }, t("device.open"));
}
