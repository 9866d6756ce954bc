"""What a decided game means for each person in it: an outcome, a rating and achievements."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from cardhall.features.rated.rules.rating import RatedPlayer, RatingChange, rate_finished, rate_forfeit
from cardhall.hall.adapter import side_of
from cardhall.hall.table import Table

Outcome = Literal["won", "lost", "left", "void"]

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


@dataclass(frozen=True, slots=True)
class Career:
    """A player's record before this game."""

    rated: RatedPlayer
    unaided_wins: int = 0
    rated_streak: int = 0


@dataclass(frozen=True, slots=True)
class Award:
    outcome: Outcome
    rated: RatingChange | None
    rated_streak: int
    achievements: frozenset[str]


def outcome(table: Table, seat: int) -> Outcome | None:
    """None for a bot, for a game still open, and for all but the first seat of someone who holds several."""
    player = table.seats[seat].player
    if player is None or table.decided_at is None or seat != table.seats_of(player)[0]:
        return None
    if table.forfeit:
        if _is_void(table):
            return "void"
        if seat in table.forfeit:
            return "left"
        own_side = table.sides[side_of(table.sides, seat)]
        return "void" if any(partner in table.forfeit for partner in own_side) else "won"
    if table.seats[seat].has_left or table.status == "closed":
        return "left"
    return "won" if table.result and seat in table.result.winners else "lost"


def is_unaided(table: Table) -> bool:
    people = [seat.player for seat in table.seats if seat.player]
    return table.kind in ("game", "ladder") and not table.assisted and len(set(people)) == len(people)


def settle(table: Table, careers: Mapping[str, Career]) -> dict[int, Award]:
    """By seat, for a table that has just been decided. `careers` lacks any account deleted meanwhile."""
    rated = _ratings(table, careers)
    awards = {}
    for number, seat in enumerate(table.seats):
        ending = outcome(table, number)
        career, rating = careers.get(seat.player or ""), rated.get(number)
        if ending is None or career is None:
            continue
        streak = career.rated_streak
        if rating and ending != "void":
            streak = streak + 1 if ending == "won" else 0
        earned = _rating_marks(rating, streak) | _earned_by_play(table, number, ending, career)
        awards[number] = Award(ending, rating, streak, frozenset(earned))
    return awards


def _is_void(table: Table) -> bool:
    """Everyone going at once looks like a fault in the network, not like giving up."""
    return len(table.forfeit) == len(table.seats)


def _ratings(table: Table, careers: Mapping[str, Career]) -> dict[int, RatingChange]:
    if not table.terms.rated or _is_void(table):
        return {}
    assert table.decided_at is not None
    players = [str(seat.player) for seat in table.seats]
    before = [careers[player].rated if player in careers else RatedPlayer(player) for player in players]
    if table.forfeit:
        rated = rate_forfeit(
            before, table.sides, table.forfeit, table.terms.queued_together, table.decided_at
        )
    else:
        rated = rate_finished(before, table.sides, table.game.ranks(table.state), table.decided_at)
    return dict(enumerate(rated))


def _rating_marks(rated: RatingChange | None, streak: int) -> set[str]:
    if rated is None:
        return set()
    earned = {name for name, mark in RATING_MARKS.items() if rated.rating >= mark}
    return earned | {"rated_streak_5"} if streak >= STREAK else earned


def _earned_by_play(table: Table, seat: int, ending: Outcome, career: Career) -> set[str]:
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
    } | {name: won and career.unaided_wins + 1 >= mark for name, mark in WIN_MARKS.items()}
    return {name for name, done in met.items() if done} | table.game.earned(table.state, seat)
