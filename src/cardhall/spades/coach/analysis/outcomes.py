"""What happened when one choice was played out. Each fact is an array with an entry for each sampled deal."""

from collections.abc import Collection
from functools import cache, cached_property, lru_cache

import numpy as np

from cardhall.cards import NAMES, SPADES, Card
from cardhall.spades.engine import Array
from cardhall.spades.engine.search import Lines
from cardhall.spades.engine.search.playouts import POINTS, WIN
from cardhall.spades.rules import Sheet, View
from cardhall.spades.rules.deck import Deck
from cardhall.spades.rules.scoring import score_unchecked


@lru_cache(maxsize=32)
def _suits(deck: Deck) -> Array:
    """By card."""
    return np.array([deck.suit_of(card) if deck.cards >> card & 1 else -1 for card in range(len(NAMES))])


def _how_many(by_trick: Array) -> Array:
    return np.asarray(by_trick.sum(axis=1))


class Outcomes:
    """Facts about tricks cover the open trick and those after it."""

    def __init__(self, view: View, playouts: Array, lines: Lines) -> None:
        self.view, self.lines = view, lines
        self.win, self.points = playouts[:, WIN], playouts[:, POINTS]
        self.now = max(len(view.tricks) - 1, 0)
        """The place of the open trick."""
        self.winners = lines.winners[:, self.now :]

    def __len__(self) -> int:
        return len(self.win)

    def takes_this_trick(self, seats: Collection[int]) -> Array:
        return self._won_by(seats)[:, 0]

    def trumps_this_trick(self, seats: Collection[int]) -> Array:
        return np.logical_and(self.takes_this_trick(seats), self.ruffed[:, 0])

    def discards_now(self, seat: int) -> Array:
        suit = _suits(self.view.deck)[self.lines.cards[:, self.now, seat]]
        return np.where(suit == SPADES, False, suit != self.led[:, 0])

    def tricks(self, seats: Collection[int], led: int | None = None) -> Array:
        return _how_many(self._won_by(seats, led))

    def ruffs(self, seats: Collection[int], led: int | None = None) -> Array:
        return _how_many(self._won_by(seats, led) & self.ruffed)

    def won_with(self, cards: Collection[Card], seat: int | None = None) -> Array:
        """By deal and trick, whether the seat, by default the mover, took it with one of these cards."""
        seats = [self.view.seat if seat is None else seat]
        return np.isin(self.winning_cards, list(cards)) & self._won_by(seats)

    def wins(self, card: Card, seat: int | None = None) -> Array:
        return _how_many(self.won_with([card], seat)) > 0

    def takes_none(self, seat: int) -> Array:
        return np.equal(self.tricks([seat]), 0)

    def broken_later_in(self, seat: int, suit: int) -> Array:
        """Whether a nil gets through the open trick, and takes its first trick when that suit is led."""
        first = self._won_by([seat]).argmax(axis=1)
        return np.where(first > 0, self.led[np.arange(len(self)), first] == suit, False)

    def made(self, side: int) -> Array:
        rules, seats = self.view.rules, list(self.view.seating.sides[side])
        bids, taken = self.lines.bids[:, seats], self.taken[:, seats]
        counted = taken * (rules.nil_tricks_count | (not rules.nil_allowed) | (bids != 0))
        return np.greater_equal(_how_many(counted), _how_many(bids.clip(0)))

    def bags(self, sides: Collection[int]) -> Array:
        return np.array([sum(sheet.sides[side].new_bags for side in sides) for sheet in self.sheets])

    def game_won_by(self, sides: Collection[int]) -> Array:
        """With this hand."""
        return np.array([sheet.winner in sides for sheet in self.sheets])

    @cached_property
    def taken(self) -> Array:
        """By deal and seat, over the whole hand."""
        return _how_many(self.lines.winners[:, :, None] == np.array(self.view.seating.seats))

    @cached_property
    def sheets(self) -> list[Sheet]:
        # Most deals end in one of a few ways, and each of those is scored once.
        @cache
        def score(bids: tuple[int, ...], taken: tuple[int, ...], blind: tuple[int, ...]) -> Sheet:
            made = [None if bid < 0 else bid for bid in bids]
            return score_unchecked(self.view.rules, self.view.standing, made, taken, [*map(bool, blind)])

        columns = (map(tuple, column.tolist()) for column in (self.lines.bids, self.taken, self.lines.blind))
        return list(map(score, *columns))

    @cached_property
    def leaders(self) -> Array:
        """By deal and trick."""
        view = self.view
        if view.tricks:
            first = np.full(len(self), view.tricks[-1].leader)
        elif view.rules.low_club_leads:
            first = (self.lines.cards[:, 0] == view.deck.lowest_club).argmax(axis=1)
        else:
            first = np.full(len(self), view.seating.after(view.dealer))
        return np.column_stack([first, self.winners[:, :-1]])

    @cached_property
    def led(self) -> Array:
        """By deal and trick, the suit."""
        return _suits(self.view.deck)[self._cards_of(self.leaders)]

    @cached_property
    def winning_cards(self) -> Array:
        return self._cards_of(self.winners)

    @cached_property
    def ruffed(self) -> Array:
        """By deal and trick, whether a trump took a side suit's trick."""
        return np.not_equal(_suits(self.view.deck)[self.winning_cards], self.led)

    def _cards_of(self, seats: Array) -> Array:
        return np.take_along_axis(self.lines.cards[:, self.now :], seats[:, :, None], axis=2)[:, :, 0]

    def _won_by(self, seats: Collection[int], led: int | None = None) -> Array:
        won: Array = np.array([seat in seats for seat in self.view.seating.seats])[self.winners]
        return won if led is None else won & (self.led == led)


def percent(fact: Array) -> int:
    return round(100 * float(fact.mean()))


def average(fact: Array) -> float:
    return round(float(fact.mean()), 1)
