"""The tables' event logs and chat. Appends that arrive during one commit share the next."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TypeVar

import orjson
from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    exists,
    literal,
    null,
    select,
    union_all,
    update,
)

from cardhall.hall.adapter import Json
from cardhall.hall.chat import Remark, Said
from cardhall.hall.errors import LostRace, Unavailable
from cardhall.hall.events import Entry, Event, decode, encode
from cardhall.hall.storage import Awards, Change, Head
from cardhall.store import archive, listing, talk
from cardhall.store.bulk import Bulk
from cardhall.store.database import Database
from cardhall.store.hooks import Hooks
from cardhall.store.peers import PeerStore
from cardhall.store.schema import archives, events, players, records, tables, titles

_MOVE_HEADS = Bulk(
    "UPDATE tables SET seq = new.seq, due_at = new.due_at, lease_until = new.lease_until, "
    "updated_at = new.at FROM {rows} WHERE tables.id = new.id AND tables.seq = new.expected",
    id=str,
    expected=int,
    seq=int,
    due_at=float,
    lease_until=float,
    at=float,
)
_ADD_EVENTS = Bulk(
    "INSERT INTO events (table_id, seq, at, body) SELECT id, seq, at, body FROM {rows}",
    id=str,
    seq=int,
    at=float,
    body=str,
)
# One statement, so that a log which is being packed is read wholly before or wholly after.
_ENTRIES = union_all(
    *(
        select(table.c.seq, *columns).where(
            table.c.table_id == bindparam("id"), table.c.seq > bindparam("after")
        )
        for table, columns in (
            (events, (events.c.at, events.c.body, null())),
            (archives, (null(), null(), archives.c.body)),
        )
    )
).order_by("seq")
_ENDED = ("over", "closed")
_MOST_CLAIMS = 200
_GATHER_S = 0.02
"""A commit costs as much as several moves, so a busy node waits this long between two."""

T = TypeVar("T")
Waiting = tuple[Change, asyncio.Future[bool]]


class Log:
    def __init__(self, database: Database, peers: PeerStore | None, hooks: Sequence[Hooks]) -> None:
        self._database = database
        self._peers = peers
        self._hooks = hooks
        self._waiting: list[Waiting] = []
        self._committer: asyncio.Task[None] | None = None
        self.commits = 0
        self.events = 0

    async def open(self, change: Change) -> bool:
        try:
            await self.store([change], lambda _: None)
        except LostRace:
            return False
        return True

    async def store(self, changes: Sequence[Change], also: Callable[[Connection], T]) -> T:
        def work(connection: Connection) -> T:
            if appended := [change for change in changes if change.before]:
                _append(connection, appended, self._hooks)
            for change in changes:
                if not change.before:
                    self._open(connection, change)
            return also(connection)

        result = await self._database.write(work)
        if self._peers:
            self._peers.announce(change.after.id for change in changes if change.before)
        return result

    def _open(self, connection: Connection, change: Change) -> None:
        table = change.after
        head = self._database.insert(tables).values(listing.new_row(change)).on_conflict_do_nothing()
        if not connection.execute(head.returning(tables.c.id)).all():
            raise LostRace
        listing.write_seats(connection, table)
        _add_events(connection, [change])
        for hook in self._hooks:
            hook.table_opened(connection, table)
        if table.status in _ENDED:
            archive.put_away(connection, table)

    async def append(self, change: Change) -> bool:
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, stored))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_waiting())
        return await stored

    async def drain(self) -> None:
        if self._committer:
            await self._committer

    async def _commit_waiting(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._commit(batch)
                if self._waiting:
                    await asyncio.sleep(_GATHER_S)
        finally:
            self._committer = None

    async def _commit(self, batch: Sequence[Waiting]) -> None:
        changes = [change for change, _ in batch]
        try:
            await self._database.write(partial(_append, changes=changes, hooks=self._hooks))
        except Exception as error:
            if len(batch) == 1 or isinstance(error, Unavailable):
                _answer(batch, False if isinstance(error, LostRace) else error)
            else:
                # One change spoilt the batch. Halving finds it and lets the others through.
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
            return
        self.commits += 1
        self.events += sum(len(change.entries) for change in changes)
        _answer(batch, True)
        if self._peers:
            self._peers.announce(change.after.id for change in changes)

    async def entries(self, table_id: str, after: int) -> list[Entry]:
        def work(connection: Connection) -> list[Entry]:
            rows: list[archive.Row] = []
            for seq, at, body, packed in connection.execute(_ENTRIES, {"id": table_id, "after": after}).all():
                rows += archive.unpack(packed) if packed else [(seq, at, orjson.loads(body))]
            return [Entry(seq, at, decode(event)) for seq, at, event in rows if seq > after]

        return await self._database.read(work)

    async def records(self, table_ids: Collection[str]) -> dict[str, Json]:
        query = select(records.c.table_id, records.c.body).where(records.c.table_id.in_(table_ids))
        return await self._database.read(
            lambda c: {table_id: archive.unpack_record(body) for table_id, body in c.execute(query).all()}
        )

    async def keep_record(self, table_id: str, record: Json) -> None:
        # Selected from its table's row, so that nothing is kept of a table that has just been purged.
        found = select(tables.c.id, literal(archive.pack_record(record))).where(tables.c.id == table_id)
        row = self._database.insert(records).from_select(["table_id", "body"], found)
        await self._database.execute(row.on_conflict_do_nothing())

    async def unrecorded(self) -> list[str]:
        ended = tables.c.status.in_(_ENDED), tables.c.decided_at.is_not(None)
        query = select(tables.c.id).where(*ended, ~exists().where(records.c.table_id == tables.c.id))
        return await self._database.read(lambda connection: list(connection.scalars(query)))

    async def heads(self, table_ids: Collection[str]) -> dict[str, Head]:
        query = select(tables.c.id, tables.c.seq, tables.c.chat_lines).where(tables.c.id.in_(table_ids))
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return {table_id: Head(seq, lines) for table_id, seq, lines in rows}

    async def claim_due(self, now: float, lease_until: float) -> list[str]:
        due = select(tables.c.id).where(tables.c.due_at <= now, tables.c.lease_until <= now)
        # Looking first spares an idle hall a write every tick.
        if not await self._database.read(lambda connection: connection.scalar(due.limit(1))):
            return []
        free = due.limit(_MOST_CLAIMS).with_for_update(skip_locked=True)
        claim = update(tables).where(tables.c.id.in_(free)).values(lease_until=lease_until)
        return await self._database.write(lambda c: list(c.scalars(claim.returning(tables.c.id))))

    async def awards(self, table_id: str) -> Awards:
        def work(connection: Connection) -> Awards:
            awards = Awards()
            for hook in self._hooks:
                hook.add_awards(connection, table_id, awards)
            return awards

        return await self._database.read(work)

    async def say(self, table_id: str, remark: Remark, at: float) -> None:
        await self._database.write(lambda connection: talk.say(connection, table_id, remark, at))
        if self._peers:
            self._peers.announce([table_id])

    async def chat(self, table_id: str, after: int) -> list[Said]:
        return await self._database.read(lambda connection: talk.said_after(connection, table_id, after))

    async def title(self, table_id: str) -> str | None:
        return await self._database.value(select(titles.c.title).filter_by(table_id=table_id))


def _answer(batch: Sequence[Waiting], answer: bool | Exception) -> None:
    for _, stored in batch:
        if stored.cancelled():
            continue
        if isinstance(answer, Exception):
            stored.set_exception(answer)
        else:
            stored.set_result(answer)


def _append(connection: Connection, changes: Sequence[Change], hooks: Sequence[Hooks]) -> None:
    heads = [
        {
            "id": change.after.id,
            "expected": change.entries[0].seq - 1,
            "seq": change.after.seq,
            "due_at": change.due_at,
            "lease_until": change.lease_until,
            "at": change.entries[-1].at,
        }
        for change in changes
    ]
    if _MOVE_HEADS.execute(connection, heads) != len(changes):
        raise LostRace
    _add_events(connection, changes)
    if settling := {seat.player for change in changes if change.decides for seat in change.after.seats}:
        # Always in order of id, so that two nodes cannot deadlock.
        in_order = select(players.c.id).where(players.c.id.in_(settling - {None})).order_by(players.c.id)
        connection.execute(in_order.with_for_update(key_share=True)).all()
    for change in changes:
        if listing.keep_current(connection, change):
            for hook in hooks:
                hook.table_changed(connection, change)
        if change.decides:
            for hook in hooks:
                hook.game_decided(connection, change.after)
        if change.after.status in _ENDED and not (change.before and change.before.status in _ENDED):
            archive.put_away(connection, change.after)


def add_to_logs(connection: Connection, which: ColumnElement[bool], event: Event, now: float) -> list[str]:
    """Gives the tables' ids. With no replay, so only for an event that changes no turn and ends no game."""
    moved = update(tables).where(which).values(seq=tables.c.seq + 1).returning(tables.c.id, tables.c.seq)
    heads, body = connection.execute(moved).all(), orjson.dumps(encode(event)).decode()
    _ADD_EVENTS.execute(connection, [{"id": id, "seq": seq, "at": now, "body": body} for id, seq in heads])
    return [table_id for table_id, _ in heads]


def _add_events(connection: Connection, changes: Sequence[Change]) -> None:
    rows = [
        {"id": change.after.id, "seq": e.seq, "at": e.at, "body": orjson.dumps(encode(e.event)).decode()}
        for change in changes
        for e in change.entries
    ]
    _ADD_EVENTS.execute(connection, rows)
