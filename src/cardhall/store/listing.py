"""Keeps the rows by which a table is found in step with its log."""

import orjson
from sqlalchemy import Connection, Update, delete, insert, update

from cardhall.hall.adapter import Json
from cardhall.hall.listing import summary
from cardhall.hall.outcomes import is_unaided, outcome
from cardhall.hall.storage import Change
from cardhall.hall.table import Table
from cardhall.store.schema import seats, tables


def new_row(change: Change) -> Json:
    table = change.after
    head = {"seq": table.seq, "due_at": change.due_at, "lease_until": change.lease_until, "chat_lines": 0}
    times = {"created_at": table.created_at, "updated_at": table.created_at}
    fixed = {"id": table.id, "game": table.game_name, "rated": table.terms.rated, "kind": table.kind}
    fixed |= {"maker_id": table.maker, "club_id": table.terms.club}
    return fixed | head | times | _state(table)


def keep_current(connection: Connection, change: Change) -> bool:
    """Gives whether the seats, the status or the scores changed."""
    before, after = change.before, change.after
    if before and before.status == after.status == "playing" and before.seats == after.seats:
        if has_scored := after.game.progress(before.state) != after.game.progress(after.state):
            connection.execute(_own_row(after).values(summary=_summary(after)))
        return has_scored
    connection.execute(_own_row(after).values(_state(after)))
    connection.execute(delete(seats).where(seats.c.table_id == after.id))
    write_seats(connection, after)
    return True


def _own_row(table: Table) -> Update:
    return update(tables).where(tables.c.id == table.id)


def write_seats(connection: Connection, table: Table) -> None:
    rows = [
        {"table_id": table.id, "seat": n, "player_id": s.player, "bot": s.bot, "outcome": outcome(table, n)}
        for n, s in enumerate(table.seats)
    ]
    connection.execute(insert(seats), rows)


def _state(table: Table) -> Json:
    return {
        "status": table.status,
        "listed": table.terms.public and table.status in ("waiting", "playing"),
        "unaided": is_unaided(table),
        "summary": _summary(table),
        "decided_at": table.decided_at,
    }


def _summary(table: Table) -> str:
    return orjson.dumps(summary(table)).decode()
