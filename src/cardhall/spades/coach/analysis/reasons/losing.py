"""Why one card avoids tricks better than another, for a seat that shuns bags or plays a nil."""

from collections.abc import Iterator
from operator import methodcaller

from cardhall.spades.coach.analysis.knowledge import SUIT_SIGNS
from cardhall.spades.coach.analysis.outcomes import percent
from cardhall.spades.coach.analysis.reasons.comparison import (
    LESS,
    LIKELY,
    REAL_CHANCE,
    TELLING,
    Comparison,
    the_top_card,
)
from cardhall.spades.coach.analysis.reasons.effects import by_card, card_shift
from cardhall.spades.coach.analysis.reasons.nils import broken_in, later_in
from cardhall.spades.coach.analysis.wire import Reason

SAFE = 85
"""In percent: a contract that is made this often can spare a trick."""


def against_bags(pair: Comparison) -> Iterator[Reason]:
    known, view = pair.known, pair.known.view
    if shift := pair.chance(methodcaller("takes_this_trick", known.own_side), LESS, TELLING):
        needs, chance = view.needs(view.side), percent(pair.better.made(view.side))
        if needs <= 0 < view.contract(view.side):
            yield pair.about_cards("takes_bag", shift)
        elif needs > 0 and chance >= SAFE:
            yield pair.about_cards("can_wait", shift, needs=needs, left=known.tricks_left)
        else:
            yield pair.about_cards("takes_now", shift)
    yield from _shedding(pair, REAL_CHANCE)
    suit = known.suit(pair.move)
    if _spends_last_low_card(pair) and (
        shift := pair.count(methodcaller("tricks", known.own_side, suit), LESS, TELLING)
    ):
        yield pair.about_cards("keep_low", shift, suit=SUIT_SIGNS[suit])
    yield from by_card(pair, LESS)


def for_own_nil(pair: Comparison) -> Iterator[Reason]:
    known, me = pair.known, pair.known.view.seat
    if shift := pair.chance(methodcaller("takes_this_trick", [me]), LESS):
        if known.beats_top(pair.best):
            lower = (known.deck.below[pair.move] & known.unseen).bit_count()
            suit = known.suit(pair.move)
            yield pair.about_cards(
                "nil_high", shift, suit=SUIT_SIGNS[suit], lower=lower, out=known.out_in(suit)
            )
        else:
            yield pair.about_cards("nil_over", the_top_card(known), chance=shift.worse)
    yield from _shedding(pair, 0)
    suit = known.suit(pair.move)
    if _spends_last_low_card(pair) and (shift := later_in(pair, me, suit, LESS)):
        yield pair.about_cards("nil_guard", shift, suit=SUIT_SIGNS[suit])
    yield from by_card(pair, LESS)
    yield from broken_in(pair, me, LESS)


def _shedding(pair: Comparison, least: int) -> Iterator[Reason]:
    """`least` is how often, in percent, a kept card must take a trick to be worth shedding."""
    known = pair.known
    if (shift := card_shift(pair, pair.best, LESS)) and shift.worse >= least:
        if known.beats_top(pair.best):
            yield pair.about_cards("shed_now", shift)
        else:
            yield pair.about_cards("shed_under", the_top_card(known), later=shift.worse)
    if known.outranks(pair.best, pair.move) and (chance := percent(pair.worse.wins(pair.move))) >= LIKELY:
        both = [pair.move, pair.best]
        if shift := pair.chance(lambda after: after.won_with(both)[:, 1:].sum(axis=1) > 0, LESS):
            yield pair.about_cards("win_high", shift, chance=chance)


def _spends_last_low_card(pair: Comparison) -> bool:
    """Whether it is the seat's one best card for ducking in its suit, given up when it need not be."""
    known, suit = pair.known, pair.known.suit(pair.move)
    lowest, *higher = known.held_in(suit)
    if not known.higher_out(lowest) or len(known.equals(lowest)) > 1:
        return False
    discard = known.trick is not None and known.top is not None and known.trick.led != suit
    return pair.move == lowest and bool(higher) and (discard or known.suit(pair.best) == suit)
