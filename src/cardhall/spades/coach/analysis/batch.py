"""Judges many decisions on all of this machine's cores."""

from collections.abc import Callable
from functools import partial

from cardhall.spades.bots.searcher import warm_up
from cardhall.spades.coach.analysis import jobs
from cardhall.spades.coach.analysis.decisions import decisions_of
from cardhall.spades.coach.analysis.replay import finished
from cardhall.spades.coach.analysis.wire import Verdict, Worth
from cardhall.spades.rules import Game
from cardhall.workers import Pool


def judge_all(
    game: Game, seat: int | None, side: int, seed: int, progress: Callable[[float, float], None]
) -> tuple[list[Verdict], list[Worth]]:
    """One seat's decisions or everyone's, and what each deal was worth to the side."""
    decisions, verdicts = decisions_of(game, seat), []
    with Pool() as pool:
        # One worker compiles and the others read its cache. Meanwhile the next one makes its imports.
        compiling = pool.submit(warm_up)
        pool.submit(jobs.judge, ())
        compiling.result()
        deals = pool.submit(jobs.luck_of_deals, finished(game).hands, side)
        for [verdict] in pool.map(partial(jobs.judge, seed=seed), zip(decisions)):
            verdicts.append(verdict)
            progress(len(verdicts), len(decisions))
        return verdicts, deals.result()
