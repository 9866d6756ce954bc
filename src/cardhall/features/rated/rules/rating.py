"""The rating's points, and the hidden skill estimate behind them.

A side's points are the mean of its results against each other side.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from cardhall.hall.adapter import Sides, side_of
from cardhall.hall.table import Table
from cardhall.hall.timing import DAY_S

MEMORY_S = 7 * DAY_S
"""How far back earlier games bear on a settlement."""

LOSS = -1.0
LEAVING = -2.0
LEAVERS_PARTNER = 0.3
LEAVERS_OPPONENT = 1.1
FULL_GAIN_MEETINGS = 3
FIRST_WAIT_S = 5 * 60


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25.0 / 3


class Meeting(NamedTuple):
    """One of a player's earlier rated games."""

    at: float
    opponents: frozenset[str]
    left: bool


@dataclass(frozen=True, slots=True)
class RatedPlayer:
    """One seat's player before a game."""

    player: str
    rating: float = 0.0
    skill: Skill = field(default_factory=Skill)
    recent: Sequence[Meeting] = ()


@dataclass(frozen=True, slots=True)
class RatingChange:
    """One seat's player after a game."""

    rating: float
    change: float
    skill: Skill
    opponents: frozenset[str]
    wait_s: float = 0.0


def win_points(chance: float) -> float:
    return 0.99 - 0.36 * chance**2


def rate_table(table: Table, before: Sequence[RatedPlayer]) -> list[RatingChange]:
    """By seat, for a rated table that has just been decided."""
    assert table.decided_at is not None
    if table.forfeit:
        return rate_forfeit(before, table.sides, table.forfeit, table.terms.queued_together, table.decided_at)
    return rate_finished(before, table.sides, table.game.ranks(table.state), table.decided_at)


def rate_finished(
    table: Sequence[RatedPlayer], sides: Sides, ranks: Sequence[int], now: float
) -> list[RatingChange]:
    """By seat. `ranks` is by side, and the lowest is best."""
    skills = _skills_after(table, sides, ranks)

    def against(own: int, other: int) -> float:
        if ranks[own] < ranks[other]:
            return win_points(_chance(table, sides[own], sides[other]))
        return LOSS if ranks[own] > ranks[other] else 0.0

    def settle(seat: int) -> RatingChange:
        own = side_of(sides, seat)
        points = fmean(against(own, other) for other in range(len(sides)) if other != own)
        return _change(table, sides, seat, points, skills[seat], now)

    return [settle(seat) for seat in range(len(table))]


def rate_forfeit(
    table: Sequence[RatedPlayer],
    sides: Sides,
    leavers: Collection[int],
    queued_together: Collection[int],
    now: float,
) -> list[RatingChange]:
    repeated = any(m.left and m.at > now - DAY_S for seat in leavers for m in table[seat].recent)
    leaving_sides = {side_of(sides, seat) for seat in leavers}

    def settle(seat: int) -> RatingChange:
        own = side_of(sides, seat)
        if seat in leavers:
            skills = _skills_after(table, sides, [int(side == own) for side in range(len(sides))])
            return _change(table, sides, seat, LEAVING, skills[seat], now, _wait_s(table[seat], now))
        if own not in leaving_sides:
            points = win_points(0.5) if repeated else LEAVERS_OPPONENT
        elif repeated or seat in queued_together or len(leaving_sides) == len(sides):
            points = 0.0
        else:
            points = LEAVERS_PARTNER
        return _change(table, sides, seat, points, table[seat].skill, now)

    return [settle(seat) for seat in range(len(table))]


def _change(
    table: Sequence[RatedPlayer],
    sides: Sides,
    seat: int,
    points: float,
    skill: Skill,
    now: float,
    wait_s: float = 0.0,
) -> RatingChange:
    before = table[seat]
    opponents = frozenset(table[other].player for side in sides if seat not in side for other in side)
    if points > 0:
        meetings = 1 + sum(m.opponents == opponents and m.at > now - DAY_S for m in before.recent)
        points /= 2 ** max(0, meetings - FULL_GAIN_MEETINGS)
    change = max(points, 0.0 - before.rating)
    return RatingChange(before.rating + change, change, skill, opponents, wait_s)


def _wait_s(leaver: RatedPlayer, now: float) -> float:
    repeats = sum(meeting.left and meeting.at > now - MEMORY_S for meeting in leaver.recent)
    return float(min(FIRST_WAIT_S * 2**repeats, DAY_S))


def _chance(table: Sequence[RatedPlayer], side: Sequence[int], rivals: Sequence[int]) -> float:
    model, teams = _model(table, (side, rivals))
    return float(model.predict_win(teams)[0])


def _skills_after(table: Sequence[RatedPlayer], sides: Sides, ranks: Sequence[int]) -> dict[int, Skill]:
    """By seat."""
    model, teams = _model(table, sides)
    return {
        seat: Skill(after.mu, after.sigma)
        for side, team in zip(sides, model.rate(teams, ranks=list(ranks)), strict=True)
        for seat, after in zip(side, team, strict=True)
    }


def _model(table: Sequence[RatedPlayer], sides: Sides) -> tuple[Any, list[list[Any]]]:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    return model, [[model.rating(*table[seat].skill) for seat in side] for side in sides]
