"""What each node does by itself every tick: presence, leavers, orphaned tables, memory and features' jobs."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from itertools import count
from typing import NamedTuple

from cardhall.hall.hall import Hall

TICKS_PER_POLL = 3


class Job(NamedTuple):
    """Every node runs it, so it must be safe to run on several at once."""

    work: Callable[[], Awaitable[None]]
    every_ticks: int = 1


class Maintenance:
    def __init__(self, hall: Hall, jobs: Sequence[Job]) -> None:
        self._hall = hall
        self._node = hall.node
        self._jobs = [Job(self._review_rooms), Job(self._adopt_orphans), *jobs]

    async def run(self) -> None:
        for tick in count():
            for work in (job.work for job in self._jobs if tick % job.every_ticks == 0):
                try:
                    await work()
                except Exception as error:
                    self._node.report(error)
            if self._node.shared and tick % TICKS_PER_POLL == 0:
                self.hear_of(list(self._hall.rooms))
            await asyncio.sleep(self._node.timing.tick_s)

    def hear_of(self, table_ids: Collection[str]) -> None:
        """Takes a hint that these tables may have changed on another node."""
        rooms = self._hall.rooms
        if watched := [table_id for table_id in table_ids if table_id in rooms and rooms[table_id].viewers]:
            self._node.spawn(self._hall.follow(watched))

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
