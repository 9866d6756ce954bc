"""What best play leads to, exactly: the chance of each position, carried forward round by round."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from cardhall.burst.solver.challenge import BUST, EQUAL, FlipSets, Sweep
from cardhall.burst.solver.plan import RoundPlan
from cardhall.burst.solver.positions import Floats, Ints
from cardhall.burst.solver.values import Solution

DILEMMA = (0.15, 0.70)
"""A choice to stop or go on is a dilemma if the chance of a bust is within these."""


@dataclass
class RoundForecast:
    bust: float = 0
    bust_on_purpose: float = 0
    """The chance of going on when every card left busts."""
    earned: float = 0
    wasted: float = 0
    wastes_any: float = 0
    dilemmas: float = 0
    exact: float = 0
    """The chance of a stop on exactly the limit."""
    insured: float = 0
    peeks: float = 0
    beats_dealer: float = 0
    high_ace: float = 0
    """The chance of a stop with an ace counted high."""
    stops: dict[int, float] = field(default_factory=dict)
    """The chance of each total."""


class Endings(NamedTuple):
    """How the challenge ends for some positions. `points` and `chances` are by outcome and position."""

    held: Ints
    """Less any token that was given up."""
    points: Ints
    chances: Floats


def forecast(solution: Solution) -> tuple[list[RoundForecast], Floats]:
    """The rounds, and the chance of finishing in each position. Every role is as likely as the others."""
    return _forecast(solution, 0, with_waste=True)


def dilemmas(solution: Solution, bust_penalty: float) -> float:
    """In a round, on average, for one to whom a bust feels that much worse than it is."""
    rounds, _ = _forecast(solution, bust_penalty, with_waste=False)
    return sum(played.dilemmas for played in rounds) / len(rounds)


def first_endings(solution: Solution) -> Iterator[Endings]:
    return _challenge(solution.plan(1), _at_the_start(solution), 0, RoundForecast())


def _at_the_start(solution: Solution) -> Floats:
    chances = np.zeros(solution.positions.count)
    chances[solution.positions.starts] = 1 / len(solution.positions.starts)
    return chances


def _forecast(
    solution: Solution, bust_penalty: float, with_waste: bool
) -> tuple[list[RoundForecast], Floats]:
    positions, chances, rounds = solution.positions, _at_the_start(solution), []
    for number in range(1, solution.rules.rounds + 1):
        plan, played, onward = solution.plan(number), RoundForecast(), np.zeros(positions.count)
        # Points are not wasted if an equally good purchase would have used them.
        worth = solution.worth[number]
        spending_most = with_waste and RoundPlan(positions, number, worth, worth + 1e-9 * positions.cost)
        for held, points, ends in _challenge(plan, chances, bust_penalty, played):
            np.add.at(onward, plan.buy(points, held).ravel(), ends.ravel())
            played.earned += float((ends * points).sum())
            if spending_most:
                unspent = points - (positions.cost[spending_most.buy(points, held)] - positions.cost[held])
                played.wasted += float((ends * unspent).sum())
                played.wastes_any += float(ends[unspent > 0].sum())
        chances = onward
        rounds.append(played)
    return rounds, chances


def _challenge(
    plan: RoundPlan, before: Floats, bust_penalty: float, played: RoundForecast
) -> Iterator[Endings]:
    """Plays the challenge from the chance of each position, and adds what happens in it to `played`."""
    possible = np.flatnonzero(before)
    for chance, dealt in plan.dealings():
        for limit, batch in dealt.flip_sets.batches(plan.positions.limit[possible]):
            held = possible[batch]
            sweep = dealt.sweep(held, limit, bust_penalty=bust_penalty)
            arrivals = np.zeros(sweep.worth[:-1].shape)
            arrivals[0] = chance * before[held]
            yield from _follow(dealt, limit, held, sweep, arrivals, played)


def _follow(
    plan: RoundPlan, limit: int, held: Ints, sweep: Sweep, arrivals: Floats, played: RoundForecast
) -> Iterator[Endings]:
    """Those who peek go on in the sweep that has one peek fewer."""
    flip_sets, risk = plan.flip_sets, plan.flip_sets.risk(limit)
    goes = flip_sets.goes(sweep, limit)
    visits = flip_sets.visits(arrivals, goes, limit)
    going, peeking = visits * goes, 0 if sweep.peeks is None else visits * sweep.peeks
    is_dilemma = (DILEMMA[0] - EQUAL <= risk) & (risk <= DILEMMA[1] + EQUAL)
    played.dilemmas += float(visits[1:][is_dilemma[1:]].sum())
    played.bust_on_purpose += float(going[1:][risk[1:] > 1 - EQUAL].sum())
    yield from _endings(plan, limit, held, visits - going - peeking, going * risk[:, None], played)
    if sweep.peeked and isinstance(peeking, np.ndarray) and peeking.any():
        held = plan.positions.peeked[held]
        stops, overshoots, arrivals = _after_peeks(flip_sets, limit, sweep.peeked, peeking)
        played.peeks += float(peeking.sum())
        played.bust_on_purpose += float(overshoots.sum())
        yield from _endings(plan, limit, held, stops, overshoots, played)
        yield from _follow(plan, limit, held, sweep.peeked, arrivals, played)


def _after_peeks(
    flip_sets: FlipSets, limit: int, sweep: Sweep, peeking: Floats
) -> tuple[Floats, Floats, Floats]:
    """By flip set and column: the chances of stopping there, of busting from it, and of coming to it."""
    stops, overshoots, arrivals = peeking.copy(), np.zeros_like(peeking), np.zeros_like(sweep.worth)
    for layer in flip_sets.layers(limit)[1:]:
        rows, stop = layer.rows, sweep.prizes.stop[layer.total] + EQUAL
        overshoots[rows] = peeking[rows] * layer.risk[:, None] * (sweep.prizes.overshoot[layer.total] > stop)
        stops[rows] -= overshoots[rows]
        for following, chance in zip(np.minimum(layer.next, len(stops)).T, layer.chance.T, strict=True):
            going = peeking[rows] * chance[:, None] * (sweep.worth[following] > stop)
            arrivals[following] += going
            stops[rows] -= going
    # What rounding leaves would count as an outcome.
    return stops * (stops > 1e-9 * peeking), overshoots, arrivals[:-1]


def _endings(
    plan: RoundPlan, limit: int, held: Ints, stops: Floats, overshoots: Floats, played: RoundForecast
) -> Iterator[Endings]:
    """`stops` and `overshoots` are by flip set and column."""
    positions, flip_sets, totals = plan.positions, plan.flip_sets, plan.outcomes(limit)
    claims = plan.claims(totals, held)
    is_high = flip_sets.has_high_ace(limit)
    played.high_ace += float(
        (stops[is_high] + overshoots[is_high] * claims[flip_sets.totals(limit)[is_high]]).sum()
    )
    ends, overshoots = flip_sets.by_total(stops, limit), flip_sets.by_total(overshoots, limit)
    insured = overshoots * claims
    ends[BUST] = (overshoots - insured).sum(axis=0)
    played.bust += float(ends[BUST].sum())
    played.exact += float((ends + insured)[totals == positions.limit[held]].sum())
    played.insured += float(insured.sum())
    for total, chance in enumerate((ends + insured).sum(axis=1).tolist()):
        if total and chance:
            played.stops[total] = played.stops.get(total, 0) + chance
            played.beats_dealer += chance * positions.rules.beats_dealer(total, plan.dealers_card)
    points = plan.points(totals, held)
    yield Endings(held, points, ends)
    if insured.any():
        yield Endings(positions.claimed[held], points, insured)
