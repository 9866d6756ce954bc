/** How a hand is parted between two rows, and where each card then lies. */

const FULL_ARC = 13;

/**
 * One row if the hand fits. Otherwise whole suits go to each row, and only one that is longer than a row is split.
 * @param {string[][]} suits each sorted, and in the order that they are shown
 * @param {number} capacity of a row
 * @param {string[]} before the upper row until now, since a suit that changes rows is hard to find again
 * @returns {[upper: string[], lower: string[]]}
 */
export function inRows(suits, capacity, before) {
  const cards = suits.flat();
  if (cards.length <= capacity) return [[], cards];
  const long = suits.find((suit) => suit.length > capacity);
  if (long) {
    const start = cards.indexOf(long[0]);
    const cut = Math.min(Math.max(cards.length >> 1, start), start + long.length);
    return [cards.slice(0, cut), cards.slice(cut)];
  }
  const uppers = Array.from({ length: 2 ** suits.length }, (_, chosen) =>
    suits.filter((_, suit) => (chosen >> suit) & 1).flat(),
  );

  /** @param {string[]} upper */
  function faults(upper) {
    const fullest = Math.max(upper.length, cards.length - upper.length);
    const stays = cards.every((card) => upper.includes(card) === before.includes(card));
    const inOrder = upper.every((card, place) => card === cards[place]);
    return 1000 * Math.max(0, fullest - capacity) + 100 * Number(!stays) + 20 * Number(!inOrder) + fullest;
  }
  const upper = uppers.reduce((best, other) => (faults(other) < faults(best) ? other : best));
  return [upper, cards.filter((card) => !upper.includes(card))];
}

/**
 * How far a card is turned from the middle of a fan. A long hand bends no further than a usual one.
 * @param {number} place
 * @param {number} count
 */
export function arcPlace(place, count) {
  return (place - (count - 1) / 2) * Math.min(1, FULL_ARC / count);
}

/**
 * What the stylesheet needs to lay a card.
 * @param {number} place counted through the upper row and then the lower
 * @param {number} upper the rows' lengths
 * @param {number} lower
 */
export function placeInRows(place, upper, lower) {
  const isUpper = place < upper;
  // Rows whose cards would line up are laid like bricks, or each pair would look like one tall card.
  const stagger = upper === lower ? (isUpper ? -0.25 : 0.25) : 0;
  return {
    fan: (isUpper ? place - (upper - 1) / 2 : place - upper - (lower - 1) / 2) + stagger,
    arc: arcPlace(place, upper + lower),
    gaps: Math.max(1, upper - 1 + 2 * Math.abs(stagger), lower - 1),
    row: isUpper ? 1 : upper ? 0 : 0.5,
  };
}
