"""A mistake as a puzzle: which answers solve it, and when it comes back."""

from collections.abc import Iterable

from cardhall.hall.adapter import Json
from cardhall.hall.timing import DAY_S
from cardhall.spades.coach.analysis.grading import cost, cost_of
from cardhall.spades.coach.analysis.wire import Option, Verdict

WAITS_S = (600, DAY_S, 7 * DAY_S)
"""By how many times running it has been solved. One more than these, and it is learnt."""


def puzzles_from(verdicts: Iterable[Verdict]) -> list[Json]:
    """A row of `puzzles` for each mistake, due at once."""
    return [
        {"seat": one["seat"], "hand": one["hand"], "step": one["step"], "cost": one["win_loss"]}
        | {"streak": 0, "due_at": 0.0}
        for one in verdicts
        if one["mistake"]
    ]


def rebased(option: Option, fresh: Verdict, mistake: Verdict) -> Option:
    """An option from a fresh verdict, as far behind the stored verdict's best as it was behind its own.

    Its reason is left out, since it would quote another search's figures beside the stored ones.
    """
    win, points = mistake["win"] - fresh["win_loss"], mistake["options"][0]["points"] - fresh["loss"]
    return {**option, "win": round(max(win, 0), 3), "points": round(points, 1), "reason": None}


def solves(mistake: Verdict, answer: Option) -> bool:
    """A review of 0.2.0 has no `as_good`, so there a move must give up under half of the mistake's cost."""
    if "as_good" in answer:
        return answer["as_good"]
    given_up = cost(mistake["options"][0], answer, mistake.get("by_points", False))
    return not answer["worse"] and given_up < cost_of(mistake) / 2


def reschedule(streak: int, solved: bool, now: float) -> tuple[int, float | None]:
    """The new streak, and when the puzzle is next due, if ever."""
    streak = streak + 1 if solved else 0
    return streak, now + WAITS_S[streak] if streak < len(WAITS_S) else None
