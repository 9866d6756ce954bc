"""What each node does by itself every tick: presence, leavers, orphaned tables, the queue and memory."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

from cardhall.features.rated.rules import matchmaking
from cardhall.hall import commands
from cardhall.hall.adapter import Json
from cardhall.hall.hall import Hall, new_id
from cardhall.hall.table import Seat, Terms

TICKS_PER_POLL = 3
TICKS_PER_SWEEP = 30
RETURN_S = 60 * 60
"""After a hall has been shut, people have this long to come back to their ladder games."""


@dataclass(frozen=True, slots=True)
class Ladder:
    """The game that the queue seats people at."""

    game: str
    rules: Json
    seats: int | None = None
    """None for as many as the game has room for."""


class Maintenance:
    def __init__(self, hall: Hall, ladder: Ladder) -> None:
        self._hall = hall
        self._node = hall.node
        self._ladder = ladder

    async def run(self) -> None:
        for tick in count():
            tasks = [self._review_rooms, self._adopt_orphans, self._seat_queue]
            for task in tasks if tick % TICKS_PER_SWEEP else [*tasks, self._close_abandoned]:
                try:
                    await task()
                except Exception as error:
                    self._node.report(error)
            if self._node.shared and tick % TICKS_PER_POLL == 0:
                self.hear_of(list(self._hall.rooms))
            await asyncio.sleep(self._node.timing.tick_s)

    def hear_of(self, table_ids: Collection[str]) -> None:
        """Takes a hint that these tables may have changed on another node."""
        rooms = self._hall.rooms
        if watched := [table_id for table_id in table_ids if table_id in rooms and rooms[table_id].viewers]:
            self._node.spawn(self._follow(watched))

    async def _follow(self, table_ids: Collection[str]) -> None:
        for table_id, head in (await self._node.storage.tables.heads(table_ids)).items():
            if room := self._hall.rooms.get(table_id):
                if head.seq > room.table.seq:
                    self._node.spawn(room.refresh())
                if head.chat_lines > room.chat_lines:
                    self._node.spawn(room.refresh_chat(head.chat_lines))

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

    async def _close_abandoned(self) -> None:
        node, idle_s = self._node, self._node.timing.ladder_idle_s
        if node.clock() - node.presence.steady_since > min(idle_s, RETURN_S):
            for table_id in await node.storage.solo.idle_tables(node.clock() - idle_s):
                room = await self._hall.room(table_id)
                await room.commit(lambda table: commands.leave(table, str(table.host)))

    async def _seat_queue(self) -> None:
        node, name = self._node, self._ladder.game
        now = node.clock()
        tickets = await node.storage.queue.tickets(now - node.timing.ticket_s)
        if not tickets:
            return
        game = node.games[name]
        seats = self._ladder.seats or game.seat_counts[-1]
        setup = await node.think(f"{name}-setup", game.setup, {"rules": self._ladder.rules}, seats)
        sides = game.sides(setup, seats)
        for seated in matchmaking.matches(tickets, sides, now, node.random):
            together = [seat for seat, ticket in enumerate(seated) if ticket.partner]
            clock = node.timing.rated_clock_s
            terms = Terms(clock=clock, public=True, watchers=True, rated=True, queued_together=together)
            opened = commands.opening(name, setup, terms, [Seat(ticket.player) for ticket in seated], None)
            await self._hall.open(new_id(), opened, from_queue=True)
