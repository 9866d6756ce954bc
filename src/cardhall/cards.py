"""Cards as small integers, sets of cards as bits, and the text form of both.

Suits and ranks here are those printed on the card. A game may rank its cards otherwise.

>>> names(parse_set("as 10♥ 2C"))
['2C', 'TH', 'AS']
"""

from collections.abc import Iterable
from typing import TypeAlias
from unicodedata import normalize

from cardhall.shapes import shown

Card: TypeAlias = int
"""`13 * suit + rank`: 0 is the two of clubs and 51 the ace of spades. The jokers are 52 and 53."""

CardSet: TypeAlias = int
"""Bit `card` is set for each card held."""

RANKS = "23456789TJQKA"
SUITS = "CDHS"
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
TEN, JACK, QUEEN, KING, ACE = range(8, 13)
LITTLE_JOKER, BIG_JOKER = 52, 53

DECK: CardSet = (1 << 52) - 1
JOKERS: CardSet = 1 << LITTLE_JOKER | 1 << BIG_JOKER
SUIT_CARDS = tuple(0x1FFF << 13 * suit for suit in range(4))
NAMES = (*(rank + suit for suit in SUITS for rank in RANKS), "LJ", "BJ")

_BY_NAME = {name: card for card, name in enumerate(NAMES)}
_JOKER_WORDS = ("JOKER", "조커", "🃏")
_JOKER_SIZES = {
    **dict.fromkeys(("LITTLE", "SMALL", "LOW", "리틀", "스몰", "작은"), LITTLE_JOKER),
    **dict.fromkeys(("BIG", "HIGH", "빅", "큰"), BIG_JOKER),
}
_BY_NAME |= {
    size + gap + word: joker
    for size, joker in _JOKER_SIZES.items()
    for gap in ("", "-", "_")
    for word in _JOKER_WORDS
}
_LONGEST_NAME = 16
# Phones add a variation selector to a suit symbol.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f ")


class NotACard(ValueError):
    """Text that names no card, as against a card that may not be played now."""

    def __init__(self, given: object) -> None:
        super().__init__(given)
        self.given = repr(given[:24]) if isinstance(given, str) else shown(given)

    def __str__(self) -> str:
        return f"{self.given} is not a card"


def parse_card(name: object) -> Card:
    """Reads `TH` or `BJ`, and as people type them: `th`, `10h`, `10♥`, `♥10` or `big joker`."""
    plain = _plain(name)
    card = _BY_NAME.get(plain, _BY_NAME.get(plain[::-1]))
    if card is None:
        raise NotACard(name)
    return card


def names_either_joker(name: object) -> bool:
    """Whether this is just `joker`, which does not say which."""
    return _plain(name) in _JOKER_WORDS


def _plain(name: object) -> str:
    if not isinstance(name, str) or len(name) > _LONGEST_NAME:
        return ""
    if name in _BY_NAME:
        return name
    return normalize("NFKC", name).upper().translate(_SYMBOLS).replace("10", "T")


def parse_set(text: str) -> CardSet:
    return set_of(parse_card(name) for name in text.split())


def set_of(cards: Iterable[Card]) -> CardSet:
    bits = 0
    for card in cards:
        bits |= 1 << card
    return bits


def cards_in(bits: CardSet) -> list[Card]:
    """By number: clubs to spades, low to high as printed, and then the jokers."""
    cards = []
    while bits:
        lowest = bits & -bits
        cards.append(lowest.bit_length() - 1)
        bits ^= lowest
    return cards


def names(bits: CardSet) -> list[str]:
    return [NAMES[card] for card in cards_in(bits)]
