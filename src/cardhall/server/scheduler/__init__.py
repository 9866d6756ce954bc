"""The one scheduler of a node's slow work. docs/architecture.md#slow-work gives its rules."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from cardhall import workers
from cardhall.hall.errors import Unavailable
from cardhall.hall.slow import ASKER, MOST_PRICE_S, Job, Urgency
from cardhall.i18n import Refusal
from cardhall.server.scheduler.cluster import Cluster
from cardhall.server.scheduler.processes import LONG_S, Processes
from cardhall.server.scheduler.threads import Threads

T = TypeVar("T")

URGENT_NICENESS, OTHER_NICENESS = 2, 10
"""A running job cannot be set aside, so the system does that: the rest get what the urgent ones leave."""
PROCESS_BYTES = 350 * 2**20
COLD_S = 10
"""A warm-up that takes longer is compiling, and a job with a lesser answer does not wait for that."""

log = logging.getLogger(__name__)


def processes_for(cores: int, memory_bytes: int, nodes: int) -> int:
    """Of each priority. Together they take at most half the memory, and two let one long job be passed."""
    return max(1, min(max(2, cores // nodes), memory_bytes // (4 * PROCESS_BYTES * nodes)))


@dataclass
class _Run:
    task: asyncio.Task[Any]
    askers: int = 0
    ending: asyncio.TimerHandle | None = None


class Scheduler:
    def __init__(self, nodes: int = 1, cluster: str | None = None) -> None:
        """`nodes` share this machine. `cluster` is the address of a Dask scheduler."""
        self.cluster = Cluster(cluster) if cluster else None
        self._threads = Threads()
        self._urgent, self._other = Processes(URGENT_NICENESS), Processes(OTHER_NICENESS)
        self._nodes, self._is_sized = nodes, False
        self._runs: dict[Hashable, _Run] = {}

    async def think(
        self, work: Callable[..., T | Job[T]], /, *arguments: Any, urgency: Urgency = Urgency.REST
    ) -> T:
        """Runs `work` on a thread, and then any job that it returns."""
        answer = await self._threads.run(partial(work, *arguments), urgency)
        return await self.run(answer, urgency) if isinstance(answer, Job) else answer

    async def run(self, job: Job[T], urgency: Urgency = Urgency.REST) -> T:
        if job.price_s > MOST_PRICE_S:
            raise Refusal("too_costly", seconds=round(job.price_s), most=MOST_PRICE_S)
        try:
            result = await self._result(job, urgency)
        except Exception as error:
            if job.instead is None:
                raise
            if not isinstance(error, Refusal):
                log.exception("A job failed, so it got a lesser answer")
            return await self._threads.run(job.instead, urgency)
        return await self._threads.run(partial(job.then, result), urgency) if job.then else cast(T, result)

    def ahead_of(self, asker: str) -> int:
        """How many people are served before this one's next job."""
        places = self._urgent, self._other, self.cluster
        return max(each.lane.ahead_of(asker) for each in places if each)

    def close(self) -> None:
        for run in self._runs.values():
            run.task.cancel()
        for each in (self._threads, self._urgent, self._other, self.cluster):
            if each:
                each.close()

    async def _result(self, job: Job[Any], urgency: Urgency) -> Any:
        key = (job.work, job.arguments) if job.linger_s else object()
        run, gone = self._join(key, job, urgency), ASKER.get().gone
        hung_up = [asyncio.ensure_future(gone())] if gone else []
        try:
            await asyncio.wait(
                [run.task, *hung_up], timeout=self._patience(job, urgency), return_when="FIRST_COMPLETED"
            )
            if not run.task.done() or run.task.cancelled():
                raise Unavailable("busy")
            return run.task.result()
        finally:
            for waiting in hung_up:
                waiting.cancel()
            self._leave(key, run, job.linger_s)

    def _join(self, key: Hashable, job: Job[Any], urgency: Urgency) -> _Run:
        run = self._runs.get(key)
        if run is None or (run.task.done() and (run.task.cancelled() or run.task.exception())):
            run = self._runs[key] = _Run(asyncio.create_task(self._carry_out(job, urgency)))
        if run.ending:
            run.ending.cancel()
        run.askers += 1
        return run

    def _leave(self, key: Hashable, run: _Run, linger_s: float) -> None:
        def end() -> None:
            if self._runs.get(key) is run:
                del self._runs[key]
            if not run.task.cancel() and not run.task.cancelled():
                # Read, or asyncio would log it.
                run.task.exception()

        run.askers -= 1
        if not run.askers:
            run.ending = asyncio.get_running_loop().call_later(linger_s, end)

    async def _carry_out(self, job: Job[Any], urgency: Urgency) -> Any:
        if job.portable and self.cluster and self.cluster.threads:
            with suppress(BrokenExecutor):
                return await self.cluster.run(job, ASKER.get(), urgency)
        if not self._is_sized:
            most = processes_for(*await asyncio.to_thread(workers.machine), self._nodes)
            self._urgent.most, self._other.most, self._is_sized = most, most, True
        return await self._processes(job, urgency).run(job, ASKER.get(), urgency)

    def _processes(self, job: Job[Any], urgency: Urgency) -> Processes:
        return self._urgent if urgency is not Urgency.REST and job.price_s < LONG_S else self._other

    def _patience(self, job: Job[Any], urgency: Urgency) -> float | None:
        cold_s = self._processes(job, urgency).cold_for(job.warm_up) if job.warm_up else None
        if job.patience_s is None or cold_s is None:
            return job.patience_s
        return min(job.patience_s, max(0.0, COLD_S - cold_s))
