"""Solved rulesets for the tables in play.

A small ruleset is solved on the spot. A large one is solved as a job of the scheduler's.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from math import ceil
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from cachetools import LRUCache

from cardhall.burst.rules.ruleset import Ruleset
from cardhall.hall.slow import MOST_PRICE_S, Job
from cardhall.i18n import Refusal

if TYPE_CHECKING:
    from cardhall.burst.solver.values import Solution

T = TypeVar("T")

CELL_S = 8e-9
SMALL_S = 0.36
"""The most that is solved on the spot, which is enough for the presets."""
MOST_S = 16
"""The most that a new table's ruleset, or a printed one, may take."""
LINGER_S = 60
"""A table that plays on meanwhile asks again within this time."""
MOST_KEPT = 64
MOST_CELLS_KEPT = 20_000_000
"""Bounds the memory of the kept solutions, whose arrays have eight bytes a cell."""
POSITION_ARRAYS = 20
"""About how many figures a solution keeps for each position, besides its worth and its ticks."""


class Solutions:
    def __init__(self) -> None:
        self._solved: LRUCache[Ruleset, Solution] = LRUCache(MOST_CELLS_KEPT, _room_taken)
        self._lock = Lock()

    def using(
        self, rules: Ruleset, use: Callable[["Solution"], T], meanwhile: Callable[[], T] | None = None
    ) -> T | Job[T]:
        """What `use` makes of the solution. With `meanwhile`, nobody waits for a large one."""
        from cardhall.burst.solver.values import solve

        def keep_and_use(solution: "Solution") -> T:
            with self._lock:
                self._solved[rules] = solution
            return use(solution)

        with self._lock:
            known = self._solved.get(rules)
        if known:
            return use(known)
        if price_of(rules) <= SMALL_S:
            return keep_and_use(solve(rules))
        # A table that was stored before there was a limit must still be solved.
        job = Job(solve, (rules,), min(price_of(rules), MOST_PRICE_S), then=keep_and_use, linger_s=1)
        return replace(job, instead=meanwhile, patience_s=0, linger_s=LINGER_S) if meanwhile else job


@lru_cache(maxsize=MOST_KEPT)
def price_of(rules: Ruleset) -> float:
    """About how many seconds one solution takes."""
    from cardhall.burst.solver.values import effort

    return CELL_S * effort(rules)


def require_solvable(rules: Ruleset) -> None:
    if price_of(rules) > MOST_S:
        raise Refusal("burst_solve_size", seconds=ceil(price_of(rules)), most=MOST_S)


def _room_taken(solution: "Solution") -> int:
    """Its cells, but never so few that more than `MOST_KEPT` fit, nor so many that it does not fit alone."""
    positions = solution.positions
    purchases = positions.count * positions.most_points * solution.plans_kept // 2
    cells = solution.worth.size + positions.ticks.size + POSITION_ARRAYS * positions.count + purchases
    return min(max(cells, MOST_CELLS_KEPT // MOST_KEPT), MOST_CELLS_KEPT)
