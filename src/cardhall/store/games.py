"""Lists of tables: the public ones, and a player's unfinished and past games."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

import orjson
from sqlalchemy import Connection, Select, exists, func, or_, select

from cardhall.hall.adapter import Json
from cardhall.hall.listing import Listing, PastGame, Unfinished, from_row
from cardhall.hall.outcomes import Outcome
from cardhall.hall.players import Player
from cardhall.hall.table import Seat
from cardhall.store.database import Database, rows_of
from cardhall.store.hooks import Hooks
from cardhall.store.schema import players, seats, tables, titles

PAGE = 50
LEADERS = 100
GRAPH_POINTS = 500
"""Like `LEADERS`, the most that any feature's list shows."""
IDS_PER_QUERY = 1000

_UNFINISHED = tables.c.status.in_(("waiting", "playing"))


class GameStore:
    def __init__(self, database: Database, hooks: Sequence[Hooks]) -> None:
        self._database, self._hooks = database, hooks

    async def public(self, active_after: float, present: Collection[str]) -> list[Listing]:
        query = select(tables).where(tables.c.listed, tables.c.updated_at > active_after)
        waiting_first = query.order_by(tables.c.status.desc(), tables.c.created_at.desc()).limit(PAGE)
        rows = await self._database.read(partial(_with_seats, query=waiting_first))
        return [
            {**_listing(row), "host_away": row["status"] == "waiting" and row["host"] not in present}
            for row in rows
        ]

    async def of_club(self, club_id: str, active_after: float) -> list[Listing]:
        """Its unfinished tables, but for those of a contest."""
        query = select(tables).filter_by(club_id=club_id, kind="game").where(_UNFINISHED)
        newest = (
            query.where(tables.c.updated_at > active_after).order_by(tables.c.created_at.desc()).limit(PAGE)
        )
        return [_listing(row) for row in await self._database.read(partial(_with_seats, query=newest))]

    async def by_id(self, table_ids: Collection[str]) -> dict[str, Listing]:
        query = select(tables).where(tables.c.id.in_(table_ids))
        return {
            row["id"]: _listing(row) for row in await self._database.read(partial(_with_seats, query=query))
        }

    async def unfinished(self, player_id: str, limit: int | None = PAGE) -> list[Unfinished]:
        """With those where a bot took the seat while the player was away, and they may take it back."""
        held = select(seats.c.table_id).where(seats.c.player_id == player_id)
        query = select(tables).where(tables.c.id.in_(held), _UNFINISHED).order_by(tables.c.updated_at.desc())
        listings: list[Unfinished] = []
        for row in await self._database.read(partial(_with_seats, query=query.limit(limit))):
            own = [number for number, seat in enumerate(row["seats"]) if seat.player == player_id]
            has_left = any(row["seats"][number].bot for number in own)
            if own and not (has_left and (row["rated"] or own[0] in row["left_by_choice"])):
                listings.append({**_listing(row), "own_seats": own, "can_return": has_left})
        return listings

    async def in_company(self, player_id: str) -> list[str]:
        """The unfinished tables where the player has a seat and someone else has one too, or may take one."""
        other = seats.alias()
        is_another = or_(other.c.player_id != player_id, other.c.player_id.is_(None) & other.c.bot.is_(None))
        has_company = exists().where(other.c.table_id == tables.c.id, is_another)
        held = select(seats.c.table_id).where(seats.c.player_id == player_id)
        query = select(tables.c.id).where(tables.c.id.in_(held), _UNFINISHED, has_company)
        return await self._database.read(lambda connection: list(connection.scalars(query)))

    async def count_unfinished(self, player_id: str, active_after: float) -> int:
        own = select(seats.c.table_id).where(seats.c.player_id == player_id, seats.c.bot.is_(None))
        query = select(func.count()).where(
            tables.c.id.in_(own), _UNFINISHED, tables.c.updated_at > active_after
        )
        return await self._database.read(lambda connection: connection.execute(query).scalar_one())

    async def past(
        self,
        player_id: str,
        game: str | None = None,
        before: float | None = None,
        limit: int | None = PAGE,
        rated_only: bool = False,
        practice: bool = True,
    ) -> list[PastGame]:
        """Newest first."""
        query = (
            select(tables, seats.c.seat, seats.c.outcome)
            .select_from(seats.join(tables, seats.c.table_id == tables.c.id))
            .where(seats.c.player_id == player_id, seats.c.outcome.is_not(None))
            .order_by(tables.c.decided_at.desc())
            .limit(limit)
        )
        if game is not None:
            query = query.where(tables.c.game == game)
        if before is not None:
            query = query.where(tables.c.decided_at < before)
        if rated_only:
            query = query.where(tables.c.rated)
        if not practice:
            query = query.where(tables.c.kind != "practice")

        def work(connection: Connection) -> list[PastGame]:
            games = [_past(row) for row in _with_seats(connection, query)]
            for hook in self._hooks:
                hook.add_to_past_games(connection, player_id, games)
            return games

        return await self._database.read(work)

    async def outcomes(self, player_id: str) -> Counter[Outcome]:
        """Games whose cards may have been known beforehand do not count."""
        uncounted = ["practice", *(kind for hook in self._hooks for kind in hook.uncounted_kinds)]
        query = select(seats.c.outcome, func.count()).join_from(
            seats, tables, tables.c.id == seats.c.table_id
        )
        own = query.where(seats.c.player_id == player_id, tables.c.kind.not_in(uncounted))
        rows = await self._database.read(lambda c: c.execute(own.group_by(seats.c.outcome)).all())
        return Counter(dict(rows))


def _with_seats(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[Json]:
    """Rows of `tables`, each with the keys of its summary its `seats` and their `players`."""
    rows = rows_of(connection, query)
    named = select(seats, players.c.name, players.c.name_key).outerjoin(
        players, players.c.id == seats.c.player_id
    )
    named = named.outerjoin(titles, titles.c.table_id == seats.c.table_id).add_columns(titles.c.title)
    seatings, known, titled = defaultdict(list), {}, {}
    for start in range(0, len(rows), IDS_PER_QUERY):
        these = seats.c.table_id.in_([row["id"] for row in rows[start : start + IDS_PER_QUERY]])
        for seat in connection.execute(named.where(these).order_by(seats.c.seat)):
            titled[seat.table_id] = seat.title
            seatings[seat.table_id].append(Seat(seat.player_id, seat.bot))
            if seat.name is not None:
                known[seat.player_id] = Player(seat.player_id, seat.name, guest=seat.name_key is None)
    return [
        row
        | orjson.loads(row["summary"])
        | {"seats": seatings[row["id"]], "players": known, "title": titled.get(row["id"])}
        for row in rows
    ]


def _listing(row: Json) -> Listing:
    return from_row(row, row["seats"], row["players"])


def _past(row: Json) -> PastGame:
    return PastGame(
        **_listing(row),
        seat=row["seat"],
        outcome=row["outcome"],
        ended_at=row["decided_at"],
        rating_change=None,
        own_score=None,
    )
