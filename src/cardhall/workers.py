"""Processes for slow work, so that a server neither imports numba nor waits for it.

The pools are loky's, which can end an idle process and kill a busy one. It and psutil are imported on
first use, so that a server that needs no worker starts without them.
"""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

RETRY_S = 300


def _serve_parent(parent: int, niceness: int) -> None:
    """Makes a process yield to its parent, leave signals to it, and end with it even if it is killed."""

    import psutil

    def end_with_parent() -> None:
        try:
            psutil.Process(parent).wait()
        finally:
            os._exit(0)

    # Importing and compiling make many objects and little garbage.
    gc.set_threshold(100_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A handler, since a program that this process starts would inherit `SIG_IGN`.
    for ignored in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ignored, lambda *_: None)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=end_with_parent, daemon=True).start()


class Pool(Executor):
    """Processes, by default one for each core. Shutting down kills them, even at work.

    A job cannot be cancelled, since loky then fails to kill. One whose process dies or is killed fails with
    `BrokenExecutor`.
    """

    def __init__(self, processes: int | None = None, niceness: int = 0, idle_s: float | None = None) -> None:
        from loky import ProcessPoolExecutor

        set_up = partial(_serve_parent, os.getpid(), niceness)
        self._executor = ProcessPoolExecutor(processes, timeout=idle_s, initializer=set_up)

    def submit(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        job: Future[T] = Future()
        job.set_running_or_notify_cancel()
        self._executor.submit(work, *arguments, **named).add_done_callback(partial(_pass_on, job))
        return job

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._executor.shutdown(wait, kill_workers=True)


def _pass_on(job: Future[T], done: Future[T]) -> None:
    from loky.process_executor import ShutdownExecutorError

    if (error := done.exception()) is None:
        job.set_result(done.result())
    else:
        job.set_exception(BrokenExecutor() if isinstance(error, ShutdownExecutorError) else error)


def _warm(warm_up: Callable[[], object]) -> int:
    warm_up()
    return os.getpid()


class Worker:
    """One process, which starts on first use, again if it has died, and leaves when idle. Thread-safe."""

    def __init__(self, niceness: int, idle_s: float, warm_up: Callable[[], object] = os.getpid) -> None:
        self._niceness, self._idle_s, self._warm_up = niceness, idle_s, warm_up
        self._lock = threading.RLock()
        self._pool: Pool | None = None
        self._warming: Future[int] | None = None
        self._retry_at = 0.0
        self._jobs: list[Future[Any]] = []

    @property
    def warm(self) -> bool:
        """Whether the process is running and has finished `warm_up`."""
        import psutil

        warming = self._warming
        return bool(
            warming and warming.done() and not warming.exception() and psutil.pid_exists(warming.result())
        )

    @property
    def waiting(self) -> int:
        """Jobs that are running or queued."""
        return len(self._unfinished())

    def start(self) -> None:
        """A warm-up that failed twice running is likely to fail again, so it is not tried for a while."""
        with self._lock:
            warming = self._warming
            failed = warming is not None and warming.done() and warming.exception() is not None
            if failed and time.monotonic() < self._retry_at:
                raise BrokenExecutor
            if warming is None or (warming.done() and not self.warm):
                self._warming = self._send(_warm, self._warm_up)
                self._retry_at = time.monotonic() + RETRY_S if failed else 0.0

    def submit(self, work: Callable[..., T], *arguments: Any) -> Future[T]:
        with self._lock:
            self.start()
            job = self._send(work, *arguments)
            self._jobs = [*self._unfinished(), job]
            return job

    def stop(self) -> None:
        """Kills the process: a cold compile would otherwise hold the shutdown up."""
        with self._lock:
            pool, self._pool, self._warming = self._pool, None, None
        if pool:
            pool.shutdown()

    def _send(self, work: Callable[..., T], *arguments: Any) -> Future[T]:
        if self._pool:
            with suppress(BrokenExecutor):
                return self._pool.submit(work, *arguments)
        self._pool = Pool(1, self._niceness, self._idle_s)
        return self._pool.submit(work, *arguments)

    def _unfinished(self) -> list[Future[Any]]:
        return [job for job in self._jobs if not job.done()]
