"""Slow work for routes, kept away from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from cardhall.bots.worker import new_pool, stop_pool
from cardhall.hall.errors import Unavailable

T = TypeVar("T")

MAX_WAITING = 8
IDLE_S = 120
NICENESS = 10


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0
        self._idle: asyncio.TimerHandle | None = None

    async def thread(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.to_thread(work, *arguments)

    async def process(self, work: Callable[..., T], *arguments: Any) -> T:
        """In a low-priority process, which starts on first use and leaves when idle."""
        if self._waiting >= MAX_WAITING:
            raise Unavailable("busy")
        if self._idle:
            self._idle.cancel()
        if self._pool is None:
            self._pool = new_pool(1, NICENESS)
        loop = asyncio.get_running_loop()
        self._waiting += 1
        try:
            return await loop.run_in_executor(self._pool, work, *arguments)
        except BrokenExecutor as error:
            self.close()
            raise Unavailable("busy") from error
        finally:
            self._waiting -= 1
            if not self._waiting:
                self._idle = loop.call_later(IDLE_S, self.close)

    def close(self) -> None:
        if self._pool:
            stop_pool(self._pool)
            self._pool = None
