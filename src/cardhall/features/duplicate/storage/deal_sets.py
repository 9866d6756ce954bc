"""Daily deals and challenges: their cards, everyone's attempts, and the bots' moves and results."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from datetime import date
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, and_, bindparam, func, insert, or_, select, update
from typing_extensions import TypedDict

from cardhall.features.duplicate.rules.comparison import AttemptState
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
from cardhall.hall.storage import Change
from cardhall.store.database import Database, rows_of
from cardhall.store.games import PAGE
from cardhall.store.schema import players

_SET_ID = re.compile(r"[\w-]{1,100}", re.ASCII)
_MOVE = select(bot_moves.c.move).where(
    bot_moves.c.set_id == bindparam("set_id"), bot_moves.c.position == bindparam("position")
)
_OF_ITS_SET = attempts.c.set_id == deal_sets.c.id


class Challenge(NamedTuple):
    title: str
    owner_id: str
    owner: str


class ChallengeListing(TypedDict):
    id: str
    game: str
    title: str | None
    """None once its maker has been deleted."""
    own: bool
    open: bool
    created_at: float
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
        return _deals(rows[0]) if rows else None

    async def add_daily(self, deals: Deals, now: float) -> Deals:
        """Gives the day's deals as they are stored, since another node may have shuffled first."""
        add = self._database.insert(deal_sets).values(_row(deals, now))
        # The day's end moves if the operator changes the time zone.
        add = add.on_conflict_do_update(index_elements=["id"], set_={"closes_at": deals.closes_at})
        return _deals((await self._database.write(lambda c: rows_of(c, add.returning(deal_sets))))[0])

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
        closed = update(deal_sets).where(deal_sets.c.id == set_id, _is_open(now)).values(closes_at=now)
        await self._database.execute(closed)

    async def begin_attempt(self, set_id: str, player_id: str, table_id: str, now: float) -> str:
        """Gives the table of the player's one attempt: `table_id`, unless they have begun before."""
        own = {"set_id": set_id, "player_id": player_id, "table_id": table_id, "updated_at": now}
        blank = {"state": "playing", "in_time": False, "score": 0}

        def work(connection: Connection) -> str:
            connection.execute(self._database.insert(attempts).values(own | blank).on_conflict_do_nothing())
            begun = select(attempts.c.table_id).filter_by(set_id=set_id, player_id=player_id)
            return str(connection.scalar(begun))

        return await self._database.write(work)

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

    async def bot_scores(self, set_id: str) -> dict[str, list[int]]:
        scores = defaultdict(list)
        for row in await self._database.rows(select(bot_scores).filter_by(set_id=set_id).order_by("part")):
            scores[row["level"]].append(row["score"])
        return dict(scores)

    async def add_bot_score(self, set_id: str, level: str, part: int, score: int) -> None:
        add = self._database.insert(bot_scores).values(set_id=set_id, level=level, part=part, score=score)
        await self._database.execute(add.on_conflict_do_nothing())

    async def attempts_of(self, player_id: str) -> list[Json]:
        """Newest first, each with its set's `game` and `day`."""
        query = select(attempts, deal_sets.c.game, deal_sets.c.day).join(deal_sets, _OF_ITS_SET)
        own = query.where(attempts.c.player_id == player_id)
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
                _is_open(now).label("open"),
                func.coalesce(attempts.c.state, "none").label("state"),
                attempts.c.score,
                finished.scalar_subquery().label("finished"),
            )
            .outerjoin(challenges, challenges.c.set_id == deal_sets.c.id)
            .outerjoin(attempts, and_(_OF_ITS_SET, attempts.c.player_id == player_id))
            .where(deal_sets.c.id.in_(theirs), deal_sets.c.day.is_(None))
        )
        return await self._database.rows(query.order_by(deal_sets.c.created_at.desc()).limit(limit))


def keep_current(connection: Connection, change: Change) -> None:
    before, table, now = change.before, change.after, change.entries[-1].at
    if not table.terms.deal_set:
        return
    scores, state = table.part_scores, {"over": "finished", "closed": "given_up"}.get(table.status, "playing")
    still_open = select(_is_open(now)).where(deal_sets.c.id == table.terms.deal_set)
    result = update(attempts).values(
        state=state,
        in_time=state == "finished" and bool(connection.scalar(still_open)),
        score=sum(scores),
        updated_at=now,
    )
    # The attempt is gone if its player has been deleted, or was a guest whose account had one already.
    is_kept = connection.execute(result.where(attempts.c.table_id == table.id)).rowcount
    of_table = {"table_id": table.id, "set_id": table.terms.deal_set}
    new = list(enumerate(scores))[len(before.part_totals) if before else 0 :]
    if is_kept and new:
        connection.execute(insert(part_scores), [of_table | {"part": n, "score": score} for n, score in new])


def _is_open(now: float) -> Any:
    return or_(deal_sets.c.closes_at.is_(None), deal_sets.c.closes_at > now)


def _row(deals: Deals, now: float) -> Json:
    return asdict(deals) | {
        "setup": orjson.dumps(deals.setup).decode(),
        "day": deals.day and deals.day.isoformat(),
        "created_at": now,
    }


def _deals(row: Json) -> Deals:
    setup, day = Setup(**orjson.loads(row["setup"])), row["day"] and date.fromisoformat(row["day"])
    return Deals(row["id"], row["game"], setup, row["parts"], day, row["closes_at"])
