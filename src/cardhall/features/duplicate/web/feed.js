import { render } from "../../../web/core/dom.js";

/** @import { DealSet } from "../rules/comparison.py" */

export const STANDINGS_SHOWN = 50;
const BOTS_POLL_MS = 1500;

/** A set of deals as the server last gave it. It asks again while a bot's result is still to come. */
export class SetFeed {
  /** @type {DealSet | undefined} */
  #set;
  /** @type {Set<(set: DealSet) => void>} */
  #watchers = new Set();
  #asked = 0;
  #timer = 0;
  #ask;

  /** @param {() => Promise<DealSet>} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {(set: DealSet) => void} draw called with each answer, and now if there has been one */
  watch(draw) {
    this.#watchers.add(draw);
    if (this.#set) draw(this.#set);
  }

  /**
   * Keeps an element's content in step with the answers.
   * @param {HTMLElement} element
   * @param {(set: DealSet) => import("../../../web/core/dom.js").Child} build
   */
  show(element, build) {
    this.watch((set) => render(element, () => build(set)));
    return element;
  }

  async load() {
    const question = ++this.#asked;
    clearTimeout(this.#timer);
    const set = await this.#ask();
    if (question !== this.#asked) return set;
    this.#set = set;
    for (const draw of this.#watchers) draw(set);
    const results = [set.me, ...(set.me?.parts ?? [])].flatMap((one) => Object.values(one?.bots ?? {}));
    if (results.includes(null)) this.#refreshSoon();
    return set;
  }

  /** As `load`, but a failure leaves the last answer standing, and is tried again if it may pass. */
  refresh() {
    this.load().catch((error) => {
      if (error.passing || error.status === 429) this.#refreshSoon();
    });
  }

  #refreshSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), BOTS_POLL_MS);
  }
}
