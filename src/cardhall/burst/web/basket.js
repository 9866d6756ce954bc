/** @import { Rules, Ticks } from "../hosting/wire.py" */

/** Boxes ticked in pencil: free to change until they are confirmed. */
export class Basket {
  /**
   * @param {Rules} rules
   * @param {Ticks} owned
   * @param {number} points
   */
  constructor(rules, owned, points) {
    this.rules = rules;
    this.owned = owned;
    this.points = points;
    this.bought = owned.map(() => 0);
  }

  get left() {
    return this.bought.reduce((left, count, track) => left - this.#cost(track, count), this.points);
  }

  get empty() {
    return this.left === this.points;
  }

  /** The tracks on which one more box could still be paid for. */
  get open() {
    return this.rules.tracks.filter((_, track) =>
      this.reaches(track, this.owned[track] + this.bought[track]),
    );
  }

  /**
   * Whether this box can be ticked, along with those to its left.
   * @param {number} track
   * @param {number} box
   */
  reaches(track, box) {
    const count = box + 1 - this.owned[track];
    if (count < 1 || box >= this.rules.tracks[track].boxes.length) return false;
    return this.#cost(track, count) - this.#cost(track, this.bought[track]) <= this.left;
  }

  /**
   * Ticks up to this box, or rubs out from it onwards.
   * @param {number} track
   * @param {number} box
   */
  toggle(track, box) {
    const before = box - this.owned[track];
    if (this.reaches(track, box)) this.bought[track] = before < this.bought[track] ? before : before + 1;
  }

  clear() {
    this.bought.fill(0);
  }

  /**
   * @param {number} track
   * @param {number} count
   */
  #cost(track, count) {
    const from = this.owned[track];
    return this.rules.tracks[track].boxes.slice(from, from + count).reduce((sum, [cost]) => sum + cost, 0);
  }
}
