"""Work of up to some tenths of a second, or that needs the server's own memory."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from cardhall.hall.slow import ASKER, HALL, Urgency
from cardhall.server.scheduler.lane import Lane, Slots

T = TypeVar("T")

URGENT_THREADS, OTHER_THREADS = 8, 4
SHARE = 0.1
"""A busy thread competes with every table for the interpreter, so one person gets this much of it."""
ALLOWANCE_S = 2.0


class Budget:
    """Holds each person to `share` of one core, once they have used `allowance_s` of processor time."""

    def __init__(self, share: float, allowance_s: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._share = share
        self._grace_s = allowance_s / share
        self._clock = clock
        self._repaid_at: dict[str, float] = {}

    def delay(self, asker: str) -> float:
        return max(0.0, self._repaid_at.get(asker, 0.0) - self._grace_s - self._clock())

    def spend(self, asker: str, processor_s: float) -> None:
        now = self._clock()
        self._repaid_at = {debtor: at for debtor, at in self._repaid_at.items() if at > now}
        self._repaid_at[asker] = self._repaid_at.get(asker, now) + processor_s / self._share


class Threads:
    def __init__(self) -> None:
        self._budget = Budget(SHARE, ALLOWANCE_S)
        self._urgent = Lane(Slots(URGENT_THREADS))
        self._other = Lane(Slots(OTHER_THREADS), self._budget.delay)
        self._pool = ThreadPoolExecutor(URGENT_THREADS + OTHER_THREADS, "think")

    async def run(self, work: Callable[[], T], urgency: Urgency) -> T:
        asker, loop, spent_s = ASKER.get(), asyncio.get_running_loop(), 0.0
        if urgency is not Urgency.REST:
            async with self._urgent.turn(asker, urgency):
                return await loop.run_in_executor(self._pool, work)

        def timed() -> T:
            nonlocal spent_s
            started = time.thread_time()
            try:
                return work()
            finally:
                spent_s = time.thread_time() - started

        async with self._other.turn(asker, urgency):
            try:
                return await loop.run_in_executor(self._pool, copy_context().run, timed)
            finally:
                if asker != HALL:
                    self._budget.spend(asker.name, spent_s)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
