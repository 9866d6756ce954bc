"""`master` in its own process."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache

from cardhall.spades import Rules
from cardhall.spades.bots import choose, master, searcher
from cardhall.spades.bots.searcher import Searcher
from tests.support.server import PATIENCE_S, wait_for
from tests.support.spades import random_game

COMPILING_S = 300
"""A worker may find nothing in the cache."""


@cache
def disputed_view():
    """A position in which the search overrules the network, so that a move shows who made it."""
    views = (
        step.view(step.turn)
        for seed in range(20)
        for step, _ in random_game(Rules(), seed).hand.steps()[::-1]
    )
    return next(view for view in views if choose("master", view) != choose("strong", view))


def test_strong_moves_until_the_worker_is_warm_and_again_if_it_dies():
    view = disputed_view()
    searched, instant = (choose("master", view), "master"), (choose("strong", view), "strong")
    with closing(Searcher()) as pool:
        assert pool.move(view, 0) == instant
        wait_for(lambda: pool.move(view, 0) == searched, COMPILING_S)

        worker = pool.worker.submit(os.getpid).result()
        os.kill(worker, signal.SIGKILL)
        assert pool.move(view, 0) == instant
        wait_for(lambda: pool.move(view, 0) == searched, COMPILING_S)
        assert pool.worker.submit(os.getpid).result() != worker


def test_as_many_moves_as_may_wait_are_all_searched_and_the_next_is_strongs(monkeypatch):
    monkeypatch.setattr(searcher, "PATIENCE_S", PATIENCE_S)
    view, seeds = disputed_view(), range(searcher.MOST_WAITING)
    with closing(Searcher()) as pool, ThreadPoolExecutor(len(seeds)) as crowd:
        worker = pool.worker.submit(os.getpid).result()
        wait_for(lambda: pool.worker.warm and not pool.worker.waiting)
        os.kill(worker, signal.SIGSTOP)
        try:
            moves = []
            for seed in seeds:
                moves.append(crowd.submit(pool.move, view, seed))
                wait_for(lambda: pool.worker.waiting == len(moves))
            assert pool.move(view, 0) == (choose("strong", view), "strong")
        finally:
            os.kill(worker, signal.SIGCONT)
        expected = [master.choose(view, seed, master.HURRIED if seed else master.BUDGET) for seed in seeds]
        assert [move.result() for move in moves] == [(move, "master") for move in expected]
