"""The engine's own numbers for cards, in which a higher card of a suit always has the higher number.

A card's place is `SUIT_SPACING * suit + its strength in that suit`. Spades come last, so jokers and promoted
twos simply run on above the ace. With the standard pack for four, a card's place is its usual number.
"""

from functools import lru_cache

from cardhall.cards import SPADES, Card, CardSet, cards_in, set_of
from cardhall.spades.engine import jittable
from cardhall.spades.rules import Ask, Move, Rules

SUIT_SPACING, LONGEST_SUIT = 13, 18
PLACES = SUIT_SPACING * SPADES + LONGEST_SUIT
PLAIN_SUIT = (1 << SUIT_SPACING) - 1
TRUMPS = (1 << LONGEST_SUIT) - 1 << SUIT_SPACING * SPADES


@jittable
def suit_at(place: int) -> int:
    return int(place >= SUIT_SPACING) + int(place >= 2 * SUIT_SPACING) + int(place >= 3 * SUIT_SPACING)


@jittable
def suit_places(suit: int) -> int:
    return TRUMPS if suit == SPADES else PLAIN_SUIT << SUIT_SPACING * suit


class Numbering:
    """Converts between one pack's cards and their places."""

    def __init__(self, ranked: tuple[tuple[Card, ...], ...]) -> None:
        self.places = {
            card: SUIT_SPACING * suit + strength
            for suit, cards in enumerate(ranked)
            for strength, card in enumerate(cards)
        }
        self.cards = {place: card for card, place in self.places.items()}
        self.pack = set_of(self.cards)

    def places_of(self, cards: CardSet) -> int:
        return set_of(self.places[card] for card in cards_in(cards))

    def cards_at(self, places: int) -> CardSet:
        return set_of(self.cards[place] for place in cards_in(places))

    def steps_of(self, ask: Ask | None, move: Move) -> int:
        """A bit for each of the engine's moves that make up this one: it passes a card at a time."""
        if ask is Ask.PASS:
            return self.places_of(move)
        return 1 << (self.places[move] if ask is Ask.PLAY else move)


_numbering = lru_cache(maxsize=256)(Numbering)


def numbering(rules: Rules) -> Numbering:
    return _numbering(rules.deck.ranked)
