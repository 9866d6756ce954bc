/** A tournament as the server last gave it, asked for again every few seconds. */

import { api } from "../../../web/core/api.js";
import { render, stylesheets } from "../../../web/core/dom.js";
import { every } from "../../../web/core/motion.js";

/** @import { Routes } from "../../../api/routes.py" */
/** @import { TournamentPage } from "../routes/following.py" */
/** @typedef {Extract<keyof Routes, `${"POST" | "DELETE"} /api/tournaments/{tournament_id}/${string}`>} Change */

stylesheets(import.meta.url, "tournaments.css");

const POLL_MS = 3000;

export class Feed {
  /** @type {Set<() => void>} */
  #watchers = new Set();
  #asked = 0;
  #signal;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  static async open(id, signal) {
    return new Feed(await api("GET /api/tournaments/{tournament_id}", { tournament_id: id }, signal), signal);
  }

  /**
   * @param {TournamentPage} latest
   * @param {AbortSignal} signal
   */
  constructor(latest, signal) {
    this.latest = latest;
    this.#signal = signal;
    // A failed refresh leaves the last answer standing until the next.
    const poll = () => document.hidden || this.refresh().catch(() => {});
    setTimeout(() => every(POLL_MS, poll, signal), POLL_MS);
    document.addEventListener("visibilitychange", poll, { signal });
  }

  async refresh() {
    const question = ++this.#asked;
    const answer = await api(
      "GET /api/tournaments/{tournament_id}",
      { tournament_id: this.latest.id },
      this.#signal,
    );
    if (question !== this.#asked) return;
    this.latest = answer;
    this.redraw();
  }

  redraw() {
    for (const draw of this.#watchers) draw();
  }

  /**
   * @template {Change} Line
   * @param {Line} line
   * @param {Omit<Routes[Line]["asks"], "tournament_id">} values
   */
  async change(line, values) {
    const reply = await api(line, /** @type {any} */ ({ ...values, tournament_id: this.latest.id }));
    await this.refresh();
    return reply;
  }

  /**
   * Keeps an element's content in step with the answers.
   * @param {HTMLElement} element
   * @param {(tournament: TournamentPage) => import("../../../web/core/dom.js").Child} build
   */
  show(element, build) {
    const draw = () => render(element, () => build(this.latest));
    this.#watchers.add(draw);
    return draw();
  }
}
