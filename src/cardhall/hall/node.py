"""What all the tables on one node share."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextvars import copy_context
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any, TypeVar, overload

from cardhall.hall import clocks, events
from cardhall.hall.adapter import Adapter
from cardhall.hall.errors import Unavailable
from cardhall.hall.events import Entry, Event
from cardhall.hall.organiser import Organiser
from cardhall.hall.presence import Presence
from cardhall.hall.slow import ASKER, Asker, Job, OnTheSpot, Scheduler, Urgency
from cardhall.hall.storage import Change, Storage
from cardhall.hall.table import Table, replay
from cardhall.hall.timing import Timing

T = TypeVar("T")
Step = tuple[Entry, Table]

log = logging.getLogger(__name__)


@dataclass
class Node:
    storage: Storage
    games: Mapping[str, Adapter[Any]]
    timing: Timing = field(default_factory=Timing)
    share_prefix: str = ""
    random: Random = field(default_factory=SystemRandom)
    clock: Callable[[], float] = time.time
    scheduler: Scheduler = field(default_factory=OnTheSpot)

    def __post_init__(self) -> None:
        self.presence = Presence(self.storage.peers, self.timing, self.clock)
        self.organisers: dict[str, Organiser] = {}
        """By the kind of table that each opens."""
        self.bot_moves: Counter[tuple[str, str, str]] = Counter()
        """By game, the level that was asked, and the level that answered."""
        self._tasks: set[asyncio.Task[object]] = set()

    @property
    def shared(self) -> bool:
        """Whether other nodes may be writing to the same tables."""
        return self.storage.peers is not None

    def organiser_of(self, table: Table) -> Organiser:
        return self.organisers.get(table.terms.kind) or Organiser()

    def steps(self, table: Table, new: Sequence[Event]) -> list[Step]:
        """Applies events, and then every deal or flip that they make due."""
        now = self.clock()
        steps: list[Step] = []
        pending = list(new)
        while pending or (pending := self._chance(table)):
            entry = Entry(table.seq + 1, now, pending.pop(0))
            table = table.after(entry)
            steps.append((entry, table))
        return steps

    def _chance(self, table: Table) -> list[Event]:
        if table.status != "playing":
            return []
        outcome = table.game.chance(table.state, self.random)
        return [] if outcome is None else [events.Chance(outcome)]

    def opening(self, table_id: str, opened: events.Opened) -> Change:
        entry = Entry(1, self.clock(), opened)
        table = replay(table_id, [entry], self.games)
        return self.change(None, [(entry, table), *self.steps(table, [])])

    def change(self, before: Table | None, steps: Sequence[Step]) -> Change:
        last, after = steps[-1]
        due = clocks.next_due(after, self.presence.steady_since)
        lease_until = max(due.at, last.at) + self.timing.lease_s if due else 0.0
        return Change(before, after, [entry for entry, _ in steps], due.at if due else None, lease_until)

    @overload
    async def think(self, urgency: Urgency, work: Callable[..., Job[T]], *arguments: Any) -> T: ...

    @overload
    async def think(self, urgency: Urgency, work: Callable[..., T | Job[T]], *arguments: Any) -> T: ...

    async def think(self, urgency: Urgency, work: Callable[..., Any], *arguments: Any) -> Any:
        return await self.scheduler.think(work, *arguments, urgency=urgency)

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        """It comes out of the share of whoever set it off, but outlives their request."""
        context = copy_context()
        context.run(ASKER.set, Asker(ASKER.get().name))
        task = asyncio.create_task(work, context=context)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if error := None if task.cancelled() else task.exception():
            self.report(error)

    def report(self, error: BaseException) -> None:
        """Background work has nobody to refuse. It is tried again on a later tick."""
        if isinstance(error, Unavailable):
            self.presence.note_outage()
        else:
            log.error("Background work failed", exc_info=error)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
