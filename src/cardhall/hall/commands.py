"""What anyone may do at a table. Each command is pure: it gives the events to append, or refuses."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from cardhall.hall import events
from cardhall.hall.adapter import Adapter, Setup, StandIn
from cardhall.hall.errors import Conflict, Forbidden
from cardhall.hall.events import Event
from cardhall.hall.table import Seat, Table, Terms
from cardhall.i18n import Refusal

EXPIRIES_TO_LEAVE = 3


def seating(game: Adapter[Any], asked: Sequence[str], player_id: str) -> list[Seat]:
    """Reads a new table's seats, each `me`, `open` or a bot level."""
    if "me" not in asked:
        raise Refusal("no_own_seat")
    if asked.count("me") > 1 and not game.shares_device:
        raise Refusal("one_seat_each")
    named = {"me": Seat(player_id), "open": Seat()}
    return [named.get(word) or Seat(bot=level_named(game, word)) for word in asked]


def require_seat_count(counts: range, seats: int) -> None:
    if seats not in counts:
        if len(counts) == 1:
            raise Refusal("exact_seats", count=counts[0])
        raise Refusal("seat_count", least=counts[0], most=counts[-1])


def opening(game: str, setup: Setup, terms: Terms, seats: Sequence[Seat], host: str | None) -> events.Opened:
    return events.Opened(game, asdict(terms), asdict(setup), [seat.to_json() for seat in seats], host)


def join(table: Table, player_id: str, number: int | None) -> list[Event]:
    require_not_removed(table, player_id)
    own = table.seats_of(player_id)
    if own and (number is None or number in own):
        return [events.Returned(own)] if can_return(table, player_id) else []
    require_waiting(table)
    kept = [n for n, seat in enumerate(table.seats) if seat.kept_for == player_id]
    if number is None:
        free = [n for n, seat in enumerate(table.seats) if seat == Seat()]
        if not (kept or free):
            raise Conflict("table_full")
        number = (kept or free)[0]
    if not seat_at(table, number).is_open:
        raise Conflict("seat_taken")
    if table.seats[number].kept_for not in (None, player_id):
        raise Conflict("seat_kept")
    return reseat(table, {n: Seat() for n in own[:1] + kept} | {number: Seat(player_id)}, table.host)


def can_return(table: Table, player_id: str) -> bool:
    has_left = player_id not in table.people and bool(table.seats_of(player_id))
    return has_left and table.status == "playing" and not table.terms.rated and table.admits(player_id)


def leave(table: Table, player_id: str) -> list[Event]:
    require_sat(table, player_id)
    own = table.seats_of(player_id)
    if can_return(table, player_id) and not table.seats[own[0]].left_by_choice:
        # They were away when a bot took over, and now say that they are not coming back.
        return [events.Left(own, table.game.default_level, by_choice=True)]
    if player_id not in table.people or table.status in ("over", "closed"):
        return []
    if table.status == "waiting" and table.terms.contest:
        return []
    others = [seat.player for seat in table.seats if seat.player in table.people - {player_id}]
    if not others:
        return [events.Closed()]
    if table.status == "playing":
        return leaving(table, [player_id], by_choice=True)
    host = others[0] if table.host == player_id else table.host
    return reseat(table, {n: Seat() for n in own}, host)


def leaving(table: Table, player_ids: Sequence[str], by_choice: bool = False) -> list[Event]:
    seats = [number for number, seat in enumerate(table.seats) if seat.player in player_ids]
    left = events.Left(seats, table.game.default_level, by_choice)
    return [left] if table.people.difference(player_ids) else [left, events.Closed()]


def vacate(table: Table, player_id: str) -> list[Event]:
    """As `leave`, for someone who is not asked and may have gone already."""
    return leave(table, player_id) if table.seats_of(player_id) else []


def close(table: Table) -> list[Event]:
    """For an operator. Everyone leaves a rated game at once, which makes it void."""
    if table.status in ("over", "closed"):
        return []
    if table.terms.kind != "game":
        raise Forbidden("contest_table")
    return leaving(table, list(table.people)) if table.at_stake else [events.Closed()]


def note_new_name(table: Table, player_id: str) -> list[Event]:
    return [events.Renamed()] if player_id in table.people else []


def move(table: Table, player_id: str, turn: str, command: str, choice: Any) -> list[Event]:
    _require_playing(table, player_id)
    for number, pending in table.turns.items():
        if pending.name == turn:
            if table.seats[number].player != player_id:
                raise Forbidden("not_your_seat")
            return [events.Move(number, choice, "person", command)]
    raise Conflict("stale_turn")


