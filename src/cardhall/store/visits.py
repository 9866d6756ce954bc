"""When each player was last here, and the purge of guests who have long been away."""

import time
from collections.abc import Collection, Iterable
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection, Select, delete, exists, literal, select

from cardhall.store.database import Database, tables_of
from cardhall.store.schema import players, seats, tables, visits

HOUR_S = 3600
NOTED_AT_ONCE = 500
PURGED_AT_ONCE = 50
REST_S = 0.1
"""Between a purge's transactions, so that a server waiting for SQLite's lock gets it."""


class VisitLog:
    """Writes each visitor down once an hour."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._noted: set[str] = set()
        self._noted_since = 0.0

    async def note(self, player_ids: Iterable[str], now: float) -> None:
        if now > self._noted_since + HOUR_S:
            self._noted, self._noted_since = set(), now
        if new := list(islice((player for player in player_ids if player not in self._noted), NOTED_AT_ONCE)):
            # The lock keeps a player from being deleted between being read and being referred to.
            known = select(players.c.id, literal(now)).where(players.c.id.in_(new))
            rows = self._database.insert(visits).from_select(
                ["player_id", "at"], known.with_for_update(read=True, key_share=True)
            )
            upsert = rows.on_conflict_do_update(index_elements=["player_id"], set_={"at": now})
            await self._database.execute(upsert)
            self._noted.update(new)


class Purge(NamedTuple):
    guests: int
    tables: int


def preview_purge(database: Database, idle_since: float) -> Purge:
    with database.snapshot() as connection:
        idle = _idle_guests(idle_since)
        return Purge(
            len(connection.scalars(idle).all()), len(connection.scalars(_tables_left_by(idle)).all())
        )


def purge(database: Database, idle_since: float) -> Purge:
    """Deletes idle guests, and the tables where only they sat, a few at a time beside a running server."""
    with database.reading() as connection:
        idle = connection.scalars(_idle_guests(idle_since)).all()
        by_table = [table for table in reversed(tables_of(connection)) if "table_id" in table.c]
    guests = games = 0
    for start in range(0, len(idle), PURGED_AT_ONCE):
        with database.writing() as connection:
            gone = _delete_if_still_idle(connection, idle[start : start + PURGED_AT_ONCE], idle_since)
            table_ids = connection.scalars(_tables_left_by(gone)).all()
            for table_id in table_ids:
                for table in by_table:
                    connection.execute(delete(table).where(table.c.table_id == table_id))
                connection.execute(delete(tables).where(tables.c.id == table_id))
        guests, games = guests + len(gone), games + len(table_ids)
        time.sleep(REST_S)
    return Purge(guests, games)


def _delete_if_still_idle(connection: Connection, guests: Collection[str], since: float) -> list[str]:
    idle = _idle_guests(since).where(players.c.id.in_(guests)).with_for_update(of=players)
    gone = list(connection.scalars(idle))
    connection.execute(delete(players).where(players.c.id.in_(gone)))
    return gone


def _idle_guests(since: float) -> Select[str]:
    visited = exists().where(visits.c.player_id == players.c.id, visits.c.at >= since)
    played = exists().where(
        seats.c.player_id == players.c.id, tables.c.id == seats.c.table_id, tables.c.updated_at >= since
    )
    return select(players.c.id).where(
        players.c.name_key.is_(None), players.c.created_at < since, ~visited, ~played
    )


def _tables_left_by(guests: Select[str] | Collection[str]) -> Select[str]:
    """Those where one of these guests sat, and nobody else who is still a player."""
    other, stayer = seats.alias(), players.alias()
    is_shared = exists().where(
        other.c.table_id == seats.c.table_id, stayer.c.id == other.c.player_id, stayer.c.id.not_in(guests)
    )
    return select(seats.c.table_id).where(seats.c.player_id.in_(guests), ~is_shared).distinct()
