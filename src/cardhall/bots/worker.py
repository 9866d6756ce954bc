"""Runs `master` in a process of its own, so that a server neither imports numba nor waits for it."""

import logging
import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from random import Random

from cardhall.bots import choose
from cardhall.spades import Game, Move, View

PATIENCE = 1.5
"""Seconds that a table waits for the search before `strong` moves."""

MOST_WAITING = 6
MOST_FAILURES = 3

log = logging.getLogger(__name__)


def serve_parent(niceness: int = 0) -> None:
    """Makes a worker yield to its parent, leave Ctrl-C to it, and end with it even if it is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=end_with_parent, daemon=True).start()


def new_pool(workers: int, niceness: int = 0) -> ProcessPoolExecutor:
    # A forked child would inherit the parent's threads' locks and its sockets.
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), serve_parent, (niceness,))


def stop_pool(pool: ProcessPoolExecutor) -> None:
    """Ends the workers at once: a cold compile would otherwise hold the shutdown up."""
    processes = list((pool._processes or {}).values())
    pool.shutdown(wait=False, cancel_futures=True)
    for process in processes:
        process.kill()


def warm_up() -> None:
    """Compiles the search, or loads it from the cache."""
    from cardhall.bots.network import shipped
    from cardhall.bots.search import Budget, run_trial

    game = Game().deal_shuffled(Random(0))
    run_trial(game.view((game.hand.dealer + 1) % 4), shipped(), {3: 0.0}, Budget(1, 1), 0)


def _think(view: View, seed: int, hurried: bool) -> Move:
    from cardhall.bots import master

    return master.choose(view, seed, master.HURRIED if hurried else master.BUDGET)


class Searcher:
    """`move` blocks, and may be called from many threads. The process starts on the first call."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._warming: Future[None] | None = None
        self._waiting: set[Future[Move]] = set()
        self._failures = 0

    def move(self, view: View, seed: int) -> Move:
        """`master`'s move, or `strong`'s while the worker is cold, swamped, late or broken."""
        pool = self._pool
        try:
            if len(view.legal) > 1 and (thought := self._submit(view, seed)):
                try:
                    return thought.result(PATIENCE)
                except TimeoutError:
                    thought.cancel()
        except Exception:
            log.exception("The search failed, so strong moves instead")
            self._discard(pool)
        return choose("strong", view, seed)

    def close(self) -> None:
        self._failures = MOST_FAILURES
        self._discard(self._pool)

    def _submit(self, view: View, seed: int) -> Future[Move] | None:
        with self._lock:
            if self._pool is None and self._failures < MOST_FAILURES:
                self._pool = new_pool(1, niceness=5)
                self._warming = self._pool.submit(warm_up)
            if self._pool is None or self._warming is None or not self._warming.done():
                return None
            self._warming.result()
            self._waiting = {thought for thought in self._waiting if not thought.done()}
            if len(self._waiting) >= MOST_WAITING:
                return None
            thought = self._pool.submit(_think, view, seed, bool(self._waiting))
            self._waiting.add(thought)
            return thought

    def _discard(self, pool: ProcessPoolExecutor | None) -> None:
        with self._lock:
            if pool is not None and pool is self._pool:
                self._pool, self._warming = None, None
                self._failures += 1
                stop_pool(pool)
