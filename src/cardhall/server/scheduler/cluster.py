"""A Dask cluster as one more place for jobs. Dask itself gives a lost worker's job to another."""

import asyncio
import logging
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from cardhall import workers
from cardhall.hall.slow import Asker, Job, Urgency
from cardhall.i18n import Refusal
from cardhall.server.scheduler.lane import Lane, Slots

CHECK_S = 2

log = logging.getLogger(__name__)


class Cluster:
    def __init__(self, address: str) -> None:
        self.threads = 0
        """None while it has no workers, or cannot be reached."""
        self._address, self._client = address, workers.dask_client(address)
        self._slots = Slots(1)
        self.lane = Lane(self._slots)

    async def watch(self) -> None:
        while True:
            self.threads = await asyncio.to_thread(self._count_threads)
            self._slots.count = max(1, self.threads)
            self.lane.call_next()
            await asyncio.sleep(CHECK_S)

    async def run(self, job: Job[Any], asker: Asker, urgency: Urgency) -> Any:
        """`BrokenExecutor` if the job must be done elsewhere."""
        async with self.lane.turn(asker, urgency):
            try:
                return await self._send(job)
            except (Refusal, BrokenExecutor):
                raise
            except Exception as error:
                log.warning("The cluster could not do a job, so it is done here: %r", error)
                raise BrokenExecutor from error

    def close(self) -> None:
        self._client.close()

    async def _send(self, job: Job[Any]) -> Any:
        # Wrapped, since Dask would search the arguments for tasks of its own.
        sent = self._client.get_executor(pure=False).submit(partial(job.work, *job.arguments))
        running = asyncio.wrap_future(sent)
        try:
            while self.threads and not running.done():
                await asyncio.wait([running], timeout=CHECK_S)
            if not running.done() or running.cancelled():
                raise BrokenExecutor
            return running.result()
        finally:
            running.cancel()

    def _count_threads(self) -> int:
        with suppress(Exception):
            if self._client.status == "closed":
                self._client = workers.dask_client(self._address)
            return int(sum(self._client.nthreads().values()))
        return 0
