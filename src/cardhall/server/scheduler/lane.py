"""A fair queue: the most urgent first, then whoever has had least, and one job at a time for each person."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from cachetools import TTLCache

from cardhall.hall.errors import TooMany, Unavailable
from cardhall.hall.slow import Asker, Urgency

Place = TypeVar("Place")

MOST_FOR_ONE = 16
"""Requests that one person may have waiting."""
MOST_WAITING = 512
MEMORY_S = 120
"""What someone has had is forgotten once they have had nothing for this long, so nobody waits for ever."""
MOST_REMEMBERED = 20_000


class Places(Protocol[Place]):
    """Where jobs run: threads, processes or a cluster."""

    def take(self, need: Any) -> Place | None:
        """None while there is no room. `Unavailable` if there will be none."""

    def give_back(self, place: Place) -> None: ...


class Slots:
    """Places that are all alike."""

    def __init__(self, count: int) -> None:
        self.count, self._taken = count, 0

    def take(self, need: None) -> bool | None:
        if self._taken >= self.count:
            return None
        self._taken += 1
        return True

    def give_back(self, place: bool) -> None:
        self._taken -= 1


@dataclass(eq=False, slots=True)
class _Ticket(Generic[Place]):
    asker: str
    urgency: Urgency
    need: Any
    called: asyncio.Future[Place]


class Lane(Generic[Place]):
    def __init__(self, places: Places[Place], pause: Callable[[str], float] = lambda _asker: 0.0) -> None:
        """`pause` gives the seconds that someone must sit out after a job."""
        self._places, self._pause = places, pause
        self._waiting: list[_Ticket[Place]] = []
        self._served: set[str] = set()
        self._had_s: TTLCache[str, float] = TTLCache(MOST_REMEMBERED, MEMORY_S)

    @asynccontextmanager
    async def turn(self, asker: Asker, urgency: Urgency, need: Any = None) -> AsyncIterator[Place]:
        if asker.gone and urgency is not Urgency.TABLE:
            self._require_room(asker.name)
        ticket = _Ticket[Place](asker.name, urgency, need, asyncio.get_running_loop().create_future())
        self._waiting.append(ticket)
        self.call_next()
        began = None
        try:
            place = await ticket.called
            began = time.monotonic()
            yield place
        finally:
            self._end(ticket, time.monotonic() - began if began else 0.0)

    def call_next(self) -> None:
        """To be called whenever a place may have come free."""
        for ticket in self._in_order():
            if ticket.asker in self._served or ticket.called.done():
                continue
            try:
                place = self._places.take(ticket.need)
            except Unavailable as error:
                ticket.called.set_exception(error)
                continue
            if place is not None:
                self._waiting.remove(ticket)
                self._served.add(ticket.asker)
                ticket.called.set_result(place)

    def ahead_of(self, asker: str) -> int:
        order = [ticket.asker for ticket in self._in_order()]
        if asker in self._served or asker not in order:
            return 0
        return len(self._served.union(order[: order.index(asker)]))

    def _in_order(self) -> list[_Ticket[Place]]:
        if len(self._waiting) < 2:
            return self._waiting.copy()
        return sorted(self._waiting, key=lambda ticket: (ticket.urgency, self._had_s.get(ticket.asker, 0.0)))

    def _require_room(self, asker: str) -> None:
        if sum(ticket.asker == asker for ticket in self._waiting) >= MOST_FOR_ONE:
            raise TooMany("too_fast", count=1)
        if len(self._waiting) >= MOST_WAITING:
            raise Unavailable("busy")

    def _end(self, ticket: _Ticket[Place], took_s: float) -> None:
        if ticket in self._waiting:
            self._waiting.remove(ticket)
            return
        self._places.give_back(ticket.called.result())
        self._had_s[ticket.asker] = self._had_s.get(ticket.asker, 0.0) + took_s
        if pause_s := self._pause(ticket.asker):
            asyncio.get_running_loop().call_later(pause_s, self._let_in, ticket.asker)
        else:
            self._served.remove(ticket.asker)
        self.call_next()

    def _let_in(self, asker: str) -> None:
        self._served.remove(asker)
        self.call_next()
