"""What a choice costs, on one scale whether the game is open or all but decided."""

from cardhall.spades.coach.analysis.wire import Option, Verdict

DECIDED = 0.05
"""A game is all but decided when the seat's chance of winning is this near to 0 or 1."""

EQUAL_CHANCES = 0.005
"""There, chances that are this close count as equal, and points decide."""

POINTS_A_GAME = 500
"""In a level game 10 points are worth about 2% of a win. A decided game is graded at that rate."""


def cost(best: Option, option: Option, by_points: bool) -> float:
    """The chance of winning given up, or in a decided game what the points given up would be worth."""
    points = (best["points"] - option["points"]) / POINTS_A_GAME if by_points else 0.0
    return round(max(best["win"] - option["win"], points, 0.0), 4)


def cost_of(verdict: Verdict) -> float:
    return verdict.get("cost", verdict["win_loss"])
