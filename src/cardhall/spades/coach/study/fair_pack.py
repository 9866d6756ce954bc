"""The cards that a player was dealt, beside what a fair pack would give."""

from collections.abc import Mapping, Sequence

from cardhall.cards import ACE, JACK, cards_in, set_of
from cardhall.spades.coach.study.wire import Dealt
from cardhall.spades.rules import Hand

KINDS = ("spades", "aces", "high_cards")
Z_95 = 1.96


def tally(hand: Hand, seat: int) -> dict[str, float]:
    """For each kind: how many were dealt, and the mean and the variance of that in a fair deal."""
    deck, counts = hand.rules.deck, {"deals": 1.0}
    share, pack = 1 / deck.players, deck.cards.bit_count()
    aces = set_of(card for card in cards_in(deck.cards) if deck.rank[card] == ACE)
    high_cards = set_of(card for card in cards_in(deck.cards) if deck.rank[card] >= JACK)
    for kind, cards in zip(KINDS, (deck.trumps, aces, high_cards), strict=True):
        size = cards.bit_count()
        counts[kind], counts[f"{kind}_fair"] = (hand.deal[seat] & cards).bit_count(), size * share
        counts[f"{kind}_variance"] = size * share * (1 - share) * (pack - size) / (pack - 1)
    return counts


def compared(tallies: Sequence[Mapping[str, float]]) -> list[Dealt]:
    def total(name: str) -> float:
        return sum(counts.get(name, 0) for counts in tallies)

    found, deals = [], total("deals")
    for kind in KINDS if deals else ():
        own, fair, spread = total(kind), total(f"{kind}_fair"), Z_95 * total(f"{kind}_variance") ** 0.5
        own, fair, least, most = (
            round(max(x, 0) / deals, 2) for x in (own, fair, fair - spread, fair + spread)
        )
        found.append(Dealt(kind=kind, own=own, fair=fair, least=least, most=most))
    return found
