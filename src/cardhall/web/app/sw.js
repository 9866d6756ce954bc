// A hall's service worker. It answers notifications, and keeps one page, for when the hall cannot be reached.
// Modules and replies from /api go straight to the network, so none can be stale.

const CACHE = "cardhall no-connection 2";
const PAGE = "/no-connection.html";
const FILES = [PAGE, "/no-connection.css", "/no-connection.js", "/icon-192.png"];
/** In a tunnel a request may hang for minutes before it fails. */
const PATIENCE_MS = 10_000;
/** What a proxy answers for a hall that it cannot reach. */
const GATEWAY_FAULTS = [502, 503, 504];

async function pageOrNotice(request) {
  const late = new Promise((_, fail) => setTimeout(fail, PATIENCE_MS));
  const reply = await Promise.race([fetch(request), late]).catch(() => Response.error());
  if (reply.type !== "error" && !GATEWAY_FAULTS.includes(reply.status)) return reply;
  return (await caches.match(PAGE, { cacheName: CACHE })) ?? reply;
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter(
    (name) => name.startsWith("cardhall no-connection") && name !== CACHE,
  );
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

addEventListener("install", (event) => {
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(FILES))
      .then(() => skipWaiting()),
  );
});
addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (FILES.includes(path)) {
    event.respondWith(caches.match(path, { cacheName: CACHE }).then((kept) => kept ?? fetch(request)));
  } else if (request.mode === "navigate" && !/^\/(api\/|healthz|metrics)/.test(path)) {
    event.respondWith(pageOrNotice(request));
  }
});

/** Brings back the page that called, or one of the hall's others, or a new one. */
async function answer({ path }) {
  const pages = (await clients.matchAll()).filter(
    ({ url }) => !new URL(url).pathname.startsWith("/offline/"),
  );
  const page = pages.find(({ url }) => new URL(url).pathname === path) ?? pages[0];
  if (!page) return clients.openWindow(path);
  page.postMessage(path);
  return page.focus();
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(answer(event.notification.data));
});
