"""One table while it is in memory: the one path for its events, and the sockets that watch it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from math import inf
from typing import Any, TypeAlias

from cardhall.hall import bot_moves, chat, clocks, commands, events, hosting, roll_call, table_message
from cardhall.hall.errors import Forbidden, Unavailable
from cardhall.hall.events import Entry, Event
from cardhall.hall.node import Node, Step
from cardhall.hall.slow import ASKER, Asker, Urgency
from cardhall.hall.storage import Change
from cardhall.hall.table import Table, replay
from cardhall.hall.viewers import Viewer, Viewers
from cardhall.i18n import Refusal

Decide: TypeAlias = Callable[[Table], Sequence[Event]]

LATE_S = 2


class Room:
    def __init__(self, node: Node, table: Table, entries: Sequence[Entry]) -> None:
        self.table = table
        self.viewers = Viewers()
        self.let_in: set[str] = set()
        """Those who did not sit here, and whom the organiser lets look at the finished game."""
        self.used_at = node.clock()
        self.chat_lines = 0
        self.in_doubt = False
        """A write ended without an answer, so the log may be ahead of `table`."""
        self._node = node
        self._info = table_message.PublicInfo.of(table)
        self._commands: set[str] = set()
        """The ids of stored moves, by which a move that is sent again is known."""
        self._lock = asyncio.Lock()
        self._leased = False
        """This node, and no other, is to make the next automatic move."""
        self._bot_running = False
        self._timer: asyncio.Handle | None = None
        self._timer_at = inf
        self._counted_from = 0.0 if table.at_stake else self.used_at
        """No absence counts from before this."""
        self._steady_since = node.presence.steady_since
        for entry in entries:
            self._remember(entry.event)

    # Changing the table

    async def commit(self, decide: Decide) -> Table:
        """Appends the events decided on, and shows them once they are stored. A lost race is decided anew."""
        async with self._lock:
            if self.in_doubt:
                await self._catch_up()
            while True:
                try:
                    new = decide(self.table)
                    steps = self._node.steps(self.table, new) if new else []
                except Refusal:
                    if self._node.shared and await self._catch_up():
                        continue
                    raise
                if not steps or await self._append(steps):
                    return self.table
                if not await self._catch_up():
                    # The log is behind this room: a backup has been restored.
                    raise Unavailable("unavailable")

    @asynccontextmanager
    async def staged(self, decide: Decide) -> AsyncIterator[Change | None]:
        """Holds the table while the caller stores its change with others, and then shows it."""
        async with self._lock:
            if self.in_doubt:
                await self._catch_up()
            steps = self._node.steps(self.table, new) if (new := decide(self.table)) else []
            self.in_doubt = bool(steps)
            yield self._node.change(self.table, steps) if steps else None
            if steps:
                await self._show(steps)
                self.in_doubt = False
                self.take_lease()

    async def move(self, player_id: str, turn: str, command: str, choice: Any) -> Table:
        def decide(table: Table) -> list[Event]:
            if any(f"{seat}:{command}" in self._commands for seat in table.seats_of(player_id)):
                return []
            return commands.move(table, player_id, turn, command, choice)

        return await self.commit(decide)

    async def _append(self, steps: Sequence[Step]) -> bool:
        try:
            stored = await self._node.storage.tables.append(self._node.change(self.table, steps))
            if stored:
                await self._show(steps)
        except BaseException as error:
            self.in_doubt = True
            if isinstance(error, Unavailable):
                self._node.presence.note_outage()
            raise
        self.in_doubt = not stored
        if stored:
            self.take_lease()
        return stored

    async def refresh(self) -> None:
        async with self._lock:
            await self._catch_up()

    async def _catch_up(self) -> bool:
        table = self.table
        entries = await self._node.storage.tables.entries(table.id, table.seq)
        if any(isinstance(entry.event, events.Redacted) for entry in entries):
            seen = (await self._node.storage.tables.entries(table.id, 0))[: table.seq]
            table = await self._node.think(Urgency.TABLE, replay, table.id, seen, self._node.games)
        if entries:
            await self._show([(entry, table := table.after(entry)) for entry in entries])
            # The next automatic move belongs to whichever node wrote last.
            self._leased = not self._node.shared
            self._set_timer()
        self.in_doubt = False
        return bool(entries)

    def _remember(self, event: Event) -> None:
        if isinstance(event, events.Move) and event.command is not None:
            self._commands.add(f"{event.seat}:{event.command}")

    # Showing it

    async def _show(self, steps: Sequence[Step]) -> None:
        before, after = self.table, steps[-1][1]
        is_renamed = any(isinstance(entry.event, events.Renamed) for entry, _ in steps)
        if is_renamed or _named(after) != _named(before) or after.decided_at != before.decided_at:
            await self._read_people(after)
        if before.status == "waiting":
            self._counted_from = steps[-1][0].at
            if after.status != "waiting":
                self._info.leaves_at = {}
        self._info.ahead = 0
        for entry, self.table in steps:
            self._remember(entry.event)
            self._broadcast(table_message.cause_of(entry.event))

    async def _read_people(self, table: Table) -> None:
        storage = self._node.storage
        self._info.players = await storage.players.by_id(_named(table))
        self._info.title = await storage.tables.title(table.id) if table.has_title else None
        if table.decided_at:
            self._info.awards = await storage.tables.awards(table.id)

    def _broadcast(self, cause: table_message.Cause) -> None:
        for viewer in self.viewers:
            if refusal := self._refusal(viewer.player_id):
                self.viewers.turn_away(viewer, refusal)
        if self.viewers:
            public = table_message.public_part(self._node, self.table, self._info, cause)
            self.viewers.show(public, partial(table_message.own_part, self.table, self._info))

    async def look(self, player_id: str, viewer: Viewer | None = None) -> table_message.TableMessage[Any]:
        """The table as it stands. A viewer is sent that, and from then on every step."""
        async with self._lock:
            self.require_admission(player_id)
            await self._read_people(self.table)
            history = await self._chat_history() if viewer else []
            self._note_absences()
            public = table_message.public_part(self._node, self.table, self._info, table_message.SYNC)
            own = table_message.own_part(self.table, self._info, player_id, with_request=viewer is None)
            if viewer:
                self.viewers.add(viewer, public, own)
                _tell(viewer, history)
            return table_message.whole(public, own)

    def require_admission(self, player_id: str) -> None:
        if refusal := self._refusal(player_id):
            raise refusal

    def _refusal(self, player_id: str) -> Refusal | None:
        if self.table.admits(player_id) or player_id in self.let_in:
            return None
        return Forbidden("removed" if player_id in self.table.terms.removed else "private_table")

    async def refresh_chat(self, lines: int = 0) -> None:
        async with self._lock:
            await self._send_new_chat()
            # A deleted account's lines are counted, but gone.
            self.chat_lines = max(self.chat_lines, lines)

    async def _chat_history(self) -> list[chat.Said]:
        await self._send_new_chat()
        return await self._node.storage.tables.chat(self.table.id, 0) if self.chat_lines else []

    async def _send_new_chat(self) -> None:
        if lines := await self._node.storage.tables.chat(self.table.id, self.chat_lines):
            self.chat_lines = lines[-1].line["id"]
            for viewer in self.viewers:
                _tell(viewer, lines)

    # Bots and clocks

    @property
    def is_idle(self) -> bool:
        return not (self.viewers or self._timer or self._bot_running or self._lock.locked())

    def take_lease(self) -> None:
        self._leased = True
        self._set_timer()

    def abandon(self, reason: Refusal) -> None:
        self._leased = False
        self._set_timer()
        for viewer in self.viewers:
            self.viewers.turn_away(viewer, reason)

    def _set_timer(self) -> None:
        due = self._next_due() if self._leased and not self._bot_running else None
        if self._timer:
            # A timer that wakes early sets the next one, which is cheaper than a new one at every move.
            if due and self._timer_at <= due.at:
                return
            self._timer.cancel()
            self._timer = None
        if due:
            self._timer_at = due.at
            self._timer = asyncio.get_running_loop().call_later(due.at - self._node.clock(), self._wake)

    def _next_due(self) -> clocks.Due | None:
        return clocks.next_due(self.table, self._node.presence.steady_since)

    def _wake(self) -> None:
        self._timer, self._bot_running = None, True
        self._node.spawn(self._play_due())

    async def _play_due(self) -> None:
        try:
            self._node.presence.notice_stall()
            due = self._next_due()
            if due and due.at <= self._node.clock():
                await self._play_for(due.seat)
        finally:
            self._bot_running = False
        # After a failure the lease runs out instead, and the move is claimed again.
        self._set_timer()

    async def _play_for(self, number: int) -> None:
        node, table = self._node, self.table
        ASKER.set(Asker(bot_moves.asker_for(table)))
        until = node.clock() + bot_moves.IN_A_ROW_S
        turn, choice = table.turns[number], await bot_moves.choose(node, table, number)
        is_instant = table.terms.pace == "instant" and table.seats[number].bot
        several = await bot_moves.in_a_row(node, table, number, choice, until) if is_instant else []

        def decide(now: Table) -> list[Event]:
            if several and now.seq == table.seq:
                return several
            if now.turns.get(number) != turn:
                return []
            due_at = clocks.due_at(now, number, node.presence.steady_since)
            is_due = due_at is not None and due_at <= node.clock()
            return commands.automatic_move(now, number, choice) if is_due else []

        await self.commit(decide)

    def _note_place(self) -> None:
        """Tells the viewers how many are served before a bot that keeps them waiting."""
        is_late = self._bot_running and self._node.clock() > self._timer_at + LATE_S
        ahead = self._node.scheduler.ahead_of(bot_moves.asker_for(self.table)) if is_late else 0
        if ahead != self._info.ahead:
            self._info.ahead = ahead
            self._broadcast(table_message.PRESENCE)

    # Leavers

    def review(self) -> None:
        """Called each tick, with presence fresh: moves the countdowns on, and unseats whoever ran out."""
        self._note_absences(fresh=True)
        self._note_place()
        if self._info.leaves_at and min(self._info.leaves_at.values()) <= self._node.clock():
            self._node.spawn(self._unseat_absent())

    def _absences(self, table: Table) -> dict[str, float]:
        """When each person who is away will lose their seat, or at a waiting table their hosting."""
        if table.status != "waiting" and (table.status != "playing" or len(table.people) < 2):
            return {}
        if self._node.presence.are_connected(table.people) or roll_call.is_waiting(table):
            return {}
        node, now = self._node, self._node.clock()
        away = ((player, node.presence.away_since(player, now)) for player in table.people)
        if table.status == "waiting":
            return {player: since + node.timing.host_away_s for player, since in away if since}
        start = max(self._counted_from, table.created_at)
        return {player: max(since, start) + node.timing.away_s for player, since in away if since}

    def _note_absences(self, fresh: bool = False) -> None:
        leaves_at = self._absences(self.table)
        if not fresh:
            # Between ticks a countdown can end but not begin: another node may have seen the player.
            leaves_at = {player: at for player, at in leaves_at.items() if player in self._info.leaves_at}
        steady_since = self._node.presence.steady_since
        clock_moved = self._steady_since != steady_since and self.table.clock is not None
        if leaves_at != self._info.leaves_at or clock_moved:
            self._info.leaves_at, self._steady_since = leaves_at, steady_since
            self._broadcast(table_message.PRESENCE)

    async def _unseat_absent(self) -> None:
        def decide(table: Table) -> list[Event]:
            self._node.presence.notice_stall()
            now, absences = self._node.clock(), self._absences(table)
            if table.status == "waiting":
                is_due = absences.get(table.host or "", inf) <= now
                return hosting.pass_on(table, absences) if is_due else []
            if not any(at <= now for at in absences.values()):
                return []
            gone = [player for player, at in absences.items() if at <= now + self._node.timing.tick_s]
            if len(gone) == len(table.people) and not table.at_stake:
                # Nobody is being kept waiting, so the table waits for them.
                self._counted_from = now
                return []
            return commands.leaving(table, gone)

        await self.commit(decide)


def _named(table: Table) -> set[str]:
    return {player for seat in table.seats if (player := seat.player or seat.kept_for)}


def _tell(viewer: Viewer, said: Sequence[chat.Said]) -> None:
    if lines := chat.heard_by(viewer.player_id, said):
        viewer.send({"type": "chat", "lines": lines})
