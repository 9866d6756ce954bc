"""Deletes players with all that is theirs. Other people's games keep a nameless seat."""

from collections.abc import Collection, Sequence
from typing import Any

import orjson
from sqlalchemy import Connection, Select, delete, exists, select, update

from cardhall.hall.adapter import Adapter, Games, Json, Setup
from cardhall.hall.events import Redacted
from cardhall.store import archive
from cardhall.store.hooks import Hooks
from cardhall.store.log import add_to_logs
from cardhall.store.schema import archives, events, merged_guests, metadata, players, records, seats, tables

IDS_PER_STATEMENT = 500


def erase(
    connection: Connection,
    player_ids: Collection[str],
    hooks: Sequence[Hooks],
    games: Games,
    now: float,
) -> tuple[list[str], list[str]]:
    """Gives the tables that went with them, and those that lost the names which they had typed."""
    once_guests = select(merged_guests.c.guest_id).where(merged_guests.c.player_id.in_(player_ids))
    gone = [*player_ids, *connection.scalars(once_guests)]
    theirs = list(connection.scalars(tables_left_by(gone)))
    for start in range(0, len(theirs), IDS_PER_STATEMENT):
        _delete_tables(connection, theirs[start : start + IDS_PER_STATEMENT])
    made = connection.execute(select(tables.c.id, tables.c.game).where(tables.c.maker_id.in_(gone))).all()
    redacted = [id for id, game in made if game in games and _redact(connection, id, games[game], now)]
    connection.execute(update(tables).where(tables.c.maker_id.in_(gone)).values(maker_id=None))
    for player_id in gone:
        for hook in hooks:
            hook.signed_out(connection, player_id)
            hook.player_deleted(connection, player_id, games, now)
    connection.execute(delete(players).where(players.c.id.in_(gone)))
    return theirs, redacted


def tables_left_by(leavers: Select[str] | Collection[str]) -> Select[str]:
    """Those where one of these sat, and nobody else who is still a player."""
    other, stayer = seats.alias(), players.alias()
    is_shared = exists().where(
        other.c.table_id == seats.c.table_id, stayer.c.id == other.c.player_id, stayer.c.id.not_in(leavers)
    )
    return select(seats.c.table_id).where(seats.c.player_id.in_(leavers), ~is_shared).distinct()


def _delete_tables(connection: Connection, table_ids: Sequence[str]) -> None:
    # First, as a move does, so that none can be stored meanwhile.
    connection.execute(delete(tables).where(tables.c.id.in_(table_ids)))
    for table in reversed(metadata.sorted_tables):
        if "table_id" in table.c:
            connection.execute(delete(table).where(table.c.table_id.in_(table_ids)))


def _redact(connection: Connection, table_id: str, game: Adapter[Any], now: float) -> bool:
    """This is the one change ever made to a stored event."""
    connection.execute(select(tables.c.id).filter_by(id=table_id).with_for_update())
    packed = connection.scalar(select(archives.c.body).filter_by(table_id=table_id))
    first = events.c.table_id == table_id, events.c.seq == 1
    rows = archive.unpack(packed) if packed else []
    opened: Json = (
        rows[0][2] if rows else orjson.loads(connection.execute(select(events.c.body).where(*first)).one()[0])
    )
    setup = Setup(**opened["setup"])
    if (redacted := game.redacted(setup)) == setup:
        return False
    opened["setup"] = redacted
    if rows:
        connection.execute(update(archives).filter_by(table_id=table_id).values(body=archive.pack(rows)))
    else:
        connection.execute(update(events).where(*first).values(body=orjson.dumps(opened).decode()))
    connection.execute(delete(records).filter_by(table_id=table_id))
    return bool(add_to_logs(connection, tables.c.id == table_id, Redacted(), now))
