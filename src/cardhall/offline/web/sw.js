// Keeps the whole site on the device. The build puts `VERSION` and `FILES` before this.
// A new version waits until every page of the old one is closed, so the two never mix.

const PREFIX = `cardhall ${registration.scope} `;
const CACHE = PREFIX + VERSION;
const AT_ONCE = 6;
const UNASKED_MS = 60_000;

async function keepFiles() {
  const progress = new BroadcastChannel(registration.scope);
  // A page that is still starting needs the link for itself.
  await new Promise((start) => {
    progress.onmessage = start;
    setTimeout(start, UNASKED_MS);
  });
  const cache = await caches.open(CACHE);
  const left = Object.entries(FILES);
  const total = left.reduce((sum, [, { bytes }]) => sum + bytes, 0);
  let done = 0;
  async function keepSome() {
    for (let next; (next = left.pop());) {
      const [path, { hash, bytes }] = next;
      // What an earlier try fetched is kept, since a tunnel may have ended it.
      if (!(await cache.match(path))) {
        // Copied, because a host may redirect index.html, and a page cannot be given a redirected reply.
        const reply = await fetch(path, { integrity: hash, cache: "no-cache" });
        await cache.put(path, new Response(await reply.blob(), { headers: reply.headers }));
      }
      progress.postMessage({ done: (done += bytes), total });
    }
  }
  // A large file takes long on a slow link, and silence would be taken for an install that is stuck.
  const alive = setInterval(() => progress.postMessage({ done, total }), 2000);
  try {
    await Promise.all(Array.from({ length: AT_ONCE }, keepSome));
  } catch (error) {
    progress.postMessage({ failure: error.name });
    throw error;
  } finally {
    clearInterval(alive);
  }
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(keepFiles()));
addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
addEventListener("fetch", (event) => {
  const path = event.request.url.split(/[?#]/)[0].replace(registration.scope, "") || "index.html";
  if (event.request.method !== "GET" || !Object.hasOwn(FILES, path)) return;
  const kept = caches.match(path, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((reply) => reply ?? fetch(path, { integrity: FILES[path].hash })));
});
