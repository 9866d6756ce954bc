"""What a list of tables shows of one."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

from cardhall.hall.adapter import Json, side_of
from cardhall.hall.outcomes import Outcome
from cardhall.hall.players import Player
from cardhall.hall.table import Admits, Seat, Status, Table


class Sitter(TypedDict):
    person: int | None
    """The first seat of whoever holds this one, which tells two namesakes from one person in two seats."""
    name: str | None
    guest: bool
    bot: str | None
    deleted: bool
    left: bool


class Listing(TypedDict):
    id: str
    game: str
    kind: str
    title: NotRequired[str | None]
    admits: NotRequired[Admits]
    status: Status
    rated: bool
    rules: Any
    """The game's summary of them."""
    clock: float | None
    scores: list[int] | None
    step: int | None
    """The hand or round in play."""
    sides: list[int]
    """Each seat's."""
    created_at: float
    updated_at: float
    seats: list[Sitter]
    host_away: NotRequired[bool]
    """In the lobby."""


class Unfinished(Listing):
    own_seats: list[int]
    can_return: bool
    """A bot took the seat while the player was away."""


class PastGame(Listing):
    seat: int
    outcome: Outcome
    ended_at: float
    rating_change: float | None
    own_score: int | None
    """What counts, where that is not the score at the table."""


def summary(table: Table) -> Json:
    """All that a listing needs of the game, so that a store can list a table without replaying it."""
    known = {
        "rules": table.game.summary(table.setup.rules),
        "clock": table.terms.clock,
        "sides": [side_of(table.sides, seat) for seat in range(len(table.seats))],
        "host": table.host,
        "admits": table.terms.admits,
        "left_by_choice": [number for number, seat in enumerate(table.seats) if seat.left_by_choice],
        "scores": None,
        "step": None,
    }
    if table.result:
        return known | {"scores": table.result.scores}
    return known if table.state is None else known | table.game.progress(table.state)


def from_row(row: Json, seats: Sequence[Seat], players: Mapping[str, Player]) -> Listing:
    """`row` holds the summary's keys and the table's own. `players` lacks anyone who has been deleted."""
    people = [seat.player for seat in seats]
    sitters: list[Sitter] = [
        {
            "person": people.index(seat.player) if seat.player else None,
            "name": player.name if (player := players.get(seat.player or "")) else None,
            "guest": bool(player and player.guest),
            "bot": seat.bot,
            "deleted": seat.player is not None and player is None,
            "left": seat.has_left,
        }
        for seat in seats
    ]
    return cast(
        Listing, {key: row[key] for key in Listing.__annotations__ if key in row} | {"seats": sitters}
    )


def from_table(table: Table, players: Mapping[str, Player], updated_at: float) -> Listing:
    names = {"id": table.id, "game": table.game_name, "kind": table.kind, "rated": table.terms.rated}
    state = {"status": table.status, "created_at": table.created_at, "updated_at": updated_at}
    return from_row(names | state | summary(table), table.seats, players)
