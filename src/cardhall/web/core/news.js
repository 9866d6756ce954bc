/** What the hall's features have to tell an account, asked for every few seconds from whichever page is open. */

import { api, transport } from "./api.js";
import { mayCall } from "./calls.js";
import { onPlayer, player } from "./session.js";

const [POLL_MS, EAGER_POLL_MS] = [10_000, 2000];

/** @type {(import("../../server/home.py").News & import("../../server/feature.py").NewsLines) | null} */
export let news = null;

const changes = new EventTarget();
let [timer, asked, isEager] = [0, 0, false];

/**
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onNews(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

/** A listener calls this to have the next answer sooner. */
export const hurryNews = () => (isEager = true);

/** Asks now, and again later. A hidden page asks only if it may call its player. A failure changes nothing. */
export async function checkNews() {
  const question = ++asked;
  clearTimeout(timer);
  const isAccount = player !== null && !player.guest && !transport.onDevice;
  if (isAccount && document.hidden && !mayCall()) return;
  const answer = isAccount ? await api("GET /api/news", {}).catch(() => news) : null;
  if (question !== asked) return;
  [news, isEager] = [/** @type {typeof news} */ (answer), false];
  changes.dispatchEvent(new Event("change"));
  if (isAccount) timer = setTimeout(checkNews, isEager ? EAGER_POLL_MS : POLL_MS);
}

export function startNews() {
  onPlayer(() => {
    news = null;
    checkNews();
  });
  document.addEventListener("visibilitychange", checkNews);
  checkNews();
}
