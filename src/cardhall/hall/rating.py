"""The ladder's points, and the hidden skill estimate behind them.

A rated table has two sides, with partners opposite each other: seats 0 and 2 against 1 and 3.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

DAY_S = 24 * 60 * 60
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
class Standing:
    player: str
    rating: float = 0.0
    skill: Skill = field(default_factory=Skill)
    recent: Sequence[Meeting] = ()


@dataclass(frozen=True, slots=True)
class Rated:
    """One seat's standing after a game."""

    rating: float
    change: float
    skill: Skill
    opponents: frozenset[str]
    wait_s: float = 0.0


def win_points(chance: float) -> float:
    return 0.99 - 0.36 * chance**2


def rate_finished(table: Sequence[Standing], winning_side: int, now: float) -> list[Rated]:
    chance, skills = _skills_after(table, winning_side)
    return [
        _rated(table, seat, win_points(chance) if seat % 2 == winning_side else LOSS, skills[seat], now)
        for seat in range(4)
    ]


def rate_forfeit(
    table: Sequence[Standing], leavers: Collection[int], queued_together: Collection[int], now: float
) -> list[Rated]:
    repeated = any(m.left and m.at > now - DAY_S for seat in leavers for m in table[seat].recent)
    leaving_sides = {seat % 2 for seat in leavers}

    def settle(seat: int) -> Rated:
        if seat in leavers:
            _, skills = _skills_after(table, winning_side=1 - seat % 2)
            return _rated(table, seat, LEAVING, skills[seat], now, _wait_s(table[seat], now))
        if seat % 2 not in leaving_sides:
            points = win_points(0.5) if repeated else LEAVERS_OPPONENT
        elif repeated or seat in queued_together or len(leaving_sides) == 2:
            points = 0.0
        else:
            points = LEAVERS_PARTNER
        return _rated(table, seat, points, table[seat].skill, now)

    return [settle(seat) for seat in range(4)]


def _rated(
    table: Sequence[Standing], seat: int, points: float, skill: Skill, now: float, wait_s: float = 0.0
) -> Rated:
    standing = table[seat]
    opponents = frozenset(other.player for other in table[1 - seat % 2 :: 2])
    if points > 0:
        meetings = 1 + sum(m.opponents == opponents and m.at > now - DAY_S for m in standing.recent)
        points /= 2 ** max(0, meetings - FULL_GAIN_MEETINGS)
    change = max(points, 0.0 - standing.rating)
    return Rated(standing.rating + change, change, skill, opponents, wait_s)


def _wait_s(leaver: Standing, now: float) -> float:
    repeats = sum(meeting.left and meeting.at > now - MEMORY_S for meeting in leaver.recent)
    return float(min(FIRST_WAIT_S * 2**repeats, DAY_S))


def _skills_after(table: Sequence[Standing], winning_side: int) -> tuple[float, list[Skill]]:
    """The winners' chance before the game, and each seat's skill after it."""
    from openskill.models import PlackettLuce

    model: Any = PlackettLuce()
    sides = [[model.rating(*standing.skill) for standing in table[side::2]] for side in (0, 1)]
    chance = model.predict_win(sides)[winning_side]
    after = model.rate(sides, ranks=[winning_side, 1 - winning_side])
    seated = [after[seat % 2][seat // 2] for seat in range(4)]
    return chance, [Skill(skill.mu, skill.sigma) for skill in seated]
