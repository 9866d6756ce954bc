/** Gives the screens a `fetch` and a socket that lead to the device's worker, in place of a server. */

import { Refusal, transport } from "../../web/core/api.js";
import { t } from "../../web/core/i18n.js";
import { settings } from "../../web/core/settings.js";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** @type {Map<number, (reply: {text?: string, failure?: string}) => void>} */
const listeners = new Map();
let numbered = 0;

worker.onmessage = ({ data }) => {
  if (data.failure) console.error(data.failure);
  listeners.get(data.number)?.(data);
};
/** A worker whose own script is missing or broken answers nothing. */
const broken = new Promise((resolve) => (worker.onerror = () => resolve({})));
worker.postMessage({ method: "start", values: [] });

/** @type {typeof transport.fetch} */
async function ask(path, { method, body, signal }) {
  const number = ++numbered;
  /** @type {{text?: string}} */
  const { text } = await new Promise((resolve) => {
    listeners.set(number, resolve);
    broken.then(resolve);
    worker.postMessage({
      number,
      method: "request",
      values: [method, path, body ?? "{}", settings.language],
    });
  });
  listeners.delete(number);
  signal?.throwIfAborted();
  if (text === undefined) throw new Refusal("failed", t("device.failed"), 500);
  const { status, reply, name } = JSON.parse(text);
  const named = name && { "Content-Disposition": `attachment; filename="${name}"` };
  return new Response(JSON.stringify(reply), {
    status,
    headers: { "Content-Type": "application/json", ...named },
  });
}

/** As much of a WebSocket as a table's link uses. */
class WorkerSocket {
  readyState = WebSocket.OPEN;
  /** @type {((event: any) => void) | null} */
  onmessage = null;
  /** @type {((event: any) => void) | null} */
  onclose = null;
  #number = ++numbered;

  /** @param {string} table */
  constructor(table) {
    listeners.set(this.#number, ({ text }) => (text ? this.onmessage?.({ data: text }) : this.onclose?.({})));
    this.#call("watch", table, settings.language);
  }

  /** @param {string} text */
  send(text) {
    this.#call("receive", text);
  }

  close() {
    listeners.delete(this.#number);
    this.#call("stop_watching");
  }

  /**
   * @param {string} method
   * @param {string[]} values
   */
  #call(method, ...values) {
    worker.postMessage({ number: this.#number, method, values });
  }
}

Object.assign(transport, {
  onDevice: true,
  fetch: ask,
  socket: (/** @type {string} */ table) => new WorkerSocket(table),
});
