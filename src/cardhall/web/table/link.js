/** The socket to one table. It notices a dead link, comes back by itself, and resends what was not acknowledged. */

import { transport } from "../core/api.js";
import { reloadIfOutdated } from "../core/connection.js";

/** @import { ChatLine, TableMessage } from "./types.js" */

const TICK_MS = 3000;
const SILENT_TICKS_BEFORE_DEAD = 3;
const RETRY_MS = [250, 500, 1000, 2000, 3000];
/** A move's id is stored for ever, and need only differ from that seat's others. */
const ID_BYTES = 6;
const SHUT_OUT = [4401, 4403, 4404];

/**
 * @typedef {object} Listener
 * @property {(message: TableMessage) => void} table
 * @property {(lines: ChatLine[]) => void} chat
 * @property {(up: boolean) => void} link
 * @property {(reason: string) => void} refused
 * @property {() => void} shutOut the server will not have us back
 */

/**
 * Applies a patch as `hall/patches.py` defines it. The result shares with `old` whatever did not change.
 * @param {any} old
 * @param {any} patch
 * @returns {any}
 */
function patched(old, patch) {
  if (Array.isArray(patch)) return patch[0];
  const changed = Array.isArray(old) ? [...old] : { ...old };
  for (const key of Object.keys(patch)) changed[key] = patched(old[key], patch[key]);
  return changed;
}

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {turn: string, move: unknown, settle: (stored: boolean) => void}>} */
  #unacknowledged = new Map();
  /** @type {any} the last table message, to which the next patch applies */
  #table = null;
  #answeredTurns = new Set();
  #silentTicks = 0;
  #failures = 0;
  #retry = 0;
  #id;
  #listener;

  /**
   * @param {string} id
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(id, listener, signal) {
    this.#id = id;
    this.#listener = listener;
    if (signal.aborted) return;
    const pinger = setInterval(() => this.#ping(), TICK_MS);
    addEventListener("online", () => this.#open(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(pinger);
      this.#close();
    });
    this.#open();
  }

  /**
   * @param {string} turn
   * @param {unknown} move
   * @returns {Promise<boolean>} whether it was stored
   */
  async move(turn, move) {
    if (this.#answeredTurns.has(turn)) return false;
    this.#answeredTurns.add(turn);
    // randomUUID is missing on plain HTTP, which is how a home network is served.
    const id = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(ID_BYTES))));
    const stored = await new Promise((settle) => {
      this.#unacknowledged.set(id, { turn, move, settle });
      this.#send({ type: "move", turn, id, move });
    });
    this.#unacknowledged.delete(id);
    if (!stored) this.#answeredTurns.delete(turn);
    return stored;
  }

  #open() {
    this.#close();
    const socket = (this.#socket = transport.socket(this.#id));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => (SHUT_OUT.includes(event.code) ? this.#listener.shutOut() : this.#lost());
  }

  #close() {
    clearTimeout(this.#retry);
    this.#silentTicks = 0;
    if (!this.#socket) return;
    // A dead socket may take minutes to close, and must not be heard from meanwhile.
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lost() {
    this.#close();
    this.#listener.link(false);
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // The spread keeps a restarted server from meeting everyone in the same instant.
    this.#retry = setTimeout(() => this.#open(), wait * (0.75 + Math.random() / 2));
  }

  /** A link that has brought anything since the last tick needs no ping. */
  #ping() {
    if (!this.#socket) return;
    const silent = this.#silentTicks++;
    if (silent >= SILENT_TICKS_BEFORE_DEAD) this.#lost();
    else if (silent > 0) this.#send({ type: "ping" });
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {any} message */
  #receive(message) {
    this.#silentTicks = 0;
    if (message.type === "table") {
      this.#resume();
      this.#listener.table((this.#table = message));
    } else if (message.type === "patch") {
      this.#listener.table((this.#table = patched(this.#table, message.patch)));
    } else if (message.type === "chat") {
      this.#listener.chat(message.lines);
    } else if (message.type === "ack" || message.type === "refused") {
      if (message.type === "refused") this.#listener.refused(message.message);
      this.#unacknowledged.get(message.id)?.settle(message.type === "ack");
    }
  }

  #resume() {
    if (this.#failures) reloadIfOutdated();
    this.#failures = 0;
    this.#listener.link(true);
    for (const [id, { turn, move }] of this.#unacknowledged) this.#send({ type: "move", turn, id, move });
  }
}
