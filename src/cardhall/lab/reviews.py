"""Judges many decisions on all of this machine's cores."""

from collections.abc import Callable, Sequence
from functools import partial

from cardhall.bots.searcher import warm_up
from cardhall.coach.review import Decision, Verdict
from cardhall.lab.executors import local


def _judge(decision: Decision, seed: int) -> Verdict:
    from cardhall.coach.verdict import judge

    return judge(decision, seed)


def judge_all(
    decisions: Sequence[Decision], seed: int, progress: Callable[[float, float], None]
) -> list[Verdict]:
    verdicts = []
    with local() as pool:
        # One worker compiles and the others read its cache.
        pool.submit(warm_up).result()
        for verdict in pool.map(partial(_judge, seed=seed), decisions):
            verdicts.append(verdict)
            progress(len(verdicts), len(decisions))
    return verdicts
