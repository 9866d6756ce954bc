/** Has the browser keep the offline site, by installing its service worker. */

import { isKept, registrationOf } from "../../web/core/connection.js";
import { sleep } from "../../web/core/motion.js";

/** Browsers allow a service worker only over HTTPS, or on localhost. */
export const canKeep = "serviceWorker" in navigator;

/** An install that brings no news for this long is given up. */
const STALL_MS = 15_000;
const MOST_TRIES = 3;

/**
 * Registers the worker, which fetches nothing until `keep` asks. Call it while the page is idle: if a busy
 * page is reloaded before WebKit has told it of the registration, that install never starts, nor any later one.
 * @param {URL} site
 */
export function register(site) {
  return navigator.serviceWorker.register(new URL("sw.js", site));
}

/**
 * Ends once every file is on the device. It fails with the key of the text that says why not.
 * @param {URL} site
 * @param {(fraction: number) => void} progress
 */
export async function keep(site, progress) {
  const news = new BroadcastChannel(site.href);
  let failure = "device.keep.failed";
  let heardAt = Date.now();
  news.onmessage = ({ data }) => {
    if (!data.wanted) heardAt = Date.now();
    if (data.failure === "QuotaExceededError") failure = "device.keep.full";
    else if (data.total) progress(data.done / data.total);
  };
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    // With no connection the check for a new version fails, and the version that is kept stands.
    let ended = false;
    install(site)
      .finally(() => (ended = true))
      .catch(() => {});
    for (heardAt = Date.now(); !ended && Date.now() - heardAt < STALL_MS; await sleep(100))
      news.postMessage({ wanted: true });
    // A reload can make an install fail. What it fetched is kept for the next try.
    if (!ended || (await isKept(site)) || failure === "device.keep.full") break;
  }
  news.close();
  if (!(await isKept(site))) throw new Error(failure);
  // Otherwise a browser that runs short of space may drop the files and the games.
  navigator.storage?.persist?.();
}

/** @param {URL} site */
async function install(site) {
  const { installing } = await register(site);
  while (installing && installing.state !== "activated" && installing.state !== "redundant") {
    // A new version stays installed, and waits, while the old one has a page open.
    if (installing.state === "installed" && (await isKept(site))) break;
    await sleep(100);
  }
}

/**
 * Frees the files. Games stay, so that none is lost before it is handed in.
 * @param {URL} site
 */
export async function drop(site) {
  await (await registrationOf(site))?.unregister();
  const names = (await caches.keys()).filter((name) => name.startsWith(`cardhall ${site.href} `));
  await Promise.all(names.map((name) => caches.delete(name)));
}
