/** One seat's review of a game, asked for hand by hand until it is whole. */

import { api, Refusal } from "../../../web/core/api.js";
import { sleep } from "../../../web/core/motion.js";

/** @import { Review } from "../../coach/study/wire.py" */

const RETRY_MS = 2000;

/**
 * @param {string} id of the game
 * @param {object} options
 * @param {number | null} options.seat null for the player's own
 * @param {AbortSignal} options.signal
 * @param {(review: Review) => void} options.onProgress called at the start, and after each hand
 * @param {() => number} [options.first] a hand to judge before the others
 */
export async function analyse(id, { seat, signal, onProgress, first = () => 1 }) {
  const asked = { game_id: id, seat };
  const stored = () => withRetries(() => api("GET /api/coach/games/{game_id}/review", asked, signal));
  let review = await stored();
  onProgress(review);
  while (review.pending.length > 0) {
    const hand = review.pending.includes(first()) ? first() : review.pending[0];
    const { decisions } = await withRetries(() =>
      api("POST /api/coach/games/{game_id}/hands/{number}/review?seat", { ...asked, number: hand }, signal),
    );
    const pending = review.pending.filter((other) => other !== hand);
    const judged = [...review.decisions, ...decisions].sort((a, b) => a.hand - b.hand);
    review = pending.length > 0 ? { ...review, pending, decisions: judged, costliest: [] } : await stored();
    onProgress(review);
  }
}

/**
 * Waits its turn while the server is busy or out of reach. Leaving the page ends the wait.
 * @template T
 * @param {() => Promise<T>} ask
 */
export async function withRetries(ask) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Refusal && [0, 429, 502, 503, 504].includes(error.status))) throw error;
    }
    await sleep(RETRY_MS);
  }
}
