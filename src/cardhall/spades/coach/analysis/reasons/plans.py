"""For when there is no reason to give: how much the card matters, and what to play for now."""

from collections.abc import Sequence

from cardhall.cards import parse_card, set_of
from cardhall.spades.coach.analysis.knowledge import SUIT_SIGNS, Knowledge, naming, written
from cardhall.spades.coach.analysis.outcomes import Outcomes, percent
from cardhall.spades.coach.analysis.reasons.stakes import bag_cost
from cardhall.spades.coach.analysis.wire import Option, Reason

WORTH_TRYING = 15
"""In percent: how often a set or a broken nil must come off to be the plan."""


def how_much_it_matters(known: Knowledge, options: Sequence[Option]) -> Reason:
    view, trick = known.view, known.trick
    assert trick is not None
    legal = known.deck.sorted(sum(1 << card for card in view.legal))
    if view.hand.bit_count() == 1:
        return Reason(code="last_card", values={"card": written(*legal)})
    if len(legal) == 1 and trick.cards and known.suit(legal[0]) == trick.led:
        return Reason(code="must_follow", values={"card": written(*legal), "suit": SUIT_SIGNS[trick.led]})
    if len(legal) == 1:
        return Reason(code="one_legal", values={"card": written(*legal)})
    good = [parse_card(str(card)) for option in options if option.get("as_good") for card in option["equals"]]
    if len(good) == len(legal):
        return Reason(code="touching" if len(options) == 1 else "any_card", values={})
    if sum(bool(option.get("as_good")) for option in options) > 1:
        return Reason(code="either", values={"cards": written(*known.deck.sorted(set_of(good))[::-1])})
    return Reason(code="no_one_reason" if options[1]["worse"] else "narrowly", values={})


def plan(known: Knowledge, after: Outcomes) -> Reason | None:
    """The first of these that is still in doubt: a nil, the side's own contract, a set, and then bags."""
    view, left = known.view, known.tricks_left
    if left == 1:
        return None
    if view.rules.bids_itself(view.standing.hand_number):
        return Reason(code="plan_tricks", values={})
    if nil := _nil_plan(known, after):
        return nil
    needs = view.needs(view.side)
    if 0 < needs <= left:
        return Reason(code="plan_make", values={"needs": needs, "left": left})
    for side, seats in enumerate(view.seating.sides):
        theirs = view.needs(side)
        if side != view.side and 0 < theirs <= left and percent(~after.made(side)) >= WORTH_TRYING:
            code, named = ("plan_set", {}) if view.rules.partners else ("plan_set_one", naming(seats[0]))
            return Reason(code=code, values={"needs": theirs, "left": left} | named)
    if bag_cost(view.rules) > 0:
        return Reason(code="plan_feed" if needs > 0 else "plan_shed", values={})
    return Reason(code="plan_tricks", values={}) if needs <= 0 and bag_cost(view.rules) < 0 else None


def _nil_plan(known: Knowledge, after: Outcomes) -> Reason | None:
    view = known.view
    nils = [seat for seat in view.live_nils() if after.takes_none(seat).any()]
    if view.seat in nils:
        return Reason(code="plan_nil", values={})
    if view.partner in nils and not after.takes_none(view.partner).all():
        return Reason(code="plan_cover", values={})
    for seat in known.opponents:
        if seat in nils and percent(~after.takes_none(seat)) >= WORTH_TRYING:
            return Reason(code="plan_break", values=naming(seat))
    return None
