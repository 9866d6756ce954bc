"""Processes for slow work, so that a server neither imports numba nor waits for it.

The pools are loky's, which can kill a busy process. It and psutil are imported on
first use, so that a server that needs no worker starts without them.
"""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from cardhall.i18n import Refusal

T = TypeVar("T")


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

    def __init__(self, processes: int | None = None, niceness: int = 0) -> None:
        from loky import ProcessPoolExecutor

        set_up = partial(_serve_parent, os.getpid(), niceness)
        self._executor = ProcessPoolExecutor(processes, initializer=set_up)

    def submit(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        job: Future[T] = Future()
        job.set_running_or_notify_cancel()
        try:
            self._executor.submit(work, *arguments, **named).add_done_callback(partial(_pass_on, job))
        except BrokenExecutor as error:
            job.set_exception(error)
        return job

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._executor.shutdown(wait, kill_workers=True)


def _pass_on(job: Future[T], done: Future[T]) -> None:
    from loky.process_executor import ShutdownExecutorError

    if (error := done.exception()) is None:
        job.set_result(done.result())
    else:
        job.set_exception(BrokenExecutor() if isinstance(error, ShutdownExecutorError) else error)


def machine() -> tuple[int, int]:
    """The cores and the bytes of memory that this process may use, in a container too."""
    import psutil
    from loky import cpu_count

    memory = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_text(encoding="ascii")))
    return cpu_count(), memory


def require_extra(module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise Refusal("extra_missing", module=module, extra=extra)


def dask_client(scheduler: str) -> Any:
    require_extra("distributed", "cluster")
    from distributed import Client

    try:
        return Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Refusal("scheduler_unreachable", address=scheduler, cause=error) from error


@contextmanager
def cluster(scheduler: str) -> Iterator[Executor]:
    with dask_client(scheduler) as client:
        yield client.get_executor(pure=False)
