"""What a choice costs, on one scale whether the game is open or all but decided, and accuracy."""

from collections.abc import Iterable

from cardhall.spades.coach.analysis.wire import Option, Verdict

DECIDED = 0.05
"""A game is all but decided when the seat's chance of winning is this near to 0 or 1."""

EQUAL_CHANCES = 0.005
"""There, chances that are this close count as equal, and points decide."""

POINTS_A_GAME = 500
"""In a level game 10 points are worth about 2% of a win. A decided game is graded at that rate."""


HALF_MARKS = 0.01
"""A choice that costs this much is half accurate."""


def cost(best: Option, option: Option, by_points: bool) -> float:
    """The chance of winning given up, or in a decided game what the points given up would be worth."""
    points = (best["points"] - option["points"]) / POINTS_A_GAME if by_points else 0.0
    return round(max(best["win"] - option["win"], points, 0.0), 4)


def cost_of(verdict: Verdict) -> float:
    return verdict.get("cost", verdict["win_loss"])


def costliest_first(verdict: Verdict) -> tuple[float, float]:
    """By the chance of winning that it gave up, and only then by points."""
    return -verdict["win_loss"], -cost_of(verdict)


def marks(verdict: Verdict) -> float:
    """1 for a choice that is as good as the best, and less the more that it cost."""
    played = next(option for option in verdict["options"] if verdict["move"] in option["equals"])
    return 1.0 if played.get("as_good", not played["worse"]) else HALF_MARKS / (HALF_MARKS + cost_of(verdict))


def accuracy(verdicts: Iterable[Verdict]) -> float | None:
    earned = list(map(marks, verdicts))
    return round(sum(earned) / len(earned), 3) if earned else None
