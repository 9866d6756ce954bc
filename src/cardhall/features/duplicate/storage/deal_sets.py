"""Daily deals and challenges: their cards, everyone's attempts, and the bots' moves and results."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict
from datetime import date
from typing import Any, NamedTuple

import orjson
from sqlalchemy import ColumnElement, Connection, and_, bindparam, case, func, insert, or_, select, update
from typing_extensions import TypedDict

from cardhall.features.duplicate.rules.comparison import AttemptState, Part
from cardhall.features.duplicate.rules.deals import Deals
from cardhall.features.duplicate.storage.schema import (
    attempts,
    bot_moves,
    bot_scores,
    challenges,
    deal_sets,
    part_scores,
)
from cardhall.hall.adapter import Json, Setup
from cardhall.store.database import Database, rows_of
from cardhall.store.games import PAGE
from cardhall.store.schema import players, tables

_SET_ID = re.compile(r"[\w-]{1,100}", re.ASCII)
_MOVE = select(bot_moves.c.move).where(
    bot_moves.c.set_id == bindparam("set_id"), bot_moves.c.position == bindparam("position")
)
_OF_ITS_SET = attempts.c.set_id == deal_sets.c.id
_ITS_TABLE = attempts.c.table_id == tables.c.id


class Challenge(NamedTuple):
    title: str
    owner_id: str
    owner: str


class ClubChallenge(TypedDict):
    id: str
    game: str
    title: str | None
    """None once its maker has been deleted."""
    open: bool
    created_at: float


class ChallengeListing(ClubChallenge):
    own: bool
    state: AttemptState
    score: int | None
    finished: int
    """How many have."""


class DealSetStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, set_id: str) -> Deals | None:
        query = select(deal_sets).where(deal_sets.c.id == set_id)
        rows = await self._database.rows(query) if _SET_ID.fullmatch(set_id) else []
        return deals_from(rows[0]) if rows else None

    async def add_daily(self, deals: Deals, now: float) -> Deals:
        """Gives the day's deals as they are stored, since another node may have shuffled first."""
        add = self._database.insert(deal_sets).values(_row(deals, now))
        # The day's end moves if the operator changes the time zone.
        add = add.on_conflict_do_update(index_elements=["id"], set_={"closes_at": deals.closes_at})
        return deals_from((await self._database.write(lambda c: rows_of(c, add.returning(deal_sets))))[0])

    async def add_challenge(self, deals: Deals, owner_id: str, title: str, now: float) -> None:
        def work(connection: Connection) -> None:
            connection.execute(insert(deal_sets).values(_row(deals, now)))
            connection.execute(insert(challenges).values(set_id=deals.id, player_id=owner_id, title=title))

        await self._database.write(work)

    async def challenge(self, set_id: str) -> Challenge | None:
        query = select(challenges.c.title, players.c.id, players.c.name).join(players)
        row = await self._database.read(
            lambda c: c.execute(query.where(challenges.c.set_id == set_id)).first()
        )
        return Challenge(*row) if row else None

    async def close(self, set_id: str, now: float) -> None:
        closed = update(deal_sets).where(deal_sets.c.id == set_id, is_open(now)).values(closes_at=now)
        await self._database.execute(closed)

    async def table_of(self, set_id: str, player_id: str) -> str | None:
        query = select(attempts.c.table_id).filter_by(set_id=set_id, player_id=player_id)
        return await self._database.value(query)

    async def is_being_ranked(self, deals: Deals, now: float) -> bool:
        """Whether anyone could still finish these deals for a rank."""
        if deals.closes_at is None or deals.is_open(now):
            return True
        begun = (
            select(attempts.c.table_id).filter_by(set_id=deals.id, state="playing").join(tables, _ITS_TABLE)
        )
        in_grace = deals.counts(0, now)
        return in_grace and bool(
            await self._database.rows(begun.where(tables.c.created_at < deals.closes_at).limit(1))
        )

    async def has_finished(self, set_id: str, player_id: str) -> bool:
        query = select(attempts.c.state).filter_by(set_id=set_id, player_id=player_id, state="finished")
        return bool(await self._database.rows(query))

    async def agreed_move(self, set_id: str, position: str, choose: Callable[[], Awaitable[Any]]) -> Any:
        digest = hashlib.blake2b(position.encode(), digest_size=8).digest()
        key = {"set_id": set_id, "position": int.from_bytes(digest, signed=True)}

        def agree(connection: Connection) -> str:
            connection.execute(
                self._database.insert(bot_moves).on_conflict_do_nothing(), key | {"move": move}
            )
            return str(connection.scalar(_MOVE, key))

        if stored := await self._database.read(lambda connection: connection.scalar(_MOVE, key)):
            return orjson.loads(stored)
        move = orjson.dumps(await choose()).decode()
        return orjson.loads(await self._database.write(agree))

    async def bot_parts(self, set_id: str) -> dict[str, list[Part]]:
        parts = defaultdict(list)
        known = select(bot_scores).filter_by(set_id=set_id).where(bot_scores.c.gain.is_not(None))
        for row in await self._database.rows(known.order_by("part")):
            parts[row["level"]].append(Part(row["score"], row["gain"]))
        return dict(parts)

    async def add_bot_part(self, set_id: str, level: str, number: int, part: Part) -> None:
        add = self._database.insert(bot_scores).values(
            set_id=set_id, level=level, part=number, **part._asdict()
        )
        key = ["set_id", "level", "part"]
        await self._database.execute(add.on_conflict_do_update(index_elements=key, set_={"gain": part.gain}))

    async def without_gains(self, deals: Deals) -> list[str]:
        """The tables that have a part whose gain is still to be worked out."""
        unknown = part_scores.c.part.in_(range(deals.parts)), part_scores.c.gain.is_(None)
        query = select(part_scores.c.table_id).filter_by(set_id=deals.id).where(*unknown).distinct()
        return [row["table_id"] for row in await self._database.rows(query)]

    async def keep_gains(self, table_id: str, gains: Sequence[int]) -> None:
        by_part = case(dict(enumerate(gains)), value=part_scores.c.part, else_=part_scores.c.gain)
        await self._database.execute(update(part_scores).filter_by(table_id=table_id).values(gain=by_part))

    async def attempts_of(self, player_id: str) -> list[Json]:
        """Newest first, each with `began_at` and its set's `game`, `day` and `closes_at`."""
        query = select(
            attempts, *deal_sets.c["game", "day", "closes_at"], tables.c.created_at.label("began_at")
        )
        joined = query.select_from(attempts).join(deal_sets, _OF_ITS_SET).join(tables, _ITS_TABLE)
        own = joined.where(attempts.c.player_id == player_id)
        return await self._database.rows(own.order_by(attempts.c.updated_at.desc()))

    async def challenges_of(
        self, player_id: str, now: float, limit: int | None = PAGE
    ) -> list[ChallengeListing]:
        """Those that the player made or has played, newest first."""
        made = select(challenges.c.set_id).where(challenges.c.player_id == player_id)
        theirs = made.union(select(attempts.c.set_id).where(attempts.c.player_id == player_id))
        others = attempts.alias()
        finished = select(func.count()).where(others.c.set_id == deal_sets.c.id, others.c.in_time)
        query = (
            select(
                *deal_sets.c["id", "game", "created_at"],
                challenges.c.title,
                deal_sets.c.id.in_(made.correlate(None)).label("own"),
                is_open(now).label("open"),
                func.coalesce(attempts.c.state, "none").label("state"),
                attempts.c.score,
                finished.scalar_subquery().label("finished"),
            )
            .outerjoin(challenges, challenges.c.set_id == deal_sets.c.id)
            .outerjoin(attempts, and_(_OF_ITS_SET, attempts.c.player_id == player_id))
            .where(deal_sets.c.id.in_(theirs), deal_sets.c.day.is_(None))
        )
        return await self._database.rows(query.order_by(deal_sets.c.created_at.desc()).limit(limit))

    async def challenges_in(self, club_id: str, now: float) -> list[ClubChallenge]:
        columns = *deal_sets.c["id", "game", "created_at"], challenges.c.title, is_open(now).label("open")
        query = select(*columns).outerjoin(challenges, challenges.c.set_id == deal_sets.c.id)
        newest = query.where(deal_sets.c.club_id == club_id).order_by(deal_sets.c.created_at.desc())
        return await self._database.rows(newest.limit(PAGE))


def is_open(now: float) -> ColumnElement[bool]:
    return or_(deal_sets.c.closes_at.is_(None), deal_sets.c.closes_at > now)


def _row(deals: Deals, now: float) -> Json:
    return asdict(deals) | {
        "setup": orjson.dumps(deals.setup).decode(),
        "day": deals.day and deals.day.isoformat(),
        "created_at": now,
    }


def deals_from(row: Json) -> Deals:
    setup, day = Setup(**orjson.loads(row["setup"])), row["day"] and date.fromisoformat(row["day"])
    return Deals(row["id"], row["game"], setup, row["parts"], day, row["closes_at"], row["club_id"])
