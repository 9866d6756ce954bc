"""What a seat can work out for certain from its own cards and the play, and how a sentence writes it."""

from collections.abc import Iterable
from functools import cached_property

from cardhall.cards import NAMES, SPADES, SUITS, Card, CardSet
from cardhall.spades.coach.analysis.wire import Values
from cardhall.spades.rules import View
from cardhall.spades.rules.record import SEAT_LETTERS
from cardhall.spades.rules.tricks import ruled_out

SUIT_SIGNS = "♣♦♥♠"


def written(*cards: Card) -> str:
    """As `♠A ♦10`. A joker has no suit to show, and stays `BJ` or `LJ`."""
    return " ".join(map(_written, cards))


def _written(card: Card) -> str:
    rank, suit = NAMES[card][0], NAMES[card][1]
    return SUIT_SIGNS[SUITS.index(suit)] + rank.replace("T", "10") if suit in SUITS else NAMES[card]


def naming(seat: int) -> Values:
    """`who` is the seat's letter, for a reader that knows no names."""
    return {"who": SEAT_LETTERS[seat], "seat": seat}


class Knowledge:
    def __init__(self, view: View) -> None:
        self.view, self.deck = view, view.deck
        self.unseen = view.unseen
        self.own_side = view.seating.sides[view.side]
        self.opponents = view.seating.opponents(view.seat)
        self.trick = view.tricks[-1] if view.tricks else None
        self.top = self.trick.top_card if self.trick and self.trick.cards else None
        """The card that is winning the open trick; None on lead."""
        self.top_seat = self.trick.winner if self.trick and self.trick.cards else None
        self.tricks_left = self.deck.hand_size - sum(view.taken)

    def suit(self, card: Card) -> int:
        return self.deck.suit_of(card)

    def is_trump(self, card: Card) -> bool:
        return self.suit(card) == SPADES

    def beats_top(self, card: Card) -> bool:
        """On lead every card does, for now."""
        return self.top is None or self.deck.beats(card, self.top)

    def outranks(self, card: Card, other: Card) -> bool:
        """Whether it is the higher of two cards of one suit."""
        return bool(self.deck.above[other] >> card & 1)

    def higher_out(self, card: Card) -> CardSet:
        return self.deck.above[card] & self.unseen

    def out_in(self, suit: int) -> int:
        """How many cards of a suit the other seats hold."""
        return (self.deck.suits[suit] & self.unseen).bit_count()

    def held_in(self, suit: int) -> list[Card]:
        """Low to high."""
        return self.deck.sorted(self.view.hand & self.deck.suits[suit])

    def highest_first(self, cards: CardSet, most: int) -> list[Card]:
        return self.deck.sorted(cards)[::-1][:most]

    def has_shown_out(self, seat: int, suit: int) -> bool:
        return bool(self._ruled_out[seat] & self.deck.suits[suit])

    def void_among(self, seats: Iterable[int], suit: int) -> list[int]:
        return [seat for seat in seats if self.has_shown_out(seat, suit)]

    def has_played(self, seat: int) -> bool:
        """To the open trick."""
        return self.trick is not None and seat in dict(self.trick.plays())

    def equals(self, card: Card) -> list[Card]:
        return next(group for group in self.groups if card in group)

    @cached_property
    def groups(self) -> list[list[Card]]:
        """The hand in runs of cards that touch, each low to high. Such cards do the same work."""
        live = self.unseen | (0 if self.top is None else 1 << self.top)
        groups: list[list[Card]] = []
        for card in self.deck.sorted(self.view.hand):
            below = groups[-1][-1] if groups else card
            if self.outranks(card, below) and not self.deck.above[below] & self.deck.below[card] & live:
                groups[-1].append(card)
            else:
                groups.append([card])
        return groups

    @cached_property
    def top_trumps(self) -> list[Card]:
        """The held trumps that no other seat can beat, highest first."""
        return [card for card in self.held_in(SPADES)[::-1] if not self.higher_out(card)]

    @cached_property
    def _ruled_out(self) -> list[CardSet]:
        return ruled_out(self.view.rules, self.view.tricks)
