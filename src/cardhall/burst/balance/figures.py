"""A ruleset's figures, each worked out when first asked for. Chances and losses are fractions.

All are exact but those of `tables`, which are simulated. The exact ones are for one player, with every role
as likely as the others, so they leave out the top bonus.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from math import isclose
from statistics import fmean

import numpy as np

from cardhall.burst.balance.openings import Opening, openings
from cardhall.burst.balance.tables import TableOdds, simulate_tables
from cardhall.burst.rules.ruleset import Ruleset
from cardhall.burst.solver.forecast import RoundForecast, dilemmas, forecast
from cardhall.burst.solver.positions import Floats, Positions
from cardhall.burst.solver.values import Progress, Solution, score_with_habit, solve

HABITS: dict[str, Callable[[Positions], float]] = {
    "first_card": partial(score_with_habit, max_risk=-1),
    "no_risk": partial(score_with_habit, max_risk=0),
    "even_odds": partial(score_with_habit, max_risk=0.5),
    "never_stop": partial(score_with_habit, max_risk=1),
    "greedy": partial(score_with_habit, greedy=True),
}
OTHER_TEMPERAMENTS = (1.0, -0.4)
"""Dilemmas are averaged over best play and these bust penalties, as shares of a round's score."""


@dataclass(frozen=True)
class Scores:
    deviation: float
    percentiles: dict[int, int]
    chances: dict[int, float]
    perfect: float
    """The chance of the highest score that a sheet can hold."""


@dataclass(frozen=True)
class Powers:
    """How often each is used. None for one that the ruleset lacks."""

    exact_bonus: float | None
    """The share of rounds that earn it."""
    insurance: float | None
    """The share of rounds in which a token is given up."""
    peek: float | None
    """The peeks made in a round."""
    dealer: float | None
    high_ace: float | None
    """Like `dealer`, the share of rounds with a stop that gains by it."""
    bonuses: list[float]
    """The share of games that earn each."""


class Figures:
    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.rules = solution.rules
        self.expected_score = solution.expected_score
        self.roles = solution.by_role
        self.rounds: list[RoundForecast]
        self._finished: Floats
        self.rounds, self._finished = forecast(solution)
        self.bust_rate = fmean(played.bust for played in self.rounds)
        self.on_purpose_rate = fmean(played.bust_on_purpose for played in self.rounds)
        self.waste_rate = fmean(played.wastes_any for played in self.rounds)

    @property
    def role_gap(self) -> float:
        """How much more the best role expects than the worst, as a share of the worst's score."""
        scores = self.roles.values() or [0.0]
        return (max(scores) - min(scores)) / max(1.0, min(scores))

    @cached_property
    def scores(self) -> Scores:
        positions = self.solution.positions
        scores, column = np.unique(positions.score, return_inverse=True)
        chances = np.bincount(column, self._finished)
        best = positions.score[positions.starts + positions.number(self.rules.full, self.rules.starts[0])]
        return Scores(
            deviation=float(np.sqrt(chances @ (scores - self.expected_score) ** 2)),
            percentiles={
                rank: int(scores[np.searchsorted(chances.cumsum(), rank / 100 - 1e-12)])
                for rank in (5, 50, 95)
            },
            chances={
                int(score): float(chance) for score, chance in zip(scores, chances, strict=True) if chance
            },
            perfect=float(self._finished[positions.score == best[positions.role]].sum()),
        )

    @cached_property
    def boxes_bought(self) -> dict[str, list[float]]:
        return {
            track.id: np.bincount(ticks, self._finished)[::-1].cumsum()[::-1][1:].tolist()
            for track, ticks in zip(self.rules.tracks, self.solution.positions.ticks, strict=True)
        }

    @cached_property
    def powers(self) -> Powers:
        rules, having = self.rules, self.solution.positions.having
        return Powers(
            exact_bonus=fmean(played.exact for played in self.rounds) if rules.exact_bonus else None,
            insurance=fmean(played.insured for played in self.rounds) if rules.most_claims else None,
            peek=fmean(played.peeks for played in self.rounds) if rules.most_peeks else None,
            dealer=fmean(played.beats_dealer for played in self.rounds) if rules.dealer else None,
            high_ace=fmean(played.high_ace for played in self.rounds) if rules.high_ace else None,
            bonuses=[float(self._finished[having(rules.needs(bonus))].sum()) for bonus in rules.bonuses],
        )

    @cached_property
    def openings(self) -> list[Opening]:
        return openings(self.solution)

    @cached_property
    def dilemmas(self) -> float:
        """In a round, on average."""
        others = (dilemmas(self.solution, share * self.solution.stake) for share in OTHER_TEMPERAMENTS)
        return fmean([fmean(played.dilemmas for played in self.rounds), *others])

    @cached_property
    def ban_loss(self) -> dict[str, float]:
        return {track.id: self._loss_without(track.id) for track in self.rules.tracks}

    @cached_property
    def paired_tracks(self) -> list[tuple[str, str]]:
        """Tracks that add to the score only together."""
        loss = self.ban_loss
        return [
            (one, other)
            for one, other in combinations(loss, 2)
            if loss[one] > 1e-6
            and isclose(loss[one], loss[other])
            and isclose(loss[one], self._loss_without(one, other))
        ]

    @cached_property
    def policy_loss(self) -> dict[str, float]:
        return {name: self._loss(habit(self.solution.positions)) for name, habit in HABITS.items()}

    @cached_property
    def tables(self) -> list[TableOdds]:
        return simulate_tables(self.solution)

    @cached_property
    def pair(self) -> TableOdds:
        """The table of two, which can be had far sooner than all of them."""
        return (vars(self).get("tables") or simulate_tables(self.solution, [2]))[0]

    def _loss_without(self, *track_ids: str) -> float:
        return self._loss(solve(self.rules.without(*track_ids)).expected_score)

    def _loss(self, score: float) -> float:
        return max(0.0, 1 - score / self.expected_score) if self.expected_score else 0.0


def measure(rules: Ruleset, progress: Progress | None = None) -> Figures:
    """With all the slow figures worked out."""
    figures, slow = Figures(solve(rules)), ("dilemmas", "ban_loss", "paired_tracks", "policy_loss", "tables")
    for done, name in enumerate(slow):
        if progress:
            progress(done + 1, len(slow) + 1)
        getattr(figures, name)
    return figures
