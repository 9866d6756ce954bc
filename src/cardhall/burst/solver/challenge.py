"""One round's challenge, worked out for many players with the same limit at once, one to a column.

A flip set is the cards flipped so far. Their order does not matter to what can come next, and equal cards are
not told apart. Its sum has every ace as 1, and its total is what a player with a given limit would stop on.
An outcome is the total that a player stops at, or `BUST`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cardhall.burst.solver.positions import Bools, Floats, Ints

BUST = 0
"""No stop has a total of 0, so that outcome stands for a bust."""
STILL_IN = -1
"""Stands in for the outcome of a player who has none yet."""
EQUAL = 1e-11
"""Going on must be worth this much more than stopping, so that rounding breaks no tie."""
CELLS = 1 << 17
"""Columns are taken in batches of about this many flip sets in all, which fit the processor's cache."""


class Prizes(NamedTuple):
    """Each is by total, and then by column."""

    stop: Floats
    overshoot: Floats
    """For going on from that total and passing the limit: a bust, or a stop bought with a token."""
    peeked: "Prizes | None" = None
    """With one peek fewer, if any column has one."""
    may_peek: Bools | None = None
    """By column."""


class Sweep(NamedTuple):
    """A challenge played for some prizes. Arrays are by flip set within the limit, and then by column."""

    prizes: Prizes
    worth: Floats
    """The prize to expect, with a last row of padding."""
    peeks: Bools | None
    peeked: "Sweep | None"
    """How it goes on after a peek."""


class Layer(NamedTuple):
    """Flip sets of one sum and one total, for one limit. Only the cards that keep within it are listed."""

    total: int
    rows: slice
    next: Ints
    """By flip set and card, the flip set that it makes."""
    chance: Floats
    risk: Floats
    """By flip set, the chance that the next card passes the limit."""
    open: bool
    """False if the deck has run out."""

    def after_flip(self, worth: Floats, overshoot: Floats) -> Floats:
        """The mean over the next card of `worth`, which is by flip set, or else of `overshoot`."""
        mean: Floats = np.multiply.outer(self.risk, overshoot)
        if self.next.size:
            following = worth.reshape(len(worth), -1).take(self.next, axis=0, mode="clip")
            mean += (self.chance[:, None] @ following).reshape(mean.shape)
        return mean

    def after_peek(self, peeked: Sweep) -> Floats:
        """As `after_flip`, for one who stops if the card is not worth having."""
        stop = peeked.prizes.stop[self.total]
        following = np.maximum(peeked.worth.take(self.next, axis=0, mode="clip"), stop)
        mean: Floats = np.multiply.outer(self.risk, np.maximum(peeked.prizes.overshoot[self.total], stop))
        mean += (self.chance[:, None] @ following)[:, 0]
        return mean


