/** Our place in the rated queue. It is kept alive from any page, and a match takes the player to the table. */

import { api, Refusal } from "./api.js";
import { go } from "./router.js";
import { sound } from "./sound.js";

/**
 * @typedef {object} Ticket
 * @property {"idle" | "waiting" | "matched"} state
 * @property {number} waiting people in the queue
 * @property {number | null} since
 * @property {string | null} partner
 * @property {boolean} partner_ready
 * @property {string[]} invitations
 * @property {string | null} table
 * @property {number | null} blocked_until
 * @property {number} now
 */

const POLL_MS = 1000;

/** @type {Ticket | null} */
export let ticket = null;

const changes = new EventTarget();
let timer = 0;
let asked = 0;

/**
 * @param {() => void} listener called now and on each answer
 * @param {AbortSignal} signal
 */
export function watchQueue(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  listener();
}

/** @param {string} [partner] */
export const joinQueue = (partner) => ask(() => api.post("/api/queue", { partner }), true);
export const leaveQueue = () => ask(() => api.delete("/api/queue"));

export async function checkQueue() {
  try {
    await ask(() => api.get("/api/queue"));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!error.passing && error.status !== 429) settle(null);
  }
}

/**
 * @param {() => Promise<Ticket>} send
 * @param {boolean} [joining]
 */
async function ask(send, joining = false) {
  const question = ++asked;
  clearTimeout(timer);
  try {
    const answer = await send();
    // A slow poll must not overwrite the answer to a later join or leave.
    if (question !== asked) return;
    const found = answer.state === "matched" && (joining || ticket?.state === "waiting");
    settle(answer);
    if (found) {
      sound("good");
      go(`/t/${answer.table}`);
    }
  } finally {
    if (question === asked && ticket?.state === "waiting") timer = setTimeout(checkQueue, POLL_MS);
  }
}

/** @param {Ticket | null} answer */
function settle(answer) {
  ticket = answer;
  changes.dispatchEvent(new Event("change"));
}
