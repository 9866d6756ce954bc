"""What each node does by itself every tick: presence, leavers, orphans, memory and features' routines."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from itertools import count
from typing import NamedTuple

from cardhall.hall.hall import Hall
from cardhall.hall.storage import Notice, Peers

TICKS_PER_POLL = 3


class Routine(NamedTuple):
    """Every node runs it, so it must be safe to run on several at once."""

    work: Callable[[], Awaitable[None]]
    every_ticks: int = 1


class Maintenance:
    def __init__(self, hall: Hall, routines: Sequence[Routine]) -> None:
        self._hall = hall
        self._node = hall.node
        self._routines = [Routine(self._review_rooms), Routine(self._adopt_orphans), *routines]

    async def run(self) -> None:
        for tick in count():
            for work in (each.work for each in self._routines if tick % each.every_ticks == 0):
                try:
                    await work()
                except Exception as error:
                    self._node.report(error)
            if (peers := self._node.storage.peers) and tick % TICKS_PER_POLL == 0:
                self._node.spawn(self._poll(peers))
            await asyncio.sleep(self._node.timing.tick_s)

    def hear(self, notice: Notice) -> None:
        peers, rooms = self._node.storage.peers, self._hall.rooms
        assert peers
        for table_id in rooms.keys() & notice.watched:
            peers.keep_told(table_id)
        for table_id in self._watched(notice.asked_about):
            peers.say_watching(table_id)
        if changed := self._watched(notice.changed):
            self._node.spawn(self._hall.follow(changed))

    async def _poll(self, peers: Peers) -> None:
        """Makes up for lost notices."""
        peers.keep_only(self._hall.rooms)
        for table_id in await self._hall.follow(self._watched(self._hall.rooms)):
            peers.say_watching(table_id)

    def _watched(self, table_ids: Collection[str]) -> list[str]:
        rooms = self._hall.rooms
        return [table_id for table_id in table_ids if table_id in rooms and rooms[table_id].viewers]

    async def _review_rooms(self) -> None:
        node, rooms = self._node, dict(self._hall.rooms)
        await node.presence.beat({player for room in rooms.values() for player in room.table.people})
        forget_before = node.clock() - node.timing.idle_s
        for table_id, room in rooms.items():
            if room.is_idle and room.used_at < forget_before:
                self._hall.rooms.pop(table_id, None)
            elif room.in_doubt:
                node.spawn(room.refresh())
            else:
                room.review()

    async def _adopt_orphans(self) -> None:
        now = self._node.clock()
        for table_id in await self._node.storage.tables.claim_due(now, now + self._node.timing.lease_s):
            self._node.spawn(self._adopt(table_id))

    async def _adopt(self, table_id: str) -> None:
        (await self._hall.room(table_id)).take_lease()
