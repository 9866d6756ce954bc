"""How nodes on one PostgreSQL hear of each other: a heartbeat, sightings of players, and NOTIFY as a hint."""

import asyncio
import secrets
import threading
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress

from sqlalchemy import Connection, case, delete, func, or_, select
from sqlalchemy.dialects.postgresql import insert

from cardhall.hall.errors import Unavailable
from cardhall.hall.storage import Heartbeat, Notice, Sighting
from cardhall.store.database import Database
from cardhall.store.schema import nodes, sightings

CHANNEL = "cardhall"
IDS_PER_NOTICE = 300
"""A notice holds at most 8,000 bytes."""
WATCHED, ASKED_ABOUT = "+", "?"
"""Marks before a table's id in a notice. One with no mark has changed."""
GATHER_S = 0.01
"""The pause between notices, during which changes gather for the next."""
FORGET_S = 3600
"""Dead nodes and old sightings are deleted after this long."""
BEATS_PER_SWEEP = 600

# An open socket counts for as long as its node sends heartbeats.
_SEEN_AT = case((sightings.c.connected, nodes.c.beat_at), else_=sightings.c.at)


class PeerStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._node = secrets.token_hex(8)
        self._beats = 0
        self._watched_elsewhere: set[str] = set()
        self._to_say: set[str] = set()
        self._announcer: asyncio.Task[None] | None = None
        self._listener: threading.Thread | None = None
        self._closing = threading.Event()

    async def heartbeat(
        self, now: float, steady_since: float, news: Mapping[str, Sighting], sought: Collection[str]
    ) -> Heartbeat:
        def work(connection: Connection) -> Heartbeat:
            # A lost heartbeat is soon made again, so it need not wait for the disk.
            connection.exec_driver_sql("SET LOCAL synchronous_commit = off")
            self._write_sightings(connection, now, steady_since, news)
            if self._beats % BEATS_PER_SWEEP == 0:
                _sweep(connection, now - FORGET_S)
            latest = connection.execute(select(func.max(nodes.c.steady_since))).scalar_one()
            return Heartbeat(latest, self._seen(connection, sought) if sought else {})

        self._beats += 1
        return await self._database.write(work)

    def _write_sightings(
        self, connection: Connection, now: float, steady_since: float, news: Mapping[str, Sighting]
    ) -> None:
        times = {"beat_at": now, "steady_since": steady_since}
        alive = insert(nodes).values(id=self._node, **times)
        connection.execute(alive.on_conflict_do_update(index_elements=["id"], set_=times))
        if news:
            seen = insert(sightings)
            latest = {"at": seen.excluded.at, "connected": seen.excluded.connected}
            connection.execute(
                seen.on_conflict_do_update(index_elements=["player_id", "node_id"], set_=latest),
                [{"player_id": player, "node_id": self._node, **s._asdict()} for player, s in news.items()],
            )

    def _seen(self, connection: Connection, sought: Collection[str]) -> dict[str, float]:
        query = (
            select(sightings.c.player_id, func.max(_SEEN_AT))
            .join(nodes, nodes.c.id == sightings.c.node_id)
            .where(sightings.c.player_id.in_(sought), nodes.c.id != self._node)
            .group_by(sightings.c.player_id)
        )
        return {player_id: at for player_id, at in connection.execute(query)}  # noqa: C416

    async def seen_since(self, since: float) -> list[str]:
        query = select(sightings.c.player_id).join(nodes, nodes.c.id == sightings.c.node_id)
        return await self._database.read(lambda c: list(c.scalars(query.where(since < _SEEN_AT))))

    def announce(self, table_ids: Iterable[str]) -> None:
        """Says that these have changed, if another node watches them."""
        if watched := self._watched_elsewhere.intersection(table_ids):
            self._say(*watched)

    def ask_who_watches(self, table_id: str) -> None:
        self._say(ASKED_ABOUT + table_id)

    def say_watching(self, table_id: str) -> None:
        self._say(WATCHED + table_id)

    def keep_told(self, table_id: str) -> None:
        self._watched_elsewhere.add(table_id)
        self._say(table_id)

    def keep_only(self, table_ids: Collection[str]) -> None:
        self._watched_elsewhere.intersection_update(table_ids)

    def _say(self, *words: str) -> None:
        """NOTIFY takes a lock on the whole database, so it goes in batches and outside the moves' commits."""
        self._to_say.update(words)
        if self._announcer is None:
            self._announcer = asyncio.create_task(self._announce())

    async def _announce(self) -> None:
        try:
            while self._to_say:
                batch = [self._to_say.pop() for _ in range(min(len(self._to_say), IDS_PER_NOTICE))]
                with suppress(Unavailable):
                    await self._database.rows(select(func.pg_notify(CHANNEL, " ".join([self._node, *batch]))))
                await asyncio.sleep(GATHER_S)
        finally:
            self._announcer = None

    def listen(self, on_notice: Callable[[Notice], None]) -> None:
        """Calls back on the running loop with what other nodes say."""
        self._listener = threading.Thread(target=self._listen, args=(asyncio.get_running_loop(), on_notice))
        self._listener.daemon = True
        self._listener.start()

    def _listen(self, loop: asyncio.AbstractEventLoop, on_notice: Callable[[Notice], None]) -> None:
        import psycopg

        engine = self._database.engine
        arguments, options = engine.dialect.create_connect_args(engine.url)
        while not self._closing.is_set():
            with (
                suppress(psycopg.Error),
                psycopg.connect(*arguments, **options, autocommit=True) as connection,
            ):
                connection.execute(f"LISTEN {CHANNEL}")
                while not self._closing.is_set():
                    for notice in connection.notifies(timeout=0.25):
                        node, *words = notice.payload.split(" ")
                        if node != self._node:
                            loop.call_soon_threadsafe(on_notice, _read(words))
            self._closing.wait(0.5)

    async def close(self) -> None:
        self._closing.set()
        if self._announcer:
            await self._announcer
        if self._listener:
            await asyncio.to_thread(self._listener.join, 2)


def _read(words: list[str]) -> Notice:
    marked = ([word[1:] for word in words if word[0] == mark] for mark in (WATCHED, ASKED_ABOUT))
    return Notice([word for word in words if word.isalnum()], *marked)


def _sweep(connection: Connection, before: float) -> None:
    connection.execute(delete(nodes).where(nodes.c.beat_at < before))
    lapsed = (sightings.c.at < before) & ~sightings.c.connected
    connection.execute(delete(sightings).where(or_(lapsed, sightings.c.node_id.not_in(select(nodes.c.id)))))
