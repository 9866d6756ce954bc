/** The games that this browser keeps. Each change is stored at once, and then scored. */

import { Refusal } from "../../../web/core/api.js";
import { deviceAddress } from "../../../web/core/connection.js";
import { t } from "../../../web/core/i18n.js";
import { recall, remember } from "../../../web/core/settings.js";
import { reasonFor } from "../../../web/ui/notices.js";
import { saveWork } from "../../../web/ui/saving.js";
import { bidsAreIn, blankEntry, isByTeam } from "./entry.js";
import { readGame, score } from "./game.js";

/** @import { Entry } from "./entry.js" */
/** @import { PadGame } from "./game.js" */

const [OPEN, SHELF] = ["spades.scorepad", "spades.scorepad.shelf"];
const MOST_GAMES = 50;
const RETRY_MS = 3000;

export class Scorepad {
  /** The one that is open. */
  game = readGame(recall(OPEN, null));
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
    addEventListener("storage", ({ key }) => key?.includes(OPEN) && this.#reload(), { signal });
  }

  /** The other games, the last opened first. */
  get shelf() {
    const games = [recall(SHELF, [])].flat().flatMap((written) => readGame(written) ?? []);
    return games.filter(({ started }) => started !== this.game?.started);
  }

  /** @param {PadGame} game takes the place of the open one, which is shelved if anything is written in it */
  open(game) {
    const others = [
      ...(this.game?.hands.length || this.game?.corrections.length ? [this.game] : []),
      ...this.shelf,
    ];
    if (others.filter(({ started }) => started !== game.started).length >= MOST_GAMES)
      throw new Refusal("full", t("scorepad.shelf.full", { count: MOST_GAMES }), 400);
    // The shelf first, with both games on it, so that storage running out loses neither.
    if (others.length && !remember(SHELF, others))
      throw new Refusal("storage", t("scorepad.shelf.unsaved"), 400);
    this.game = game;
    if (this.#store()) remember(SHELF, this.shelf);
    return this.score();
  }

  /** @param {PadGame} game on the shelf */
  discard(game) {
    saveWork(
      SHELF,
      this.shelf.filter(({ started }) => started !== game.started),
    );
    this.#changed();
  }

  /** @param {Partial<PadGame>} changes to the open game, all of which is then scored again */
  change(changes) {
    Object.assign(this.#game, changes);
    this.#store();
    return this.score();
  }

  /** @param {Entry} entry as it now stands: the hand being changed if there is one, or else the draft */
  note(entry) {
    const game = this.#game;
    const [before, after] = [game.draft, entry].map(({ bids, blind }) => `${bids} ${blind}`);
    const newBids = !game.editing && before !== after;
    if (game.editing) game.editing.entry = entry;
    else game.draft = entry;
    if (newBids && game.scored.fault?.hand === game.hands.length + 1)
      game.scored = { ...game.scored, fault: null };
    this.#store();
    if (newBids && bidsAreIn(game.rules, entry)) this.score();
  }

  /** Writes the hand being changed, or else the draft, into the game. */
  async save() {
    const game = this.#game;
    const { index, entry } = game.editing ?? { index: game.hands.length, entry: game.draft };
    if (!game.editing) game.draft = blankEntry(game.rules, isByTeam(game.rules, entry));
    game.hands[index] = entry;
    await this.#scoreFrom(index);
    if (this.game === game && game.scored.fault?.hand === index + 1) this.edit(index);
  }

  /** Whether an earlier hand has been changed, and not yet scored. */
  get hasEdits() {
    const { editing, hands } = this.#game;
    return editing !== null && JSON.stringify(editing.entry) !== JSON.stringify(hands[editing.index]);
  }

  /** @param {number | null} index null to leave the hand as it was */
  edit(index) {
    this.#game.editing = index === null ? null : { index, entry: this.#game.hands[index] };
    this.#store();
  }

  /** @param {number} index */
  remove(index) {
    this.#game.hands.splice(index, 1);
    for (const correction of this.#game.corrections) if (correction.after > index) correction.after--;
    return this.#scoreFrom(index);
  }

  /** It tries again until the server answers. Where the offline app is kept, that takes over. */
  async score() {
    if (!this.game || this.#signal.aborted) return;
    clearTimeout(this.#retry);
    const asked = ++this.#asked;
    const slow = setTimeout(
      () => asked === this.#asked && this.#wait(new Refusal("slow", t("scorepad.slow"), 0)),
      RETRY_MS,
    );
    try {
      const scored = await score(this.game, this.#signal);
      if (asked !== this.#asked) return;
      [this.game.scored, this.trouble] = [scored, ""];
      this.#store();
    } catch (error) {
      if (asked !== this.#asked || this.#signal.aborted) return;
      if (error instanceof Refusal && (error.passing || error.status === 429))
        this.#retry = setTimeout(() => this.score(), RETRY_MS);
      await this.#wait(error);
    } finally {
      clearTimeout(slow);
    }
  }

  /** @param {unknown} error */
  async #wait(error) {
    this.trouble = reasonFor(error);
    const address = this.#store() && (await deviceAddress(error));
    if (address && !this.#signal.aborted) window.open(address, "_self");
  }

  get #game() {
    return /** @type {PadGame} */ (this.game);
  }

  /** @param {number} index the first hand that has changed */
  #scoreFrom(index) {
    return this.change({ editing: null, scored: { sheets: this.#game.scored.sheets.slice(0, index) } });
  }

  #store() {
    const stored = saveWork(OPEN, this.game);
    this.#changed();
    return stored;
  }

  #reload() {
    this.#asked++;
    this.game = readGame(recall(OPEN, null));
    this.#changed();
  }
}
