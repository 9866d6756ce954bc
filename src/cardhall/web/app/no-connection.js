/** Runs with no other module, since none is kept on the device. */

const RETRY_MS = 3000;

function language() {
  try {
    return JSON.parse(localStorage["cardhall.1.settings"]).language ?? navigator.language;
  } catch {
    return navigator.language;
  }
}

async function resumeIfReachable() {
  const reply = await fetch("/manifest.webmanifest", {
    cache: "no-store",
    signal: AbortSignal.timeout(RETRY_MS),
  }).catch(() => null);
  if (reply?.ok) location.reload();
  else setTimeout(resumeIfReachable, RETRY_MS);
}

const shown = String(language()).startsWith("ko") ? "ko" : "en";
document.documentElement.lang = shown;
for (const part of document.querySelectorAll("div")) part.hidden = part.dataset.language !== shown;

setTimeout(resumeIfReachable, RETRY_MS / 3);
const device = await navigator.serviceWorker.getRegistration("/offline/");
const isKept = Boolean(device?.active && device.scope.endsWith("/offline/"));
const from = new URLSearchParams({ from: location.pathname + location.search + location.hash });
for (const link of document.querySelectorAll("a"))
  Object.assign(link, { hidden: !isKept, search: `${from}` });

export {};
