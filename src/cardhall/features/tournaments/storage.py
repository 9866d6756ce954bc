"""Keeps each tournament as one document, changed only by whoever read its latest version.

The other two tables say who and what it concerns, so that it can be found.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from cachetools import LRUCache
from pydantic import TypeAdapter
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    Select,
    Table,
    Text,
    bindparam,
    delete,
    insert,
    literal,
    select,
    union,
    update,
)
from typing_extensions import TypedDict

from cardhall.features.tournaments.rules import entries, tables
from cardhall.features.tournaments.rules.model import Format, State, Tournament
from cardhall.hall.adapter import Games
from cardhall.hall.errors import Missing
from cardhall.hall.storage import Change
from cardhall.store.database import Database
from cardhall.store.schema import metadata, player_column, players
from cardhall.store.schema import tables as hall_tables

PAGE = 50
CACHED = 64
GONE = 2**31 - 1
"""How far a table that no longer exists has been seen."""

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Column("due_at", Double),
    # These repeat the document, for lists.
    Column("state", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("format", Text, nullable=False),
    Column("title", Text),
    Column("club_id", Text),
    Column("series_id", Text),
    Column("starts_at", Double),
    Column("created_at", Double, nullable=False),
    Index("tournaments_by_due", "due_at"),
    Index("tournaments_by_club", "club_id"),
    Index("tournaments_by_series", "series_id"),
)


def _owner(key: bool) -> Column[str]:
    return Column(
        "tournament_id",
        Text,
        ForeignKey("tournaments.id", ondelete="CASCADE"),
        nullable=False,
        primary_key=key,
    )


# Everyone whom the document names.
concerned = Table(
    "tournament_players",
    metadata,
    _owner(key=True),
    player_column(primary_key=True),
    Index("tournament_players_by_player", "player_id"),
)

# The tables that are still to give a result, or whose cards are sealed. The column is not `table_id`, so that
# a table that is purged leaves its row, and is missed.
followed = Table(
    "tournament_tables",
    metadata,
    Column("at_table", Text, primary_key=True),
    _owner(key=False),
    Column("sealed", Boolean, nullable=False),
    # The table's log when it last changed its state or its people, and when the tournament last read it.
    Column("changed_seq", Integer, nullable=False),
    Column("seen_seq", Integer, nullable=False),
    Index("tournament_tables_by_tournament", "tournament_id"),
)

_HAS_NEWS = followed.c.changed_seq > followed.c.seen_seq


class Outdated(Exception):
    """Someone else changed it first, so it must be read again."""


class Stored(NamedTuple):
    tournament: Tournament
    version: int


class Listed(TypedDict):
    id: str
    state: State
    game: str
    format: Format
    title: str | None
    starts_at: float | None
    created_at: float


@cache
def _document() -> TypeAdapter[Tournament]:
    return TypeAdapter(Tournament)


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._parsed = LRUCache[str, tuple[str, Tournament]](CACHED)

    async def get(self, tournament_id: str) -> Stored:
        if tournament_id.isalnum() and (found := await self._read(tournaments.c.id == tournament_id, 1)):
            return found[0]
        raise Missing("no_such_tournament")

    async def unfinished_of(self, player_id: str) -> list[Tournament]:
        own = is_of(player_id) & tournaments.c.state.in_(("open", "running"))
        return [stored.tournament for stored in await self._read(own, PAGE)]

    async def where(self, which: ColumnElement[bool], limit: int | None = PAGE) -> list[Tournament]:
        return [stored.tournament for stored in await self._read(which, limit)]

    async def _read(self, which: ColumnElement[bool], limit: int | None) -> list[Stored]:
        """Newest first. Many people ask for the same few, so those are parsed once."""
        query = select(*tournaments.c["id", "version", "body"]).where(which)
        found = []
        for row in await self._database.rows(query.order_by(tournaments.c.created_at.desc()).limit(limit)):
            if self._parsed.get(row["id"], ("",))[0] != row["body"]:
                self._parsed[row["id"]] = row["body"], _document().validate_json(row["body"])
            found.append(Stored(self._parsed[row["id"]][1], row["version"]))
        return found

    async def listed(self, which: ColumnElement[bool]) -> list[Listed]:
        query = select(*tournaments.c[tuple(Listed.__annotations__)]).where(which)
        return await self._database.rows(query.order_by(tournaments.c.created_at.desc()).limit(PAGE))

    async def due(self, now: float) -> list[str]:
        """Those with something to do by the clock, or with news from a table."""
        by_clock = select(tournaments.c.id).where(tournaments.c.due_at <= now)
        query = union(by_clock, _with_news(followed.c.tournament_id))
        return await self._database.read(lambda connection: list(connection.scalars(query)))

    async def tables_with_news(self, tournament_id: str) -> set[str]:
        query = _with_news(followed.c.at_table).where(followed.c.tournament_id == tournament_id)
        return await self._database.read(lambda connection: set(connection.scalars(query)))

    async def followed(self, tournament_id: str) -> set[str]:
        query = select(followed.c.at_table).filter_by(tournament_id=tournament_id)
        return await self._database.read(lambda connection: set(connection.scalars(query)))

    async def sealed(self, table_ids: Collection[str]) -> list[str]:
        query = select(followed.c.at_table).where(followed.c.at_table.in_(table_ids), followed.c.sealed)
        return await self._database.read(lambda connection: list(connection.scalars(query)))


def _with_news(column: Column[str]) -> Select[str]:
    is_gone = hall_tables.c.id.is_(None) & (followed.c.seen_seq < GONE)
    joined = followed.outerjoin(hall_tables, hall_tables.c.id == followed.c.at_table)
    return select(column).select_from(joined).where(_HAS_NEWS | is_gone)


def is_of(player_id: str) -> ColumnElement[bool]:
    return tournaments.c.id.in_(select(concerned.c.tournament_id).filter_by(player_id=player_id))


def add(connection: Connection, tournament: Tournament, now: float) -> None:
    connection.execute(
        insert(tournaments), _row(tournament) | {"id": tournament.id, "version": 1, "created_at": now}
    )
    _keep_people(connection, tournament.id, set(), tournament.players)


def save(connection: Connection, before: Stored, after: Tournament, seen: Mapping[str, int]) -> None:
    """`seen` is how far each table that was looked at had got."""
    unchanged = update(tournaments).filter_by(id=after.id, version=before.version)
    if not connection.execute(unchanged.values(_row(after) | {"version": before.version + 1})).rowcount:
        raise Outdated
    _keep_people(connection, after.id, before.tournament.players, after.players)
    old, new = (
        set(connection.scalars(select(followed.c.at_table).filter_by(tournament_id=after.id))),
        tables.followed(after),
    )
    if old - new:
        connection.execute(delete(followed).where(followed.c.at_table.in_(old - new)))
    if new - old:
        row = {
            "tournament_id": after.id,
            "sealed": after.plan.format == "duplicate",
            "changed_seq": 0,
            "seen_seq": 0,
        }
        connection.execute(insert(followed), [row | {"at_table": table_id} for table_id in new - old])
    if read := [{"id": table_id, "seq": seq} for table_id, seq in seen.items() if table_id in new]:
        own = update(followed).where(followed.c.at_table == bindparam("id"))
        connection.execute(own.values(seen_seq=bindparam("seq")), read)


def note_news(connection: Connection, change: Change) -> None:
    before, after = change.before, change.after
    if (
        after.kind in tables.KINDS
        and before
        and (before.status, before.people) != (after.status, after.people)
    ):
        connection.execute(update(followed).filter_by(at_table=after.id).values(changed_seq=after.seq))


def forget(connection: Connection, player_id: str, games: Games, now: float) -> None:
    """It is left due, so that a node then closes or fills the tables that they would have sat at."""
    theirs = select(tournaments).where(is_of(player_id)).order_by(tournaments.c.id).with_for_update()
    for row in connection.execute(theirs).all():
        before = _document().validate_json(row.body)
        after = entries.forget(before, player_id, now)
        if before.director == player_id and before.game in games:
            after = replace(after, setup=games[before.game].redacted(after.setup))
        changed = _row(after) | {"version": row.version + 1, "due_at": 0}
        connection.execute(update(tournaments).filter_by(id=row.id).values(changed))
        _keep_people(connection, row.id, before.players, after.players)


def _row(tournament: Tournament) -> dict[str, object]:
    return {
        "body": _document().dump_json(tournament, exclude_defaults=True).decode(),
        "due_at": tables.due_at(tournament),
        "state": tournament.state,
        "game": tournament.game,
        "format": tournament.plan.format,
        "title": tournament.title,
        "club_id": tournament.club,
        "series_id": tournament.series,
        "starts_at": tournament.starts_at,
    }


def _keep_people(connection: Connection, tournament_id: str, old: set[str], new: set[str]) -> None:
    if old - new:
        connection.execute(
            delete(concerned)
            .filter_by(tournament_id=tournament_id)
            .where(concerned.c.player_id.in_(old - new))
        )
    if new - old:
        # The lock keeps them from being deleted meanwhile.
        there = select(literal(tournament_id), players.c.id).where(players.c.id.in_(new - old))
        rows = there.with_for_update(read=True, key_share=True)
        added = (
            insert(concerned)
            .from_select(["tournament_id", "player_id"], rows)
            .returning(concerned.c.player_id)
        )
        if len(connection.scalars(added).all()) != len(new - old):
            raise Missing("player_gone")
