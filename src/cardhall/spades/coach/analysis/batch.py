"""Judges many decisions on all of this machine's cores."""

from collections.abc import Callable, Sequence
from functools import partial

from cardhall.spades.bots.searcher import warm_up
from cardhall.spades.coach.analysis.decisions import Decision
from cardhall.spades.coach.analysis.wire import Verdict
from cardhall.workers import Pool


def _judge(decision: Decision, seed: int) -> Verdict:
    from cardhall.spades.coach.analysis.verdict import judge

    return judge(decision, seed)


def judge_all(
    decisions: Sequence[Decision], seed: int, progress: Callable[[float, float], None]
) -> list[Verdict]:
    verdicts = []
    with Pool() as pool:
        # One worker compiles and the others read its cache.
        pool.submit(warm_up).result()
        for verdict in pool.map(partial(_judge, seed=seed), decisions):
            verdicts.append(verdict)
            progress(len(verdicts), len(decisions))
    return verdicts
