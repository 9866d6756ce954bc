"""The hall's storage on a device: one person's tables, kept in the browser's database by `web/store.js`."""

import json
from collections.abc import Awaitable, Collection
from typing import Any, Protocol

from cardhall.hall import events, listing
from cardhall.hall.adapter import Json
from cardhall.hall.chat import Said
from cardhall.hall.errors import Unavailable
from cardhall.hall.events import Entry
from cardhall.hall.players import Player
from cardhall.hall.storage import Awards, Change


class BrowserStore(Protocol):
    """Everything crosses as JSON text. A call fails if the browser's storage is full or refused."""

    def append(self, table: str, entries: str) -> Awaitable[bool]: ...

    def entries(self, table_id: str, after: int) -> Awaitable[str]: ...

    def tables(self) -> Awaitable[str]: ...

    def get(self, key: str) -> Awaitable[str]: ...

    def put(self, key: str, value: str) -> Awaitable[None]: ...


class DeviceStorage:
    """The part of `hall.storage.Storage` that tables of one person use: no chat and no awards."""

    peers = None

    def __init__(self, store: BrowserStore, me: Player) -> None:
        self.tables = self.players = self.games = self
        self.me = me
        self._store = store

    async def open(self, change: Change) -> bool:
        return await self.append(change)

    async def append(self, change: Change) -> bool:
        table = change.after
        own = {"own_seats": table.seats_of(self.me.id), "can_return": False}
        listed = {**listing.from_table(table, {self.me.id: self.me}, change.entries[-1].at), **own}
        row = {"id": table.id, "seq": table.seq, "status": table.status, "listing": listed}
        entries = [{"seq": e.seq, "at": e.at, "event": events.encode(e.event)} for e in change.entries]
        return bool(await _stored(self._store.append(json.dumps(row), json.dumps(entries))))

    async def entries(self, table_id: str, after: int) -> list[Entry]:
        rows = json.loads(await _stored(self._store.entries(table_id, after)))
        return [Entry(row["seq"], row["at"], events.decode(row["event"])) for row in rows]

    async def unfinished(self, player_id: str) -> list[Json]:
        rows = json.loads(await _stored(self._store.tables()))
        listings = (row["listing"] for row in rows if row["status"] == "playing")
        return sorted(listings, key=lambda table: -table["updated_at"])

    async def recall(self, key: str) -> Any:
        """None for a key that was never given a value."""
        return json.loads(await _stored(self._store.get(key)))

    async def remember(self, key: str, value: object) -> None:
        await _stored(self._store.put(key, json.dumps(value)))

    async def by_id(self, player_ids: Collection[str]) -> dict[str, Player]:
        return {self.me.id: self.me}

    async def awards(self, table_id: str) -> Awards:
        return Awards()

    async def chat(self, table_id: str, after: int) -> list[Said]:
        return []


async def _stored(call: Awaitable[Any]) -> Any:
    try:
        return await call
    except Exception as error:
        full = getattr(error, "name", "") == "QuotaExceededError"
        raise Unavailable("device_full" if full else "device_refused") from error
