/** A game with real cards, as this browser keeps it. Each change is stored at once, and then scored by the server. */

import { api, Refusal } from "../../../web/core/api.js";
import { t } from "../../../web/core/i18n.js";
import { recall, remember } from "../../../web/core/settings.js";
import { reasonFor } from "../../../web/ui/notices.js";
import { readRules } from "../presets.js";
import { bidsAreIn, blankEntry, hasBids } from "./entry.js";

/** @import { Scored } from "../../hosting/routes.py" */
/** @import { Rules } from "../../rules/options.py" */
/** @import { Entry } from "./entry.js" */

/**
 * @typedef {object} PadGame
 * @property {string[]} names by seat
 * @property {Rules} rules
 * @property {Entry[]} hands
 * @property {Entry} draft the hand being played
 * @property {{index: number, entry: Entry} | null} correction an earlier hand, while it is being changed
 * @property {Scored} scored the server's last answer, cut back to the hands that have not changed since
 */

const STORED_AS = "spades.scorepad";
const RETRY_MS = 3000;

/** @type {Scored} */
const UNSCORED = { sheets: [], winner: null, next: null, fault: null };

export class Scorepad {
  game = storedGame();
  /** Why the server gave no answer, while that lasts. */
  trouble = "";
  #asked = 0;
  #retry = 0;
  #changed;
  #signal;

  /**
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(changed, signal) {
    this.#changed = changed;
    this.#signal = signal;
    addEventListener("online", () => this.score(), { signal });
    // Without this, a second tab would write its older game over the first one's.
    addEventListener("storage", ({ key }) => key?.endsWith(STORED_AS) && this.#reload(), { signal });
  }

  /**
   * @param {string[]} names
   * @param {Rules} rules
   * @param {Entry[]} [hands] kept from the game so far, to be scored again
   */
  begin(names, rules, hands = []) {
    const old = hands === this.game?.hands ? this.game : null;
    const sameRules = old && JSON.stringify(old.rules) === JSON.stringify(rules);
    const scored = sameRules ? old.scored : UNSCORED;
    this.game = { names, rules, hands, draft: old?.draft ?? blankEntry(rules), correction: null, scored };
    this.#store();
    return this.score();
  }

  /** @param {Entry} entry as it now stands: the correction if there is one, or else the draft */
  note(entry) {
    const game = this.#game;
    const [before, after] = [game.draft, entry].map(({ bids, blind }) => `${bids} ${blind}`);
    const newBids = !game.correction && before !== after;
    if (game.correction) game.correction.entry = entry;
    else game.draft = entry;
    if (newBids && game.scored.fault?.hand === game.hands.length + 1)
      game.scored = { ...game.scored, fault: null };
    this.#store();
    if (newBids && bidsAreIn(game.rules, entry)) this.score();
  }

  /** Writes the correction or the draft into the game. */
  async save() {
    const game = this.#game;
    const { index, entry } = game.correction ?? { index: game.hands.length, entry: game.draft };
    if (!game.correction) game.draft = blankEntry(game.rules);
    game.hands[index] = entry;
    await this.#scoreFrom(index);
    if (this.#game.scored.fault?.hand === index + 1) this.correct(index);
  }

  /** @param {number | null} index null to leave the hand as it was */
  correct(index) {
    this.#game.correction = index === null ? null : { index, entry: this.#game.hands[index] };
    this.#store();
  }

  /** @param {number} index */
  remove(index) {
    this.#game.hands.splice(index, 1);
    return this.#scoreFrom(index);
  }

  /** Has the hands scored, and the draft's bids checked. It tries again until the server answers. */
  async score() {
    if (!this.game || this.#signal.aborted) return;
    clearTimeout(this.#retry);
    const asked = ++this.#asked;
    const { rules, hands, draft } = this.game;
    const playing = hasBids(rules, hands.length) && bidsAreIn(rules, draft) ? draft : null;
    const slow = setTimeout(() => {
      if (asked !== this.#asked) return;
      this.trouble = t("scorepad.slow");
      this.#changed();
    }, RETRY_MS);
    try {
      const scored = await api("POST /api/spades/score", { rules, hands, playing }, this.#signal);
      if (asked !== this.#asked) return;
      this.game.scored = scored;
      this.trouble = "";
    } catch (error) {
      if (asked !== this.#asked || this.#signal.aborted) return;
      this.trouble = reasonFor(error);
      if (error instanceof Refusal && (error.passing || error.status === 429))
        this.#retry = setTimeout(() => this.score(), RETRY_MS);
    } finally {
      clearTimeout(slow);
    }
    this.#store();
  }

  get #game() {
    return /** @type {PadGame} */ (this.game);
  }

  /** @param {number} index the first hand that has changed */
  #scoreFrom(index) {
    const game = this.#game;
    game.correction = null;
    game.scored = { ...UNSCORED, sheets: game.scored.sheets.slice(0, index) };
    this.#store();
    return this.score();
  }

  #store() {
    remember(STORED_AS, this.game);
    this.#changed();
  }

  #reload() {
    this.#asked++;
    this.game = storedGame();
    this.#changed();
  }
}

/** @returns {PadGame | null} */
function storedGame() {
  const game = recall(STORED_AS, /** @type {PadGame | null} */ (null));
  const rules = readRules(game?.rules);
  const lists = [game?.names, game?.hands, game?.draft?.bids, game?.scored?.sheets];
  return game && lists.every(Array.isArray) && game.names.length === rules.players
    ? { ...game, rules }
    : null;
}
