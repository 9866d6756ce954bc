/** The tables to which this account is invited. Only an account asks, and only while in view. */

import { api } from "../../../web/core/api.js";
import { onPlayer, player } from "../../../web/core/session.js";

/** @import { Invitation } from "../../../web/wire.js" */

const POLL_MS = 10_000;

/** @type {{invitations: Invitation[]}} */
export let people = { invitations: [] };

const changes = new EventTarget();
let timer = 0;
let asked = 0;

/**
 * @param {() => void} listener called now and on each answer
 * @param {AbortSignal} signal
 */
export function watchPeople(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  listener();
}

/** Asks now, and again every few seconds. A failure leaves the last answer standing. */
export async function checkPeople() {
  const question = ++asked;
  clearTimeout(timer);
  if (document.hidden && player) return;
  const account = player !== null && !player.guest;
  const answer = account ? await api.get("/api/people").catch(() => people) : { invitations: [] };
  if (question !== asked) return;
  people = answer;
  changes.dispatchEvent(new Event("change"));
  if (account) timer = setTimeout(checkPeople, POLL_MS);
}

onPlayer(checkPeople);
document.addEventListener("visibilitychange", checkPeople);
