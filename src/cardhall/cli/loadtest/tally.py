"""What a load test is to do, and what it finds."""

import math
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardhall.hall.adapter import Json


@dataclass(frozen=True, slots=True)
class Plan:
    tables: int
    seconds: float
    interval: float = 2.0
    solo: bool = False
    """One person and three bots, and a move is timed until the bots have answered it."""
    runs: int = 1
    """Timed one after another, with no pause in the play."""
    mix: bool = False
    """Each table is a visitor's."""


@dataclass(slots=True)
class Run:
    latencies: list[float] = field(default_factory=list)
    lateness: list[float] = field(default_factory=list)
    hints: list[float] = field(default_factory=list)
    first_hands: list[float] = field(default_factory=list)
    """Of reviews."""
    hands_reviewed: int = 0
    masters_moves: int = 0
    weakened: int = 0
    errors: int = 0
    games: int = 0

    def report(self, plan: Plan) -> Json:
        return {
            "tables": plan.tables,
            "seconds": plan.seconds,
            "moves": len(self.latencies),
            "moves_per_second": round(len(self.latencies) / plan.seconds, 1),
            "games_ended": self.games,
            "errors": self.errors,
            "p50_ms": _percentile_ms(self.latencies, 50),
            "p99_ms": _percentile_ms(self.latencies, 99),
            "max_ms": _percentile_ms(self.latencies, 100),
            "sent_late_p99_ms": _percentile_ms(self.lateness, 99),
        } | (self._of_visitors() if plan.mix else {})

    def _of_visitors(self) -> Json:
        return {
            "hints": len(self.hints),
            "hint_p95_ms": _percentile_ms(self.hints, 95),
            "reviews": len(self.first_hands),
            "first_hand_p95_ms": _percentile_ms(self.first_hands, 95),
            "hands_reviewed": self.hands_reviewed,
            "master_moves": self.masters_moves,
            "master_weakened": self.weakened,
        }


@dataclass(frozen=True, slots=True)
class Costs:
    """Of one run. The server's are 0 where they are not known."""

    server_mb: float
    server_s: float
    generator_s: float

    def report(self, plan: Plan, run: Run) -> Json:
        return {
            "server_rss_mb": round(self.server_mb, 1) or None,
            "server_cores": round(self.server_s / plan.seconds, 2) or None,
            "server_ms_per_move": round(1000 * self.server_s / max(len(run.latencies), 1), 3) or None,
            "generator_cores": round(self.generator_s / plan.seconds, 2),
        }


class Tally:
    def __init__(self, plan: Plan) -> None:
        self.runs = [Run() for _ in range(plan.runs)]
        self.begins_at = self.ends_at = math.inf
        self._seconds = plan.seconds

    def begin(self) -> None:
        self.begins_at = time.perf_counter()
        self.ends_at = self.begins_at + len(self.runs) * self._seconds

    def run_at(self, moment: float) -> Run:
        """Before the first run it is the first, and after the last the last."""
        return self.runs[min(int(max(0, moment - self.begins_at) / self._seconds), len(self.runs) - 1)]


def combined(reports: Sequence[Json]) -> Json:
    """Each figure's median, but all the errors and weakened moves, and the runs themselves."""
    medians = {
        name: statistics.median_high(known) if (known := figures(reports, name)) else None
        for name in reports[0]
    }
    sums = {name: sum(figures(reports, name)) for name in ("errors", "master_weakened") if name in medians}
    return medians | sums | {"runs": reports}


def figures(reports: Sequence[Json], name: str) -> list[float]:
    return [report[name] for report in reports if report[name] is not None]


def _percentile_ms(seconds: Sequence[float], percent: int) -> float | None:
    if not seconds:
        return None
    return round(1000 * sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1], 1)
