"""Worker processes of one priority. They start as they are needed, and leave when idle."""

import asyncio
import logging
import os
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from cardhall import workers
from cardhall.hall.errors import Unavailable
from cardhall.hall.slow import Asker, Job, Urgency
from cardhall.server.scheduler.lane import Lane

WarmUp: TypeAlias = Callable[[], object]

IDLE_S = 600
LONG_S = 2
"""A job of this price is worth killing its process to stop."""
TRIES = 3
RETRY_S = 300
"""A warm-up that failed twice running is likely to fail again, so it is not tried for this long."""

log = logging.getLogger(__name__)


class _Worker:
    def __init__(self, niceness: int) -> None:
        self.pool = workers.Pool(1, niceness)
        self.ready: set[WarmUp] = set()
        self.is_taken = False
        self.leaving: asyncio.TimerHandle | None = None


class Processes:
    def __init__(self, niceness: int) -> None:
        self.most = 1
        self.lane = Lane(self)
        self._niceness = niceness
        self._workers: list[_Worker] = []
        self._warming_since: dict[WarmUp, float] = {}
        self._failures: Counter[WarmUp] = Counter()
        self._retry_at: dict[WarmUp, float] = {}
        self._is_closed = False

    async def run(self, job: Job[Any], asker: Asker, urgency: Urgency) -> Any:
        """A job whose process dies is given to another."""
        for _ in range(TRIES):
            async with self.lane.turn(asker, urgency, job.warm_up or os.getpid) as worker:
                try:
                    return await self._run_on(worker, job)
                except BrokenExecutor:
                    self._dismiss(worker)
        raise Unavailable("busy")

    def cold_for(self, warm_up: WarmUp) -> float | None:
        """How long a first process has been getting ready. None once one is."""
        if any(warm_up in worker.ready for worker in self._workers):
            return None
        return time.monotonic() - self._warming_since.get(warm_up, time.monotonic())

    def take(self, need: WarmUp) -> _Worker | None:
        if self._is_closed or time.monotonic() < self._retry_at.get(need, 0):
            raise Unavailable("busy")
        # The least prepared first, which leaves the others for the jobs that need them.
        idle = sorted((each for each in self._workers if not each.is_taken), key=lambda each: len(each.ready))
        if worker := next((each for each in idle if need in each.ready), None):
            return self._occupy(worker)
        if need not in self._warming_since:
            if len(self._workers) < self.most:
                self._workers.append(_Worker(self._niceness))
                self._warm(self._workers[-1], need)
            elif idle:
                self._warm(idle[0], need)
        return None

    def give_back(self, place: _Worker) -> None:
        place.is_taken = False
        if place in self._workers:
            place.leaving = asyncio.get_running_loop().call_later(IDLE_S, self._dismiss, place)

    def close(self) -> None:
        """Kills them: a cold compile would otherwise hold the shutdown up."""
        self._is_closed = True
        while self._workers:
            self._workers.pop().pool.shutdown()

    async def _run_on(self, worker: _Worker, job: Job[Any]) -> Any:
        running = asyncio.wrap_future(worker.pool.submit(job.work, *job.arguments))
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            if job.price_s >= LONG_S:
                self._dismiss(worker)
            with suppress(Exception):
                await running
            raise

    def _occupy(self, worker: _Worker) -> _Worker:
        worker.is_taken = True
        if worker.leaving:
            worker.leaving.cancel()
        return worker

    def _warm(self, worker: _Worker, need: WarmUp) -> None:
        self._warming_since[need] = time.monotonic()
        warming = asyncio.wrap_future(self._occupy(worker).pool.submit(need))
        warming.add_done_callback(partial(self._warmed, worker, need))

    def _warmed(self, worker: _Worker, need: WarmUp, warming: asyncio.Future[object]) -> None:
        del self._warming_since[need]
        if (error := warming.exception()) is None:
            worker.ready.add(need)
            del self._failures[need]
        elif not self._is_closed:
            log.warning("A worker process could not start: %r", error)
            self._dismiss(worker)
            self._failures[need] += 1
            self._retry_at[need] = time.monotonic() + RETRY_S * (self._failures[need] > 1)
        self.give_back(worker)
        self.lane.call_next()

    def _dismiss(self, worker: _Worker) -> None:
        if worker in self._workers:
            self._workers.remove(worker)
            worker.pool.shutdown(wait=False)
