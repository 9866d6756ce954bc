"""At which card a choice makes its difference: for when no technique explains it."""

from collections.abc import Iterator
from operator import methodcaller

from cardhall.cards import Card
from cardhall.spades.coach.analysis.knowledge import written
from cardhall.spades.coach.analysis.reasons.comparison import Comparison, Shift
from cardhall.spades.coach.analysis.wire import Reason


def card_shift(pair: Comparison, card: Card, way: int) -> Shift | None:
    """In the chance that a card of the mover's takes a trick, unless an equal one merely takes its place."""
    shift = pair.chance(methodcaller("wins", card), way)
    equals = pair.known.equals(card)
    if shift is None or len(equals) == 1:
        return shift
    together = pair.count(lambda after: after.won_with(equals).sum(axis=1), way, shift.size / 2)
    return shift if together else None


def by_card(pair: Comparison, way: int) -> Iterator[Reason]:
    """Not the two cards compared: that one of them wins now and the other later says nothing."""
    compared = {pair.move, pair.best}
    others = [card for group in pair.known.groups if compared.isdisjoint(group) for card in group]
    shifts = {card: shift for card in others if (shift := card_shift(pair, card, way))}
    if shifts:
        card = max(shifts, key=lambda card: shifts[card].size)
        yield pair.about_cards("by_card", shifts[card], other=written(card))
