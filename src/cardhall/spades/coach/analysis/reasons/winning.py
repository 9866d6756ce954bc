"""Why one card takes more tricks than another. Each function gives its reasons, the most telling first."""

from collections.abc import Iterator
from operator import methodcaller

from cardhall.cards import SPADES
from cardhall.spades.coach.analysis.knowledge import SUIT_SIGNS, naming, written
from cardhall.spades.coach.analysis.outcomes import percent
from cardhall.spades.coach.analysis.reasons.comparison import (
    LESS,
    LIKELY,
    MIN_CHANCE,
    MORE,
    REAL_CHANCE,
    TELLING,
    Comparison,
    the_top_card,
)
from cardhall.spades.coach.analysis.reasons.effects import by_card, card_shift
from cardhall.spades.coach.analysis.wire import Reason

CARDS_NAMED = 3


def for_tricks(pair: Comparison) -> Iterator[Reason]:
    if pair.known.top is None:
        yield from _voids(pair)
        yield from _leads(pair)
    else:
        yield from _this_trick(pair)
        yield from _economy(pair)
    yield from _too_low(pair)
    yield from _too_soon(pair)
    yield from _ruffs(pair)
    yield from _guards(pair)
    yield from by_card(pair, MORE)


def _voids(pair: Comparison) -> Iterator[Reason]:
    known, partner = pair.known, pair.known.view.partner
    suit, best_suit = known.suit(pair.move), known.suit(pair.best)
    if suit == best_suit:
        return
    trumped = pair.chance(methodcaller("trumps_this_trick", known.opponents), LESS, TELLING)
    if trumped and not known.void_among(known.opponents, best_suit):
        for seat in known.void_among(known.opponents, suit):
            if (chance := percent(pair.worse.trumps_this_trick([seat]))) >= REAL_CHANCE:
                code = "into_void" if known.higher_out(pair.move) else "high_into_void"
                yield pair.about_cards(code, naming(seat), suit=SUIT_SIGNS[suit], chance=chance)
    partner_is_out = partner is not None and known.has_shown_out(partner, best_suit)
    # A ruff gains nothing on a card that would have won.
    is_loser = partner_is_out and known.higher_out(pair.best)
    if is_loser and (shift := pair.chance(methodcaller("trumps_this_trick", [partner]), MORE, TELLING)):
        yield pair.about_cards("to_ruff", suit=SUIT_SIGNS[best_suit], chance=shift.better)
    if trumped and known.out_in(suit) < 2 * (known.view.seating.players - 1):
        yield pair.about_cards("short_suit", trumped, suit=SUIT_SIGNS[suit], out=known.out_in(suit))


def _leads(pair: Comparison) -> Iterator[Reason]:
    known = pair.known
    if not known.higher_out(pair.best) and (shift := card_shift(pair, pair.best, MORE)):
        yield pair.about_cards("cash", shift, suit=SUIT_SIGNS[known.suit(pair.best)])
    draws = known.is_trump(pair.best) and not known.is_trump(pair.move)
    if draws and (shift := pair.count(methodcaller("ruffs", known.opponents), LESS, TELLING)):
        yield pair.about_cards("draw_trumps", shift, out=known.out_in(SPADES))


def _this_trick(pair: Comparison) -> Iterator[Reason]:
    known = pair.known
    assert known.trick is not None
    if not known.beats_top(pair.best) or known.beats_top(pair.move):
        return
    if shift := pair.chance(methodcaller("takes_this_trick", known.own_side), MORE, TELLING):
        if known.is_trump(pair.best) and not known.is_trump(pair.move):
            yield pair.about_cards("ruff", shift, suit=SUIT_SIGNS[known.trick.led])
        yield pair.about_cards("beat", shift, the_top_card(known))


def _economy(pair: Comparison) -> Iterator[Reason]:
    """A card that could take a later trick is spent where it is not needed, or cannot win."""
    known, later = pair.known, percent(pair.better.wins(pair.move))
    if not known.beats_top(pair.move):
        if card_shift(pair, pair.move, MORE):
            yield pair.about_cards("throws_winner", the_top_card(known), later=later)
        return
    if later < REAL_CHANCE or not _wins_later(pair):
        return
    over_partner = known.top_seat == known.view.partner and not known.beats_top(pair.best)
    if over_partner and ((chance := percent(pair.better.takes_this_trick(known.own_side))) >= LIKELY):
        yield pair.about_cards("overtakes", the_top_card(known), chance=chance, later=later)
    if known.outranks(pair.move, pair.best) and (chance := percent(pair.better.wins(pair.best))) >= LIKELY:
        yield pair.about_cards("cheaper", chance=chance, later=later)


def _wins_later(pair: Comparison) -> bool:
    """Whether the loss lies in a later trick that the card would have taken, had it been kept."""
    its_kind = [*pair.known.equals(pair.move), pair.best]
    return pair.count(lambda after: after.won_with(its_kind)[:, 1:].sum(axis=1), MORE, MIN_CHANCE) is not None


def _too_low(pair: Comparison) -> Iterator[Reason]:
    known = pair.known
    between = known.higher_out(pair.move) & known.deck.below[pair.best]
    can_be_topped = between and known.beats_top(pair.move)
    if can_be_topped and (
        shift := pair.chance(methodcaller("takes_this_trick", known.own_side), MORE, TELLING)
    ):
        yield pair.about_cards("too_low", shift, higher=written(*known.highest_first(between, CARDS_NAMED)))


def _too_soon(pair: Comparison) -> Iterator[Reason]:
    known = pair.known
    higher = known.higher_out(pair.move)
    nearly_high = 0 < higher.bit_count() <= CARDS_NAMED and known.beats_top(pair.move)
    if nearly_high and (shift := card_shift(pair, pair.move, MORE)):
        yield pair.about_cards("too_soon", shift, higher=written(*known.highest_first(higher, CARDS_NAMED)))


def _ruffs(pair: Comparison) -> Iterator[Reason]:
    known, me = pair.known, [pair.known.view.seat]
    suit = known.suit(pair.best)
    left = len(known.held_in(suit)) - 1
    if suit in (SPADES, known.suit(pair.move)):
        return
    if known.is_trump(pair.move):
        if known.top is None and (shift := pair.count(methodcaller("ruffs", me), MORE, TELLING)):
            yield pair.about_cards("spends_trump", shift)
        elif (
            known.top is not None
            and (later := percent(pair.better.wins(pair.move))) >= LIKELY
            and _wins_later(pair)
        ):
            yield pair.about_cards("trump_keeps", later=later)
    elif left <= 1 and (shift := pair.chance(lambda after: after.ruffs(me, suit) > 0, MORE, TELLING)):
        yield pair.about_cards("shortens" if left else "makes_void", shift, suit=SUIT_SIGNS[suit])


def _guards(pair: Comparison) -> Iterator[Reason]:
    """A high card that is not the highest needs lower ones to play while its betters fall."""
    known = pair.known
    if known.suit(pair.move) == known.suit(pair.best):
        return
    for honour in known.held_in(known.suit(pair.move))[::-1]:
        higher = known.higher_out(honour)
        guarded = (
            known.outranks(honour, known.equals(pair.move)[-1]) and 0 < higher.bit_count() <= CARDS_NAMED
        )
        if guarded and (shift := card_shift(pair, honour, MORE)):
            above = written(*known.highest_first(higher, CARDS_NAMED))
            code = "leads_away" if known.top is None else "unguards"
            yield pair.about_cards(code, shift, honour=written(honour), higher=above)