def automatic_move(table: Table, number: int, choice: Any) -> list[Event]:
    """A bot's move: in its own seat, or for a person whose clock ran out."""
    seat = table.seats[number]
    choice, level = choice if isinstance(choice, StandIn) else (choice, None)
    if seat.player is None or seat.has_left:
        return [events.Move(number, choice, "bot", level=level)]
    if seat.expiries + 1 < EXPIRIES_TO_LEAVE:
        return [events.Move(number, choice, "clock", level=level)]
    # Leaving comes first, or a last card played by the clock would end the game with no leaver.
    return [*leaving(table, [seat.player]), events.Move(number, choice, "clock", level=level)]


def undo(table: Table, player_id: str, seq: int | None) -> list[Event]:
    _require_playing(table, player_id, seq)
    if not table.undo_points:
        raise Conflict("no_undo")
    return [events.Undo()]


def certain_ending(table: Table, player_id: str) -> Sequence[tuple[int, Any]]:
    if len(table.people) > 1 or not table.is_solo:
        return ()
    own = own_turns(table, player_id)
    return table.game.finish(table.state, own[0]) if own else ()


def finish(table: Table, player_id: str, seq: int | None) -> list[Event]:
    _require_playing(table, player_id, seq)
    moves = certain_ending(table, player_id)
    if not moves:
        raise Conflict("no_finish")
    return [events.Move(seat, choice, "finish") for seat, choice in moves]


def ask_help(table: Table, player_id: str) -> list[Event]:
    _require_playing(table, player_id)
    if not table.allows_help:
        raise Forbidden("no_help")
    return [] if table.assisted else [events.Helped()]


def offer_rematch(table: Table, player_id: str, next_id: str, stale: str | None) -> list[Event]:
    """`stale` is an earlier offer that is of no use to this player."""
    require_sat(table, player_id)
    require_not_removed(table, player_id)
    if table.status != "over":
        raise Conflict("game_not_over")
    if table.terms.kind != "game":
        raise Forbidden("no_rematch")
    if table.rematch != stale:
        raise Conflict("rematch_offered")
    return [events.Rematch(next_id)]


def end_rematch(table: Table, offered: str) -> list[Event]:
    return [events.RematchEnded()] if table.rematch_open and table.rematch == offered else []


def rematch_opening(table: Table, player_id: str) -> events.Opened:
    """The same table again, unrated, with the other people's seats open."""
    seats = [
        Seat(player_id) if seat.player == player_id else Seat() if seat.player else Seat(bot=seat.bot)
        for seat in table.seats
    ]
    old = table.terms
    terms = replace(
        old,
        public=old.public and not old.rated,
        rated=False,
        queued_together=(),
        offline=False,
        rematch_of=table.id,
        maker=table.maker,
        host_starts=old.host_starts and Seat() in seats,
    )
    return opening(table.game_name, table.setup, terms, seats, player_id)


def join_rematch(table: Table, player_id: str, old_seats: Sequence[int]) -> list[Event]:
    if table.status == "waiting" and not table.seats_of(player_id) and table.seats[old_seats[0]] == Seat():
        return join(table, player_id, old_seats[0])
    return join(table, player_id, None)


def own_turns(table: Table, player_id: str) -> list[int]:
    if player_id not in table.people:
        return []
    return [number for number in table.turns if table.seats[number].player == player_id]


def require_sat(table: Table, player_id: str) -> None:
    if not table.seats_of(player_id):
        raise Forbidden("not_seated")


def _require_playing(table: Table, player_id: str, seq: int | None = None) -> None:
    require_sat(table, player_id)
    if table.status != "playing":
        raise Conflict("table_waiting" if table.status == "waiting" else "table_over")
    if player_id not in table.people:
        raise Forbidden("seat_left")
    if seq is not None and seq != table.seq:
        raise Conflict("stale_turn")


def require_waiting(table: Table) -> None:
    if table.status != "waiting":
        raise Conflict("table_started" if table.status == "playing" else "table_over")


def require_not_removed(table: Table, player_id: str) -> None:
    if player_id in table.terms.removed:
        raise Forbidden("removed")


def seat_at(table: Table, number: int) -> Seat:
    if not 0 <= number < len(table.seats):
        raise Refusal("no_such_seat", last=len(table.seats) - 1)
    return table.seats[number]


def level_named(game: Adapter[Any], level: str) -> str:
    if level not in game.levels:
        raise Refusal("no_such_bot", level=level, levels=", ".join(game.levels))
    return level


def reseat(table: Table, changed: dict[int, Seat], host: str | None) -> list[Event]:
    return [events.Seated([changed.get(n, seat).to_json() for n, seat in enumerate(table.seats)], host)]
