"""Solved rulesets for the tables in play.

A small ruleset is solved on the spot. A large one is solved in a worker process at low priority, one at a
time, and is simply not ready until then.
"""

from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import partial
from threading import Lock, RLock
from typing import TYPE_CHECKING

from cachetools import LRUCache

from cardhall.burst.rules.ruleset import Ruleset
from cardhall.i18n import Refusal
from cardhall.workers import Worker

if TYPE_CHECKING:
    from cardhall.burst.solver.values import Solution

SMALL_EFFORT = 45_000_000
"""The most that is solved on the spot: about a third of a second, and enough for the presets."""
MOST_QUEUED = 3
MOST_KEPT = 64
MOST_CELLS_KEPT = 20_000_000
"""Bounds the memory of the kept solutions, whose arrays have eight bytes a cell."""
POSITION_ARRAYS = 20
"""About how many figures a solution keeps for each position, besides its worth and its ticks."""


class Solutions:
    def __init__(self, has_processes: bool = True) -> None:
        self._has_processes = has_processes
        self._solved: LRUCache[Ruleset, Solution] = LRUCache(MOST_CELLS_KEPT, _room_taken)
        self._queued: dict[Ruleset, Future[Solution]] = {}
        self._lock = RLock()
        self._one_waiter = Lock()
        self._worker = Worker(niceness=15, idle_s=5)

    def ready(self, rules: Ruleset) -> "Solution | None":
        """The solution, if it can be had at once. If not, work on it starts."""
        from cardhall.burst.solver.values import effort, solve

        with self._lock:
            if rules in self._solved or rules in self._queued:
                return self._solved.get(rules)
        if effort(rules) <= SMALL_EFFORT or not self._has_processes:
            solution = solve(rules)
            with self._lock:
                self._solved[rules] = solution
            return solution
        with self._lock:
            if len(self._queued) < MOST_QUEUED and rules not in self._queued:
                job = self._queued[rules] = self._worker.submit(solve, rules)
                job.add_done_callback(partial(self._keep, rules))
        return None

    def wait_for(self, rules: Ruleset) -> "Solution":
        """Only one caller waits at a time, so that large rulesets cannot take up every thread."""
        if solution := self.ready(rules):
            return solution
        if (job := self._queued.get(rules)) and self._one_waiter.acquire(blocking=False):
            try:
                with suppress(BrokenExecutor):
                    return job.result()
            finally:
                self._one_waiter.release()
        with self._lock:
            if solution := self._solved.get(rules):
                return solution
        raise Refusal("burst_solving")

    def close(self) -> None:
        self._worker.stop()

    def _keep(self, rules: Ruleset, job: "Future[Solution]") -> None:
        with self._lock:
            del self._queued[rules]
            if not job.exception():
                self._solved[rules] = job.result()


def _room_taken(solution: "Solution") -> int:
    """Its cells, but never so few that more than `MOST_KEPT` fit, nor so many that it does not fit alone."""
    positions = solution.positions
    purchases = positions.count * positions.most_points * solution.plans_kept // 2
    cells = solution.worth.size + positions.ticks.size + POSITION_ARRAYS * positions.count + purchases
    return min(max(cells, MOST_CELLS_KEPT // MOST_KEPT), MOST_CELLS_KEPT)
