"""Why one card covers a partner's nil, or attacks an opponent's, better than another."""

from collections.abc import Iterator
from operator import methodcaller

from cardhall.cards import Card
from cardhall.spades.coach.analysis.knowledge import SUIT_SIGNS, naming
from cardhall.spades.coach.analysis.outcomes import Outcomes, percent
from cardhall.spades.coach.analysis.reasons.comparison import (
    LESS,
    LIKELY,
    MORE,
    MOST,
    Comparison,
    Shift,
    paired,
    the_top_card,
)
from cardhall.spades.coach.analysis.reasons.stakes import MIN_STAKE_CHANCE
from cardhall.spades.coach.analysis.wire import Reason, Values


def for_cover(pair: Comparison, nil: int) -> Iterator[Reason]:
    known, suit = pair.known, pair.known.suit(pair.move)
    now = pair.chance(methodcaller("takes_this_trick", [nil]), LESS, _telling(pair, nil))
    if now and known.top_seat == nil and known.beats_top(pair.best):
        yield pair.about_cards("uncovered", the_top_card(known), chance=now.worse)
    if void := _lead_to_void(pair, nil, pair.best, pair.move, pair.better):
        yield pair.about_cards("cover_void", void)
    if now and not known.has_played(nil):
        yield pair.about_cards("cover_now", now)
    if known.held_in(suit)[-1] in known.equals(pair.move) and (later := later_in(pair, nil, suit, LESS)):
        yield pair.about_cards("cover_later", later, suit=SUIT_SIGNS[suit])
    yield from broken_in(pair, nil, LESS)


def for_break(pair: Comparison, nil: int) -> Iterator[Reason]:
    known, suit = pair.known, pair.known.suit(pair.move)
    now = pair.chance(methodcaller("takes_this_trick", [nil]), MORE, _telling(pair, nil))
    if now and known.top_seat == nil and known.beats_top(pair.move):
        yield pair.about_cards("rescues", the_top_card(known), chance=now.better)
    if void := _lead_to_void(pair, nil, pair.move, pair.best, pair.worse):
        yield pair.about_cards("free_discard", void, naming(nil))
    if now and not known.has_played(nil):
        yield pair.about_cards("press_now", now, naming(nil))
    if known.held_in(suit)[0] in known.equals(pair.move) and (later := later_in(pair, nil, suit, MORE)):
        yield pair.about_cards("press_later", later, naming(nil), suit=SUIT_SIGNS[suit])
    yield from broken_in(pair, nil, MORE)


def broken_in(pair: Comparison, nil: int, way: int) -> Iterator[Reason]:
    """The suit in which the choice does most to a nil's fate."""
    shifts = {
        sign: shift for suit, sign in enumerate(SUIT_SIGNS) if (shift := later_in(pair, nil, suit, way))
    }
    if shifts:
        sign = max(shifts, key=lambda sign: shifts[sign].size)
        if nil == pair.known.view.seat:
            yield pair.about_cards("own_nil_suit", shifts[sign], suit=sign)
        else:
            yield pair.about_cards("nil_suit", shifts[sign], naming(nil), suit=sign)


def later_in(pair: Comparison, nil: int, suit: int, way: int) -> Shift | None:
    return pair.chance(methodcaller("broken_later_in", nil, suit), way, _telling(pair, nil))


def _telling(pair: Comparison, nil: int) -> float:
    """The least shift that accounts for most of the change in a nil's chance."""
    change = abs(paired(pair.better.takes_none(nil), pair.worse.takes_none(nil)).mean)
    return max(MOST * change, MIN_STAKE_CHANCE)


def _lead_to_void(pair: Comparison, nil: int, lead: Card, other: Card, after: Outcomes) -> Values | None:
    """If that lead gives the nil a discard, and the other is of a suit that it has not shown out of."""
    known, suit = pair.known, pair.known.suit(lead)
    if (
        known.top is not None
        or not known.has_shown_out(nil, suit)
        or known.has_shown_out(nil, known.suit(other))
    ):
        return None
    chance = percent(after.discards_now(nil))
    tells_later = pair.is_cause(lambda line: ~line.takes_none(nil) & ~line.takes_this_trick([nil]))
    return {"suit": SUIT_SIGNS[suit], "chance": chance} if chance >= LIKELY and tells_later else None
