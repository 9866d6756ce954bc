/** The device's hall: starts Python, and passes the page's requests and sockets to `device.py`. */

import { store } from "./store.js";

const RUNTIME = new URL("../../../runtime/", import.meta.url);

/**
 * The runtime waits for ever if its WebAssembly fails to load, or if the host gives that file the wrong type.
 * @returns {Promise<never>}
 */
function compileFailure() {
  const { instantiateStreaming } = WebAssembly;
  const headers = { "Content-Type": "application/wasm" };
  return new Promise((_, fail) => {
    WebAssembly.instantiateStreaming = async (source, imports) => {
      const typed = Promise.resolve(source).then(({ body }) => new Response(body, { headers }));
      const instance = instantiateStreaming(typed, imports);
      instance.catch(fail);
      return instance;
    };
  });
}

/** @param {number | undefined} seed makes the deals and the bots repeat */
async function start(seed) {
  const app = fetch(new URL("app.zip", RUNTIME)).then((reply) => reply.arrayBuffer());
  const { loadPyodide } = await import(new URL("pyodide.js", RUNTIME).href);
  const python = await Promise.race([loadPyodide(), compileFailure()]);
  python.unpackArchive(await app, "zip", { extractDir: "/app" });
  python.runPython("import sys; sys.path.append('/app')");
  const games = python.FS.readFile("/app/games.json", { encoding: "utf8" });
  return python.pyimport("cardhall.offline.device").Device(store, games, seed);
}

/** @type {Promise<any> | undefined} */
let started;

/** Each message names a method of `Device`. Its replies carry the number of that call or socket. */
self.onmessage = async ({ data: { number, method, values } }) => {
  if (method === "start") return void (started = start(values[0]));
  const send = (/** @type {string} */ text) => self.postMessage({ number, text });
  try {
    const device = await started;
    if (method === "watch") await device.watch(number, ...values, send);
    else if (method === "request") send(await device.request(...values));
    else await device[method](number, ...values);
  } catch (error) {
    self.postMessage({ number, failure: String(error) });
  }
};
