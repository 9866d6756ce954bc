"""Figures with 95% intervals. People at one table share their flips, so the unit is the game."""

from collections.abc import Sequence
from math import comb, sqrt
from statistics import fmean, median, stdev
from typing import NamedTuple

Z = 1.96
FEW_GAMES = (12.706, 4.303, 3.182, 2.776)
"""Student's t, for two to five games."""


class Estimate(NamedTuple):
    value: float
    interval: tuple[float, float] | None
    """None where there are too few games for one."""


def mean_of(games: Sequence[float], least: float = 0, most: float = float("inf")) -> Estimate:
    if len(games) < 2:
        return Estimate(games[0], None)
    free = len(games) - 1
    t = FEW_GAMES[free - 1] if free <= len(FEW_GAMES) else Z + 2.372 / free + 3.4 / free**2
    mean, reach = fmean(games), t * stdev(games) / sqrt(len(games))
    return Estimate(mean, (max(least, mean - reach), min(most, mean + reach)))


def share_of(games: Sequence[float]) -> Estimate:
    """Wilson's interval, which does not claim to be sure of something that has not happened yet."""
    share, count = fmean(games), len(games)
    middle, reach = share + Z**2 / (2 * count), Z * sqrt(share * (1 - share) / count + (Z / (2 * count)) ** 2)
    scale = 1 + Z**2 / count
    return Estimate(share, (max(0, middle - reach) / scale, min(1, (middle + reach) / scale)))


def median_of(games: Sequence[float]) -> Estimate:
    ordered, count, outside, tail = sorted(games), len(games), 0, 1
    while 40 * tail <= 2**count:
        outside += 1
        tail += comb(count, outside)
    return Estimate(median(ordered), (ordered[outside - 1], ordered[-outside]) if outside else None)
