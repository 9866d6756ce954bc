"""When each player was last here, and the purge of guests who have long been away."""

import time
from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Select, exists, literal, select

from cardhall.hall.adapter import Games
from cardhall.store.database import Database
from cardhall.store.erasure import erase, tables_left_by
from cardhall.store.hooks import Hooks
from cardhall.store.players import IS_GUEST
from cardhall.store.schema import merged_guests, players, seats, tables, visits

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

    async def note(self, player_ids: Collection[str], now: float) -> set[str]:
        """Gives all who are written down by now."""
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
        return self._noted.intersection(player_ids)


class Purge(NamedTuple):
    guests: int
    tables: int


def preview_purge(database: Database, idle_since: float) -> Purge:
    with database.snapshot() as connection:
        idle = _idle_guests(idle_since)
        return Purge(len(connection.scalars(idle).all()), len(connection.scalars(tables_left_by(idle)).all()))


def purge(database: Database, idle_since: float, hooks: Sequence[Hooks], games: Games) -> Purge:
    """Deletes idle guests, and the tables where only they sat, a few at a time beside a running server."""
    with database.reading() as connection:
        idle = connection.scalars(_idle_guests(idle_since)).all()
    guests = played = 0
    for start in range(0, len(idle), PURGED_AT_ONCE):
        still_idle = _idle_guests(idle_since).where(players.c.id.in_(idle[start : start + PURGED_AT_ONCE]))
        with database.writing() as connection:
            gone = connection.scalars(still_idle.with_for_update(of=players)).all()
            table_ids, _ = erase(connection, gone, hooks, games, time.time())
        guests, played = guests + len(gone), played + len(table_ids)
        time.sleep(REST_S)
    return Purge(guests, played)


def _idle_guests(since: float) -> Select[str]:
    visited = exists().where(visits.c.player_id == players.c.id, visits.c.at >= since)
    played = exists().where(
        seats.c.player_id == players.c.id, tables.c.id == seats.c.table_id, tables.c.updated_at >= since
    )
    merged = exists().where(merged_guests.c.guest_id == players.c.id)
    return select(players.c.id).where(IS_GUEST, players.c.created_at < since, ~visited, ~played, ~merged)
