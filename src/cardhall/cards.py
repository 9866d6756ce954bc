"""Cards as small integers, sets of cards as bits, and the text form of both.

>>> names(parse_set("as 10♥ 2C"))
['2C', 'TH', 'AS']
"""

from collections.abc import Iterable
from typing import TypeAlias
from unicodedata import normalize

Card: TypeAlias = int
"""`13 * suit + rank`: 0 is the two of clubs and 51 the ace of spades."""

CardSet: TypeAlias = int
"""Bit `card` is set for each card held."""

RANKS = "23456789TJQKA"
SUITS = "CDHS"
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
TEN, JACK, QUEEN, KING, ACE = range(8, 13)

DECK: CardSet = (1 << 52) - 1
SUIT_CARDS = tuple(0x1FFF << 13 * suit for suit in range(4))
NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)

_BY_NAME = {name: card for card, name in enumerate(NAMES)}
# Phones add a variation selector to a suit symbol.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f ")


class NotACard(ValueError):
    """Text that names no card, as against a card that may not be played now."""

    def __init__(self, given: object) -> None:
        super().__init__(given)
        self.given = repr(given)[:24]

    def __str__(self) -> str:
        return f"{self.given} is not a card"


def suit_of(card: Card) -> int:
    return card // 13


def rank_of(card: Card) -> int:
    return card % 13


def parse_card(name: object) -> Card:
    """Reads `TH`, and as people type it: `th`, `10h`, `10♥` or `♥10`."""
    if isinstance(name, str) and len(name) <= 8:
        plain = normalize("NFKC", name).upper().translate(_SYMBOLS).replace("10", "T")
        card = _BY_NAME.get(plain, _BY_NAME.get(plain[::-1]))
        if card is not None:
            return card
    raise NotACard(name)


def parse_set(text: str) -> CardSet:
    return set_of(parse_card(name) for name in text.split())


def set_of(cards: Iterable[Card]) -> CardSet:
    bits = 0
    for card in cards:
        bits |= 1 << card
    return bits


def cards_in(bits: CardSet) -> list[Card]:
    """Clubs to spades, low to high."""
    cards = []
    while bits:
        lowest = bits & -bits
        cards.append(lowest.bit_length() - 1)
        bits ^= lowest
    return cards


def names(bits: CardSet) -> list[str]:
    return [NAMES[card] for card in cards_in(bits)]
