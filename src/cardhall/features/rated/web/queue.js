/** Our place in the rated queue. It is kept alive from any page, and a match takes the player to the table. */

import { api, Refusal } from "../../../web/core/api.js";
import { keepAwake } from "../../../web/core/awake.js";
import { call } from "../../../web/core/calls.js";
import { t } from "../../../web/core/i18n.js";
import { go, here } from "../../../web/core/router.js";
import { checkSignedIn, player } from "../../../web/core/session.js";
import { recall, remember } from "../../../web/core/settings.js";
import { sound } from "../../../web/core/sound.js";
import { redrawNotices } from "../../../web/ui/hall-notices.js";

/** @import { QueueStatus as Ticket } from "../storage/queue.py" */

const POLL_MS = 1000;
const PATIENCE_MS = 5000;

/** @type {Ticket | null} */
export let ticket = null;

/** Whether the server has stopped answering while we wait. */
export let offline = false;

let timer = 0;
let clockAhead = 0;
/** Counts requests, so that a slow poll cannot overwrite the answer to a later join or leave. */
let asked = 0;
/** Joins and leaves under way. A poll sent meanwhile could be answered first, with what is about to change. */
let changing = 0;

/** The server's time, by which `since` and `blocked_until` are counted. */
export const serverTime = () => Date.now() / 1000 + clockAhead;

/** @param {string} [partner] */
export const joinQueue = (partner) => change(() => api("POST /api/queue", { partner }));
export const leaveQueue = () => change(() => api("DELETE /api/queue", {}));

/** Call when someone signs in or out. A reload must not cost a place in the queue, so call it at the start too. */
export function resetQueue() {
  asked++;
  const eligible = player && !player.guest;
  if (!eligible) remember("queued", false);
  settle(null);
  if (eligible) checkQueue();
}

export async function checkQueue() {
  if (changing) return;
  const question = ++asked;
  clearTimeout(timer);
  try {
    const answer = await api("GET /api/queue", {}, AbortSignal.timeout(PATIENCE_MS));
    if (question === asked) receive(answer);
  } catch (error) {
    if (question !== asked) return;
    if (!(error instanceof Refusal) || error.passing || error.status === 429)
      return settle(ticket, wasQueued());
    remember("queued", false);
    settle(null);
    if (error.status === 401) checkSignedIn().catch(() => {});
  }
}

/** @param {() => Promise<Ticket>} send */
async function change(send) {
  const question = ++asked;
  changing++;
  try {
    const answer = await send();
    if (question === asked) receive(answer, true);
  } finally {
    changing--;
    pollSoon();
  }
}

function wasQueued() {
  return ticket ? ticket.state === "waiting" : recall("queued", false);
}

/**
 * @param {Ticket} answer
 * @param {boolean} [asking] whether this answers a join or a leave
 */
function receive(answer, asking = false) {
  const found = answer.table !== null && (asking || wasQueued() || ticket?.state === "idle");
  clockAhead = answer.now - Date.now() / 1000;
  remember("queued", answer.state === "waiting");
  settle(answer);
  if (found && here().pathname !== `/t/${answer.table}`) {
    sound("good");
    call(`${answer.table} found`, t("queue.found"), `/t/${answer.table}`);
    go(`/t/${answer.table}`);
  }
}

/**
 * @param {Ticket | null} answer
 * @param {boolean} [unanswered]
 */
function settle(answer, unanswered = false) {
  ticket = answer;
  offline = unanswered;
  keepAwake("queue", ticket?.state === "waiting");
  pollSoon();
  redrawNotices();
}

function pollSoon() {
  clearTimeout(timer);
  if (wasQueued()) timer = setTimeout(checkQueue, POLL_MS);
}
