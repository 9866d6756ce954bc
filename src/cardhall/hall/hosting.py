"""What only a table's host may do. Like `commands`, each gives the events to append, or refuses."""

from collections.abc import Collection

from cardhall.hall import events
from cardhall.hall.commands import leave, level_named, require_waiting, reseat, seat_at
from cardhall.hall.errors import Conflict, Forbidden
from cardhall.hall.events import Event
from cardhall.hall.table import Admits, Seat, Table
from cardhall.hall.timing import Pace
from cardhall.i18n import Refusal

TITLE_LENGTH = 40


def seat_bot(table: Table, player_id: str, number: int, level: str | None) -> list[Event]:
    bot = None if level is None else level_named(table.game, level)
    return _set_seat(table, player_id, number, Seat(bot=bot))


def keep_seat(table: Table, player_id: str, number: int, for_id: str | None) -> list[Event]:
    if for_id in table.people or (for_id and for_id in (seat.kept_for for seat in table.seats)):
        raise Conflict("has_seat")
    if for_id in table.terms.removed:
        raise Conflict("was_removed")
    return _set_seat(table, player_id, number, Seat(kept_for=for_id))


def swap(table: Table, player_id: str, one: int, other: int) -> list[Event]:
    _require_arranging(table, player_id)
    return reseat(table, {one: seat_at(table, other), other: seat_at(table, one)}, table.host)


def admit(table: Table, player_id: str, admits: Admits) -> list[Event]:
    _require_arranging(table, player_id)
    if admits == "members" and table.terms.club is None:
        raise Refusal("no_club")
    return [] if admits == table.terms.admits else [events.Admitting(admits)]


def name(table: Table, player_id: str) -> list[Event]:
    """The name is stored beside the log, so that it can go with whoever typed it."""
    _require_host(table, player_id)
    return [events.Renamed()]


def remove(table: Table, player_id: str, number: int, expected: str | None) -> list[Event]:
    """`expected` is whom the host saw in that seat. In a game under way, a bot takes it."""
    _require_host(table, player_id)
    if table.status in ("over", "closed"):
        raise Conflict("table_over")
    if table.status == "playing" and player_id not in table.people:
        raise Forbidden("seat_left")
    sitter = seat_at(table, number).player
    if sitter is None or expected not in (None, sitter):
        raise Conflict("nobody_to_remove")
    if sitter == player_id:
        raise Conflict("remove_self")
    return [] if sitter in table.terms.removed else [*leave(table, sitter), events.Removed(sitter)]


def start(table: Table, player_id: str) -> list[Event]:
    _require_arranging(table, player_id)
    if any(seat.is_open for seat in table.seats):
        raise Conflict("seats_open")
    return [events.Started()]


def fill(table: Table, player_id: str, level: str | None) -> list[Event]:
    """With bots, and then starts."""
    _require_arranging(table, player_id)
    bot = Seat(bot=level_named(table.game, level or table.game.default_level))
    seated = reseat(table, {n: bot for n, seat in enumerate(table.seats) if seat.is_open}, table.host)
    return [*seated, events.Started()] if table.terms.host_starts else seated


def set_pace(table: Table, player_id: str, pace: Pace) -> list[Event]:
    _require_host(table, player_id)
    return [] if pace == table.terms.pace else [events.Paced(pace)]


def pass_on(table: Table, away: Collection[str]) -> list[Event]:
    """From a host who is away, to the first person at the waiting table who is not."""
    present = [seat.player for seat in table.seats if seat.player and seat.player not in away]
    is_due = table.status == "waiting" and table.host in away and present
    return reseat(table, {}, present[0]) if is_due else []


def _set_seat(table: Table, player_id: str, number: int, seat: Seat) -> list[Event]:
    _require_arranging(table, player_id)
    if seat_at(table, number).player:
        raise Conflict("seat_taken")
    return reseat(table, {number: seat}, table.host)


def _require_arranging(table: Table, player_id: str) -> None:
    _require_host(table, player_id)
    require_waiting(table)


def _require_host(table: Table, player_id: str) -> None:
    if player_id != table.host:
        raise Forbidden("host_only")
