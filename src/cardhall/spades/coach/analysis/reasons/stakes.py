"""What hangs on a choice of card: a nil, a contract, bags or plain tricks."""

from collections.abc import Iterator
from enum import Enum, auto
from operator import methodcaller
from typing import NamedTuple

from cardhall.spades.coach.analysis.grading import POINTS_A_GAME
from cardhall.spades.coach.analysis.knowledge import naming
from cardhall.spades.coach.analysis.reasons.comparison import LESS, MORE, Comparison, Fact
from cardhall.spades.coach.analysis.wire import Reason, Values
from cardhall.spades.rules import Rules
from cardhall.spades.rules.scoring import made_points, set_points

MIN_STAKE_CHANCE = 0.02
"""A nil or a contract is worth so much that a small change in its chance matters."""


class Aim(Enum):
    WIN_TRICKS = auto()
    LOSE_TRICKS = auto()
    PLAY_NIL = auto()
    COVER_NIL = auto()
    BREAK_NIL = auto()


class Stake(NamedTuple):
    aim: Aim
    reason: Reason
    points: float
    """Roughly how much of the loss it explains."""
    fact: Fact
    way: int
    seat: int | None = None
    """Whose nil it is."""


def bag_cost(rules: Rules) -> float:
    """In points, with its share of the penalty. Below zero, a bag is worth having."""
    return rules.bag_penalty / rules.bag_limit - rules.bag_points


def stakes(pair: Comparison) -> list[Stake]:
    """Those on which the worse choice does worse, the weightiest first."""
    view = pair.known.view
    found = [*_nils(pair)]
    if not view.rules.bids_itself(view.standing.hand_number):
        found += [*_contracts(pair), *_bags(pair)]
    return sorted(found or _tricks(pair), key=lambda stake: -stake.points)


def _chance(
    pair: Comparison, aim: Aim, code: str, fact: Fact, points: float, seat: int | None = None
) -> Iterator[Stake]:
    """`points` is what the fact is worth to the mover: below zero if it is bad."""
    way = MORE if points > 0 else LESS
    if points and (shift := pair.chance(fact, way, MIN_STAKE_CHANCE)):
        named: Values = naming(seat) if seat is not None and way == LESS else {}
        reason = Reason(code=code, values=shift.figures | named)
        yield Stake(aim, reason, shift.size * abs(points), fact, way, seat)


def _nils(pair: Comparison) -> Iterator[Stake]:
    view = pair.known.view
    for seat in view.live_nils():
        points: float = 2 * (view.rules.blind_nil if view.blind[seat] else view.rules.nil)
        if seat == view.seat:
            aim, code = Aim.PLAY_NIL, "own_nil"
        elif seat == view.partner:
            aim, code = Aim.COVER_NIL, "partner_nil"
        else:
            aim, code, points = Aim.BREAK_NIL, "rival_nil", -points / (len(view.seating.sides) - 1)
        yield from _chance(pair, aim, code, methodcaller("takes_none", seat), points, seat)


def _contracts(pair: Comparison) -> Iterator[Stake]:
    view, rules = pair.known.view, pair.known.view.rules
    for side, seats in enumerate(view.seating.sides):
        contract, blind = view.contract(side), any(view.blind[seat] and view.bids[seat] for seat in seats)
        points: float = made_points(rules, contract, blind) + set_points(rules, contract, blind)
        is_last = contract > 0 and view.standing.sets_left(rules, side) == 1
        points += POINTS_A_GAME * is_last
        code, named = "contract", None
        if side != view.side:
            points /= 1 - len(view.seating.sides)
            code, named = ("set", None) if view.rules.partners else ("rival_set", seats[0])
        code = f"{code}_last" if is_last and named is None else code
        yield from _chance(pair, Aim.WIN_TRICKS, code, methodcaller("made", side), points, named)


def _bags(pair: Comparison) -> Iterator[Stake]:
    view = pair.known.view
    others = [side for side in range(len(view.seating.sides)) if side != view.side]
    kinds: list[tuple[str, Fact, int, float]] = [
        ("bag", lambda after: after.bags([view.side]), LESS, bag_cost(view.rules)),
        ("feed_bags", lambda after: after.bags(others), MORE, bag_cost(view.rules) / len(others)),
    ]
    for code, fact, way, cost in kinds:
        if cost > 0 and (shift := pair.count(fact, way)):
            reason = Reason(code=code, values={"bags": round(abs(shift.better - shift.worse), 1)})
            yield Stake(Aim.LOSE_TRICKS, reason, shift.size * cost, fact, way)


def _tricks(pair: Comparison) -> Iterator[Stake]:
    """Where no bid hangs on them, tricks matter only if they score."""
    view = pair.known.view
    if view.rules.bids_itself(view.standing.hand_number) or bag_cost(view.rules) < 0:
        fact = methodcaller("tricks", pair.known.own_side)
        if shift := pair.count(fact, MORE):
            yield Stake(Aim.WIN_TRICKS, Reason(code="tricks", values=shift.figures), shift.size, fact, MORE)
