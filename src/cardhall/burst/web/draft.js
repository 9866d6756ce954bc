/** The ruleset being edited. Every change is stored at once, reaches the other tabs, and can be undone. */

import { saveWork } from "../../web/ui/saving.js";
import { storedDraft } from "./shelf.js";

/** @import { Rules } from "../hosting/wire.py" */

const MOST_UNDONE = 100;

export class Draft {
  /** @type {string[]} as JSON, oldest first */
  #earlier = [];
  /** @type {unknown} what made the last change. A run of changes by one input is undone in one step */
  #author = null;
  #json;
  /** What this tab last saw in storage, which stays null if storage is blocked. */
  #stored = JSON.stringify(storedDraft());

  /**
   * @param {Rules} rules
   * @param {(typing?: HTMLInputElement) => void} changed told the input, if one made the change
   * @param {AbortSignal} signal
   */
  constructor(rules, changed, signal) {
    this.rules = structuredClone(rules);
    this.#json = JSON.stringify(rules);
    this.changed = changed;
    // A tab that was asleep may have missed the `storage` event.
    for (const event of ["storage", "focus", "pageshow", "visibilitychange"])
      addEventListener(event, () => this.#followOtherTabs(), { signal });
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** @param {HTMLInputElement} input which has just changed `rules` in place */
  typed(input) {
    this.#record(input);
    this.#publish(input);
  }

  /** @param {(rules: Rules) => unknown} edit in place */
  rearrange(edit) {
    edit(this.rules);
    this.#record(null);
    this.#publish();
  }

  /** @param {Rules} rules */
  replace(rules) {
    this.rearrange(() => (this.rules = structuredClone(rules)));
  }

  undo() {
    this.#json = this.#earlier.pop() ?? this.#json;
    this.#author = null;
    this.rules = JSON.parse(this.#json);
    this.#publish();
  }

  store() {
    saveWork("burst.draft", this.rules);
    this.#stored = JSON.stringify(storedDraft());
  }

  /** @param {unknown} author */
  #record(author) {
    const json = JSON.stringify(this.rules);
    if (json === this.#json) return;
    if (author === null || author !== this.#author)
      this.#earlier = [...this.#earlier.slice(1 - MOST_UNDONE), this.#json];
    [this.#json, this.#author] = [json, author];
  }

  /** @param {HTMLInputElement} [typing] */
  #publish(typing) {
    this.store();
    this.changed(typing);
  }

  #followOtherTabs() {
    const stored = storedDraft();
    if (!stored || JSON.stringify(stored) === this.#stored) return;
    [this.rules, this.#stored] = [stored, JSON.stringify(stored)];
    this.#record("another tab");
    this.changed();
  }
}
