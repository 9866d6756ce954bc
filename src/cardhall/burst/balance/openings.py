"""The best ways to spend what the first round pays."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from cardhall.burst.solver.forecast import first_endings
from cardhall.burst.solver.positions import Ints
from cardhall.burst.solver.values import Solution


@dataclass(frozen=True)
class Opening:
    """The two best purchases, where the second is no part of the first."""

    points: int
    chance: float
    best: dict[str, int]
    best_score: float
    second: dict[str, int] | None
    second_score: float | None
    role: str | None
    insured: bool
    """Whether a role's token was given up for these points."""
    peeks: int


def openings(solution: Solution) -> list[Opening]:
    incomes: dict[tuple[int, int], float] = defaultdict(float)
    for held, points, chances in first_endings(solution):
        for outcome, column in zip(*np.nonzero(chances), strict=True):
            incomes[int(held[column]), int(points[outcome, column])] += float(chances[outcome, column])
    best_first = solution.positions.preference(solution.worth[1])[::-1]
    return [_opening(solution, best_first, *income, chance) for income, chance in sorted(incomes.items())]


def _opening(solution: Solution, best_first: Ints, start: int, points: int, chance: float) -> Opening:
    positions, worth = solution.positions, solution.worth[1]
    role, claims = positions.role[start], positions.claims[start]
    peeks = int(positions.peeks[start])
    has_used = (positions.claims == claims) & (positions.peeks == peeks)
    open_to = (positions.role == role) & has_used & (positions.cost <= points)
    choices = best_first[open_to[best_first]]
    best = choices[0]
    others = choices[(positions.ticks[:, choices] > positions.ticks[:, best, None]).any(axis=0)]

    def named(position: int) -> dict[str, int]:
        return solution.rules.by_track(positions.bought(start, position))

    second, second_score = (named(others[0]), float(worth[others[0]])) if len(others) else (None, None)
    role_id = solution.rules.starts[role].id or None
    return Opening(
        points, chance, named(best), float(worth[best]), second, second_score, role_id, bool(claims), peeks
    )
