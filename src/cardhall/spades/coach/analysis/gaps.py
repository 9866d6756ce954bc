"""How far one choice is behind the best, and whether that makes it as good, worse, or neither for sure."""

from typing import NamedTuple

from cardhall.spades.coach.analysis.grading import DECIDED, EQUAL_CHANCES, POINTS_A_GAME
from cardhall.spades.engine.search import Difference, Trial
from cardhall.spades.engine.search.playouts import POINTS, WIN
from cardhall.spades.rules import Move

WORSE_Z, LEAST_LOSS = 2.5, 0.005
"""A choice is worse if it gives up this many standard errors, and this much of a win."""

SMALL_Z, SMALL_LOSS, MOST_LOSS = 2.0, 0.008, 0.018
"""It is as good if it gives up under the first, and with so many standard errors more, under the second."""

SETTLED_Z = 3.0
"""The search goes on to this, since a gap that it stopped for at once would be overstated."""

HOPE_Z = 0.3
"""It also stops if the gap would stay in doubt to the end, even if it moved by this much."""

WELL_AHEAD = 0.008
"""But not while the choice may yet turn out to be this much better than the best."""

LEAST_POINTS = 5.0
"""In a game that is all but decided, a choice is worse for giving up these."""


class Gap(NamedTuple):
    win: Difference
    points: Difference
    unseen: float
    """What one more deal could change in `win`. A rare loss may not have come up yet."""
    by_points: bool

    @classmethod
    def between(cls, trial: Trial, best: Move, move: Move, by_points: bool) -> "Gap":
        chances = [trial.playouts[each][:, WIN] for each in (best, move)]
        swing = float(max(each.max() for each in chances) - min(each.min() for each in chances))
        win, points = (trial.gain(best, move, measure) for measure in (WIN, POINTS))
        return cls(win, points, swing / min(map(len, chances)) * (move != best), by_points)

    def costs_chances(self, z: float = WORSE_Z) -> bool:
        return self.win.mean >= max(LEAST_LOSS, z * self.win.error)

    def is_worse(self, z: float = WORSE_Z) -> bool:
        costs_points = self.by_points and self.points.mean >= max(LEAST_POINTS, z * self.points.error)
        return costs_points or self.costs_chances(z)

    @property
    def is_small(self) -> bool:
        points = Difference(*(figure / POINTS_A_GAME * self.by_points for figure in self.points))
        return not self.is_worse() and _is_small(self.win, self.unseen) and _is_small(points, 0)

    def is_worth_more(self, growth: float) -> bool:
        """Whether it is unsettled, and may be well ahead or be settled by so many times the deals."""
        if self.is_small or self.is_worse(SETTLED_Z):
            return False
        if SMALL_Z * self.win.error - self.win.mean > WELL_AHEAD:
            return True
        return growth > 1 and (
            self._later(growth, -HOPE_Z).is_small or self._later(growth, HOPE_Z).is_worse()
        )

    def _later(self, growth: float, z: float) -> "Gap":
        """With so many times the deals, if the gap has moved by `z` of its standard errors."""
        win, points = (
            Difference(mean + z * error, error / growth**0.5) for mean, error in (self.win, self.points)
        )
        return Gap(win, points, self.unseen / growth, self.by_points)


def _is_small(loss: Difference, unseen: float) -> bool:
    return loss.mean < SMALL_LOSS and loss.mean + SMALL_Z * max(loss.error, unseen) < MOST_LOSS


def leader(trial: Trial) -> tuple[Move, bool]:
    """The best choice so far, and whether the game is all but decided, so that points chose it."""
    anchor = max(trial.playouts, key=trial.deals)
    gains = {
        move: (rows - trial.playouts[anchor][: len(rows)]).mean(axis=0)
        for move, rows in trial.playouts.items()
    }
    top = max(gain[WIN] for gain in gains.values())
    chance = top + trial.playouts[anchor][:, WIN].mean()
    if min(chance, 1 - chance) >= DECIDED:
        return max(gains, key=lambda move: round(gains[move][WIN], 4)), False
    level = [move for move, gain in gains.items() if top - gain[WIN] < EQUAL_CHANCES]
    return max(level, key=lambda move: round(gains[move][POINTS], 1)), True
