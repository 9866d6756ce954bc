"""The cards in play: which there are, the suit that each counts as, and how they rank.

>>> deck = deck_of("joker-joker-deuce-deuce", 4)
>>> [NAMES[card] for card in deck.ranked[SPADES][-5:]]
['AS', '2S', '2D', 'LJ', 'BJ']
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from cardhall.cards import (
    ACE,
    CLUBS,
    DECK,
    JOKERS,
    NAMES,
    SPADES,
    SUIT_CARDS,
    Card,
    CardSet,
    cards_in,
    names,
    parse_card,
    parse_set,
    set_of,
)
from cardhall.i18n import Refusal

TWOS, THREES = parse_set("2C 2D 2H 2S"), parse_set("3C 3D 3H 3S")
FACES = JOKERS | set_of(card for suit in SUIT_CARDS for card in cards_in(suit)[-4:])


class Pack(NamedTuple):
    promoted: str
    """The cards above the ace of spades, highest first. Each is a spade for every purpose."""
    removed: Mapping[int, str]
    """By the number of players, the cards taken out so that the deal comes out even."""


PACKS = {
    "standard": Pack("", {4: "", 3: "2C"}),
    "jokers": Pack("BJ LJ", {4: "2C 2H", 3: ""}),
    "joker-joker-deuce": Pack("BJ LJ 2S", {4: "2C 2H", 3: ""}),
    "joker-joker-deuce-deuce": Pack("BJ LJ 2D 2S", {4: "2C 2H", 3: ""}),
    "deuces-high": Pack("2H 2C 2D 2S", {4: "", 3: "3C"}),
}


class Deck:
    """A pack made up for a number of players. Get it from `Rules.deck`."""

    def __init__(self, players: int, top_trumps: tuple[Card, ...], removed: CardSet) -> None:
        promoted = top_trumps[::-1]
        self._recipe = players, top_trumps, removed
        self.players, self.top_trumps, self.removed = self._recipe
        self.promoted: CardSet = set_of(promoted)
        self.cards: CardSet = (DECK | self.promoted) & ~self.removed
        self.size = self.cards.bit_count()
        self.hand_size = self.size // players

        ranked = [cards_in(printed & self.cards & ~self.promoted) for printed in SUIT_CARDS]
        ranked[SPADES] += promoted
        self.ranked = tuple(map(tuple, ranked))
        """By suit, its cards from low to high."""
        self.suits = tuple(map(set_of, ranked))
        self.trumps = self.suits[SPADES]
        self.lowest_club = ranked[CLUBS][0]

        def by_card(value: Callable[[int, int], int], absent: int) -> tuple[int, ...]:
            found = {card: value(s, at) for s, cards in enumerate(ranked) for at, card in enumerate(cards)}
            return tuple(found.get(card, absent) for card in range(len(NAMES)))

        self._suit = by_card(lambda suit, _: suit, -1)
        self.strength = by_card(lambda _, place: place, -1)
        """By card, its place in its suit: 0 for the lowest, and -1 if it is not in the pack."""
        self.rank = by_card(lambda suit, place: ACE - (len(ranked[suit]) - 1 - place), -1)
        """By card, the rank that it plays as: the top of every suit counts as an ace, and the next a king."""
        self.above = by_card(lambda suit, place: set_of(ranked[suit][place + 1 :]), 0)
        """By card, the higher cards of its suit."""
        self.below = by_card(lambda suit, place: set_of(ranked[suit][:place]), 0)
        self._order = by_card(lambda suit, place: sum(map(len, ranked[:suit])) + place, -1)

    def suit_of(self, card: Card) -> int:
        return self._suit[card]

    def beats(self, card: Card, top: Card) -> bool:
        """Whether `card` takes over a trick that `top` is winning."""
        if self._suit[card] == self._suit[top]:
            return self.strength[card] > self.strength[top]
        return self._suit[card] == SPADES

    def sorted(self, cards: CardSet) -> list[Card]:
        """Clubs to spades, low to high."""
        return sorted(cards_in(cards), key=self._order.__getitem__)

    def lowest(self, cards: CardSet) -> Card:
        return min(cards_in(cards), key=self.strength.__getitem__)

    def highest(self, cards: CardSet) -> Card:
        return max(cards_in(cards), key=self.strength.__getitem__)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._recipe == other._recipe

    def __hash__(self) -> int:
        return hash(self._recipe)

    def __reduce__(self) -> tuple[Callable[..., "Deck"], tuple[object, ...]]:
        return _made_up, self._recipe

    def __repr__(self) -> str:
        return f"Deck{self._recipe}"


@lru_cache(maxsize=256)
def _made_up(players: int, top_trumps: tuple[Card, ...], removed: CardSet) -> Deck:
    return Deck(players, top_trumps, removed)


@lru_cache(maxsize=256)
def deck_of(
    pack: str, players: int, top_trumps: tuple[str, ...] = (), left_out: tuple[str, ...] = ()
) -> Deck:
    """From the options of those names. A pack that does not deal evenly is refused."""
    promoted = tuple(map(parse_card, top_trumps or PACKS[pack].promoted.split()))
    whole, removed = DECK | set_of(promoted), parse_set(" ".join(left_out))
    if both := names(removed & set_of(promoted)):
        raise Refusal("top_trump_left_out", card=both[0])
    # Four have 13 cards each. Three may have any even share.
    spare = whole.bit_count() - DECK.bit_count() if players == 4 else whole.bit_count() % players
    if spare and not removed:
        removed = parse_set(PACKS[pack].removed[players]) & ~set_of(promoted)
    if removed.bit_count() != spare and (players == 4 or (whole ^ removed).bit_count() % players):
        code = "pack_uneven" if spare else "pack_even_already"
        raise Refusal(code, cards=whole.bit_count(), players=players, count=spare)
    return _made_up(players, promoted, removed)