class FlipSets:
    """The flip sets with a sum up to `most`, in order of sum. A flip always leads to a later one."""

    def __init__(self, deck: Sequence[int], most: int, high_ace: int = 0) -> None:
        cards, copies = np.array(sorted(Counter(deck).items())).T
        strides = np.cumprod(copies + 1) // (copies + 1)
        codes = np.arange(np.prod(copies + 1))
        flipped = codes[:, None] // strides % (copies + 1)
        sums = flipped @ cards
        is_soft = (flipped[:, 0] > 0) & (cards[0] == 1) & (high_ace > 0)
        kept = np.argsort(2 * sums + is_soft, kind="stable")[: np.count_nonzero(sums <= most)]
        self.count = len(kept)
        self._sums: Ints = sums[kept]
        self._highs: Ints = self._sums + is_soft[kept] * (high_ace - 1)
        self.top = int(self._totals(most).max(initial=self._sums[-1]))
        """The highest total."""
        self.most_cards = int(flipped[kept].sum(axis=1).max())
        self._cards: Ints = cards
        left = copies - flipped[kept]
        self._chance: Floats = left / np.maximum(1, left.sum(axis=1, keepdims=True))
        self._at_least = np.pad(self._chance[:, ::-1].cumsum(axis=1)[:, ::-1], ((0, 0), (0, 1)))
        """By flip set and card, the chance of that card or a higher one."""
        self._numbers = np.full(len(codes), self.count)
        self._numbers[kept] = np.arange(self.count)
        self._strides = np.zeros(cards[-1] + 1, np.intp)
        self._strides[cards] = strides
        after = self._numbers.take(kept[:, None] + strides, mode="clip")
        self._next: Ints = np.where(left > 0, after, self.count)
        self._starts = np.searchsorted(self._sums, np.arange(self.top + 2)).tolist()
        self._breaks = [
            0,
            *(np.flatnonzero(np.diff(2 * self._sums + is_soft[kept])) + 1).tolist(),
            self.count,
        ]
        self._layers: dict[int, list[Layer]] = {}

    def numbers(self, flips: Ints) -> Ints:
        """The flip set after each flip along the last axis, or `count` for one over every limit."""
        codes: Ints = self._strides[flips].cumsum(axis=-1)
        return self._numbers[codes]

    def reach(self, limit: int) -> int:
        """How many flip sets are within the limit. They come first."""
        return int(self._starts[min(self.top, limit) + 1])

    def totals(self, limit: int) -> Ints:
        """By flip set within the limit."""
        return self._totals(limit)[: self.reach(limit)]

    def has_high_ace(self, limit: int) -> Bools:
        """Likewise."""
        is_high: Bools = self.totals(limit) > self._sums[: self.reach(limit)]
        return is_high

    def layers(self, limit: int) -> list[Layer]:
        """By rising sum, from the 0 before any flip. Every limit has the same ones, as far as it reaches."""
        limit = min(self.top, limit)
        if limit not in self._layers:
            spans = (slice(start, end) for start, end in pairwise(self._breaks) if end <= self.reach(limit))
            self._layers[limit] = [self._layer(rows, limit) for rows in spans]
        return self._layers[limit]

    def batches(self, limits: Ints, width: int = 1) -> Iterator[tuple[int, Ints]]:
        """Each limit, up to `top`, with some of its columns. A column takes the room of `width`."""
        capped = np.minimum(limits, self.top)
        for limit in np.flatnonzero(np.bincount(capped)).tolist():
            columns, size = np.flatnonzero(capped == limit), max(1, CELLS // (self.reach(limit) * width))
            for start in range(0, len(columns), size):
                yield limit, columns[start : start + size]

    def risk(self, limit: int) -> Floats:
        """By flip set within the limit, the chance that the next card passes it."""
        return np.concatenate([layer.risk for layer in self.layers(limit)])

    def sweep(self, prizes: Prizes, limit: int, goes: Bools | None = None) -> Sweep:
        """Each column plays its best, unless `goes` says by flip set where it goes on, with no peek."""
        peeked = self.sweep(prizes.peeked, limit) if prizes.peeked and goes is None else None
        worth = np.empty((self.reach(limit) + 1, *prizes.stop.shape[1:]))
        peeks = np.zeros(worth[:-1].shape, bool) if peeked else None
        # A card that is already flipped has no chance of coming, and leads here.
        worth[-1] = 0
        for layer in reversed(self.layers(limit)):
            stop, own = prizes.stop[layer.total], worth[layer.rows]
            go = layer.after_flip(worth, prizes.overshoot[layer.total]) if layer.open else stop
            if layer.total == 0:
                worth[0] = go[0]
            elif goes is None:
                np.maximum(go, stop, out=own)
            else:
                own[:] = np.where(goes[layer.rows], go, stop)
            if peeked and peeks is not None and layer.total and layer.open:
                looking = layer.after_peek(peeked)
                peeks[layer.rows] = (looking > own + EQUAL) & prizes.may_peek
                np.copyto(own, looking, where=peeks[layer.rows])
        return Sweep(prizes, worth, peeks, peeked)

    def goes(self, sweep: Sweep, limit: int) -> Bools:
        """By flip set within the limit and column, whether best play goes on without peeking."""
        goes = sweep.worth[:-1] > sweep.prizes.stop[self.totals(limit)] + EQUAL
        goes[0] = True
        return goes if sweep.peeks is None else goes & ~sweep.peeks

    def visits(self, arrivals: Floats, goes: Bools, limit: int) -> Floats:
        """By flip set within the limit and column, the chance of seeing it, from those of joining at each."""
        visits = arrivals.copy()
        going = visits * goes
        before, chance = self._ways_in
        for layer in self.layers(limit)[1:]:
            visits[layer.rows] += (chance[layer.rows, None] @ going.take(before[layer.rows], axis=0))[:, 0]
            going[layer.rows] = visits[layer.rows] * goes[layer.rows]
        return visits

    def by_total(self, chances: Floats, limit: int) -> Floats:
        """Sums what is by flip set within the limit, for each total up to it."""
        summed = np.zeros((min(self.top, limit) + 1, *chances.shape[1:]))
        for layer in self.layers(limit):
            summed[layer.total] += chances[layer.rows].sum(axis=0)
        return summed

    def _totals(self, limit: int) -> Ints:
        return np.where(self._highs <= limit, self._highs, self._sums)

    @cached_property
    def _ways_in(self) -> tuple[Ints, Floats]:
        """By flip set, those one card short of it, and the chance of that card. Zeros pad each row."""
        before, card = np.nonzero(self._next < self.count)
        order = np.argsort(self._next[before, card], kind="stable")
        before, card = before[order], card[order]
        after = self._next[before, card]
        way = np.arange(len(after)) - np.searchsorted(after, after)
        shape = self.count, way.max(initial=0) + 1
        sources, chances = np.zeros(shape, np.intp), np.zeros(shape)
        sources[after, way], chances[after, way] = before, self._chance[before, card]
        return sources, chances

    def _layer(self, rows: slice, limit: int) -> Layer:
        low, high = int(self._sums[rows.start]), int(self._highs[rows.start])
        total, safe = (
            high if high <= limit else low,
            int(np.searchsorted(self._cards, limit - low, side="right")),
        )
        chance, risk = self._chance[rows], self._at_least[rows, safe]
        return Layer(total, rows, self._next[rows, :safe], chance[:, :safe], risk, bool(chance[0].any()))


flip_sets_of = lru_cache(maxsize=160)(FlipSets)
