"""The solo ladder's rating: Glicko's update, against bots whose own ratings never move."""

from math import log
from statistics import fmean
from typing import NamedTuple

from cardhall.hall.adapter import Strengths, side_of
from cardhall.hall.table import Table

KIND = "ladder"

FIRST_DEVIATION = 250.0
LEAST_DEVIATION = 40.0
"""So that a rating goes on following someone who improves."""
PROVISIONAL_GAMES = 10

_SLOPE = log(10) / 400


class SoloRating(NamedTuple):
    rating: float
    deviation: float = FIRST_DEVIATION
    """How far the rating may be from the truth. The smaller it is, the less a game changes the rating."""


def newcomer(levels: Strengths) -> SoloRating:
    return SoloRating(min(levels.ratings.values()))


def win_chance(rating: float, anchor: float) -> float:
    return 1 / (1 + 10 ** ((anchor - rating) / 400))


def ceiling(levels: Strengths, level: str) -> float | None:
    """The next level's rating. A bot with a weakness to exploit can vouch for nobody beyond that."""
    return min((anchor for anchor in levels.ratings.values() if anchor > levels.ratings[level]), default=None)


def rate(before: SoloRating, anchor: float, points: float, most: float | None) -> SoloRating:
    """`points` is 1 for a win, a half for a draw and 0 for a loss."""
    chance = win_chance(before.rating, anchor)
    variance = 1 / (before.deviation**-2 + _SLOPE**2 * chance * (1 - chance))
    rating = before.rating + _SLOPE * variance * (points - chance)
    if most is not None:
        rating = min(rating, max(most, before.rating))
    return SoloRating(rating, max(variance**0.5, LEAST_DEVIATION))


def level_at(table: Table) -> str:
    return str(table.seats[1].bot)


def points_at(table: Table) -> float:
    """Seat 0's mean result against the other sides. Abandoning the game is a loss."""
    if table.status != "over":
        return 0.0
    ranks = list(table.game.ranks(table.state))
    own = ranks.pop(side_of(table.sides, 0))
    return fmean((own < other) + (own == other) / 2 for other in ranks)


def rate_table(before: SoloRating, table: Table, levels: Strengths) -> SoloRating:
    """Where a weaker bot stood in for some moves, the anchor is lower by that share."""
    level, anchors = level_at(table), levels.ratings
    lost = sum(anchors[level] - anchors[stood.level] for stood in table.stand_ins)
    anchor = anchors[level] - lost / max(1, sum(table.moves_made[1:]))
    return rate(before, anchor, points_at(table), ceiling(levels, level))
