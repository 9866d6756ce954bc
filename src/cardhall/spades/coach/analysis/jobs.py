"""The coach's searches, as jobs for the scheduler. Only a worker process imports the compiled search."""

import os

from cardhall.hall.adapter import Json
from cardhall.hall.slow import Job
from cardhall.spades.bots.searcher import warm_up
from cardhall.spades.coach.analysis.answers import legal_move
from cardhall.spades.coach.analysis.decisions import Decision
from cardhall.spades.coach.analysis.quick_hint import quick_hint
from cardhall.spades.coach.analysis.wire import Shown, Verdict, Worth
from cardhall.spades.rules import Hand, Move, View

DECISION_PRICE_S = 0.1
DEAL_PRICE_S = 0.05
HINT_WAIT_S = 0.7
HINT_LINGER_S = 15
"""A search outlasts the wait, so that asking again soon brings its figures."""


def warming() -> Job[int]:
    """Gets a process ready, without waiting for it."""
    return Job(os.getpid, (), 0, warm_up, instead=int, patience_s=0, linger_s=HINT_LINGER_S)


def hint(view: View) -> Job[Json]:
    """While the search is not done, the answer is `strong`'s choice with no figures."""
    return Job(
        _hint,
        (view,),
        DECISION_PRICE_S,
        warm_up,
        instead=lambda: dict(quick_hint(view)),
        patience_s=HINT_WAIT_S,
        linger_s=HINT_LINGER_S,
    )


def example(view: View, move: object, best: object) -> Job[Shown]:
    """The two moves are as a player sent them."""
    return Job(_example, (view, legal_move(view, move), legal_move(view, best)), DECISION_PRICE_S, warm_up)


def verdict(decision: Decision) -> Job[Verdict]:
    return Job(judge, ((decision,),), DECISION_PRICE_S, warm_up, then=lambda verdicts: verdicts[0])


def review(decisions: tuple[Decision, ...]) -> Job[list[Verdict]]:
    return Job(judge, (decisions,), DECISION_PRICE_S * len(decisions), warm_up, portable=True)


def luck(hands: tuple[Hand, ...], side: int) -> Job[list[Worth]]:
    return Job(luck_of_deals, (hands, side), DEAL_PRICE_S * len(hands), warm_up, portable=True)


def judge(decisions: tuple[Decision, ...], seed: int = 0) -> list[Verdict]:
    from cardhall.spades.coach.analysis import verdict

    return [verdict.judge(decision, seed) for decision in decisions]


def _hint(view: View) -> Json:
    from cardhall.spades.coach.analysis import hint

    return dict(hint.hint(view))


def _example(view: View, move: Move, best: Move) -> Shown:
    from cardhall.spades.coach.analysis import example

    return {"example": example.example(view, move, best)}


def luck_of_deals(hands: tuple[Hand, ...], side: int) -> list[Worth]:
    from cardhall.spades.coach.analysis import luck

    return luck.luck_of_deals(hands, side)
