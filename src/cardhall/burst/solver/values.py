"""Exact best play for the expected score, by dynamic programming over round, position and cards flipped.

Working back from the last round, a position's worth after a round gives the best purchase for any number of
points, that gives the prize for each outcome, and the challenge turns prizes into the worth before it.

It is exact for one player, so the worth of a position leaves out the top bonus of later rounds.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil

import numpy as np

from cardhall.burst.rules.ruleset import Ruleset
from cardhall.burst.solver.challenge import EQUAL
from cardhall.burst.solver.plan import RoundPlan, dealers_cards, flip_sets_in
from cardhall.burst.solver.positions import Floats, Ints, Positions

Progress = Callable[[float, float], None]

MOST_CELLS_IN_PLANS = 10_000_000
"""A solution keeps the plan of every round if their tables of purchases fit in this, and else only one."""
LAYER_EFFORT = 5_000
"""What starting on a layer of flip sets costs, in cells."""


@dataclass
class Solution:
    positions: Positions
    worth: Floats
    """By rounds finished and position, the final score to expect."""
    _plans: dict[int, RoundPlan] = field(default_factory=dict, repr=False)

    @property
    def rules(self) -> Ruleset:
        return self.positions.rules

    @property
    def by_role(self) -> dict[str, float]:
        """The expected score of each role. It is empty for a ruleset with none."""
        scores = self.worth[0, self.positions.starts].tolist()
        return {role.id: score for role, score in zip(self.rules.roles, scores, strict=False)}

    @property
    def expected_score(self) -> float:
        """The mean over the roles."""
        return float(self.worth[0, self.positions.starts].mean())

    @cached_property
    def target(self) -> int:
        """The score to beat alone: the expected score rounded up, or less if a role could not beat that."""
        return max(0, min(ceil(round(self.expected_score, 9)), self._luckiest_score() - 1))

    @property
    def stake(self) -> float:
        """The score that a round brings on average: a scale for judging any ruleset's choices."""
        return self.expected_score / self.rules.rounds

    @property
    def plans_kept(self) -> int:
        cells = self.positions.count * (self.positions.most_points + 1)
        return self.rules.rounds if cells * self.rules.rounds <= MOST_CELLS_IN_PLANS else 1

    def plan(self, number: int) -> RoundPlan:
        if not (plan := self._plans.get(number)):
            plan = RoundPlan(self.positions, number, self.worth[number], self.worth[number])
            # Replaced whole, since the bots of several tables may be reading it.
            self._plans = {**(self._plans if self.plans_kept > 1 else {}), number: plan}
        return plan

    def _luckiest_score(self) -> int:
        """The highest score that the least lucky role can reach by best purchases."""
        positions, held = self.positions, self.positions.starts
        for number in range(1, self.rules.rounds + 1):
            reached = [
                after for _, plan in self.plan(number).dealings() for after in _next_positions(plan, held)
            ]
            held = np.unique(np.concatenate(reached))
        roles = positions.role[held]
        return min(int(positions.score[held[roles == role]].max()) for role in np.unique(roles))


def _next_positions(plan: RoundPlan, held: Ints) -> Iterator[Ints]:
    """After each outcome that can happen, and the best purchase."""
    flip_sets = plan.flip_sets
    for limit, batch in flip_sets.batches(plan.positions.limit[held]):
        outcomes = np.unique(flip_sets.totals(limit))[0 if flip_sets.risk(limit).any() else 1 :, None]
        yield plan.buy(plan.points(outcomes, held[batch]), held[batch]).ravel()


def solve(rules: Ruleset, progress: Progress | None = None) -> Solution:
    solution = _unsolved(Positions(rules))
    for number in range(rules.rounds, 0, -1):
        _work_back(solution, number, solution.plan(number))
        if progress:
            progress(rules.rounds - number + 1, rules.rounds)
    return solution


def score_with_habit(positions: Positions, *, max_risk: float | None = None, greedy: bool = False) -> float:
    """The expected score of a player who is perfect but for a habit.

    With `max_risk` they go on just while the chance of a bust is no more than that, and never peek.
    If `greedy`, they buy whatever gives the most victory points at once.
    """
    solution = _unsolved(positions)
    for number in range(positions.rules.rounds, 0, -1):
        plan = RoundPlan(positions, number, solution.worth[number], solution.worth[-1 if greedy else number])
        _work_back(solution, number, plan, max_risk)
    return solution.expected_score


def effort(rules: Ruleset) -> int:
    """About how many cells `solve` fills. It takes a moment, whatever the ruleset."""
    positions, cells = Positions(rules), 0
    for number in range(1, rules.rounds + 1):
        flip_sets = flip_sets_in(positions, number)
        held = np.bincount(np.minimum(positions.limit[positions.within_reach(number)], flip_sets.top))
        sweeps = len(dealers_cards(rules, number)) * (1 + min(rules.most_peeks, flip_sets.most_cards))
        for limit in np.flatnonzero(held).tolist():
            cells += sweeps * (flip_sets.reach(limit) * int(held[limit]) + LAYER_EFFORT * limit)
        cells += positions.count * positions.most_points + LAYER_EFFORT * sum(rules.full) // 10
    return cells


def _unsolved(positions: Positions) -> Solution:
    worth = np.zeros((positions.rules.rounds + 1, positions.count))
    worth[-1] = positions.score
    return Solution(positions, worth)


def _work_back(solution: Solution, number: int, plan: RoundPlan, max_risk: float | None = None) -> None:
    """Fills in the worth of each position as this round starts."""
    positions, within_reach = solution.positions, solution.positions.within_reach(number)
    # Those with as many peeks then share a batch, and none is swept for more than it has.
    within_reach = within_reach[np.argsort(positions.peeks_left[within_reach], kind="stable")]
    for chance, dealt in plan.dealings():
        flip_sets = dealt.flip_sets
        for limit, batch in flip_sets.batches(positions.limit[within_reach]):
            held = within_reach[batch]
            goes = None if max_risk is None else flip_sets.risk(limit)[:, None] <= max_risk + EQUAL
            prizes = dealt.prizes(held, limit, peeks=None if goes is None else 0)
            solution.worth[number - 1, held] += chance * flip_sets.sweep(prizes, limit, goes).worth[0]
