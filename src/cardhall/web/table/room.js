/** The newest word on a table, for the parts of the page that never lag behind it. */

import { api } from "../core/api.js";
import { every } from "../core/motion.js";

/** @import { Routes } from "../../api/routes.py" */
/** @import { Extras, TableMessage } from "./types.js" */
/** @typedef {"POST /api/tables/{table_id}/"} Commands */
/** @typedef {keyof {[Line in keyof Routes as Line extends `${Commands}${infer Name}` ? Name : never]: 0}} Command */

const TICK_MS = 250;

export class Room {
  /** @type {Set<() => void>} */
  #watchers = new Set();
  #clockAhead = 0;
  connected = true;
  /** @type {Extras[]} */
  extras = [];
  /** @type {(player: string) => void} takes someone's lines off the chat that is shown */
  silence = () => {};

  /**
   * @param {TableMessage} message
   * @param {AbortSignal} signal
   */
  constructor(message, signal) {
    this.latest = message;
    this.signal = signal;
    this.receive(message);
    every(TICK_MS, () => this.#counting && this.#tell(), signal);
  }

  /** @param {TableMessage} message */
  receive(message) {
    this.latest = message;
    this.#clockAhead = message.now - Date.now() / 1000;
    this.#tell();
  }

  /** @param {boolean} connected */
  setConnected(connected) {
    this.connected = connected;
    this.#tell();
  }

  /** @param {() => void} draw called now, on each change, and a few times a second while a countdown runs */
  watch(draw) {
    this.#watchers.add(draw);
    draw();
  }

  /** @param {number} time on the server's clock */
  secondsUntil(time) {
    return Math.max(0, Math.ceil(time - Date.now() / 1000 - this.#clockAhead));
  }

  /**
   * @template {Command} Name
   * @param {Name} name
   * @param {Omit<Routes[`${Commands}${Name}`]["asks"], "table_id">} [body]
   */
  command(name, body) {
    return api(
      `POST /api/tables/{table_id}/${name}`,
      /** @type {any} */ ({ ...body, table_id: this.latest.id }),
    );
  }

  get #counting() {
    return this.latest.deadline !== null || this.latest.seats.some((seat) => seat.leaves_at !== null);
  }

  #tell() {
    for (const draw of this.#watchers) draw();
  }
}
