"""Which achievements a decided game deserves."""

from typing import NamedTuple

from cardhall.hall.outcomes import Outcome, is_unaided, is_void, outcome
from cardhall.hall.table import Table

WIN_MARKS = {"first_win": 1, "wins_10": 10, "wins_100": 100}
RATING_MARKS = {"rating_50": 50, "rating_100": 100, "rating_200": 200}
STREAK = 5
ACHIEVEMENTS = (
    "first_game",
    *WIN_MARKS,
    "with_friends",
    "first_rated",
    "first_rated_win",
    "rated_streak_5",
    *RATING_MARKS,
)


class Career(NamedTuple):
    """A player's record, with this game in it."""

    unaided_wins: int = 0
    rating: float = 0.0
    rated_streak: int = 0


def earned(table: Table, seat: int, career: Career) -> set[str]:
    ending = outcome(table, seat)
    return set() if ending is None else _by_rating(table, career) | _by_play(table, seat, ending, career)


def _by_rating(table: Table, career: Career) -> set[str]:
    if not table.terms.rated or is_void(table):
        return set()
    marks = {name for name, mark in RATING_MARKS.items() if career.rating >= mark}
    return marks | {"rated_streak_5"} if career.rated_streak >= STREAK else marks


def _by_play(table: Table, seat: int, ending: Outcome, career: Career) -> set[str]:
    if table.forfeit or ending == "left" or table.kind in ("practice", "offline"):
        return set()
    if not is_unaided(table):
        return {"first_game"}
    won, rated = ending == "won", table.terms.rated
    met = {
        "first_game": True,
        "with_friends": not rated and len(table.people) > 1,
        "first_rated": rated,
        "first_rated_win": rated and won,
    } | {name: won and career.unaided_wins >= mark for name, mark in WIN_MARKS.items()}
    return {name for name, done in met.items() if done} | table.game.earned(table.state, seat)
