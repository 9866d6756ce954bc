"""What one decision cost, judged only on what its seat could know."""

from cardhall.spades.coach.analysis.answers import option_for
from cardhall.spades.coach.analysis.decisions import Decision
from cardhall.spades.coach.analysis.grading import cost
from cardhall.spades.coach.analysis.ranking import Ranking, rank
from cardhall.spades.coach.analysis.wire import Verdict
from cardhall.spades.rules import Ask, move_json


def judge(decision: Decision, seed: int = 0) -> Verdict:
    return verdict_from(rank(decision.view, seed, decision.move), decision)


def verdict_from(ranking: Ranking, decision: Decision) -> Verdict:
    view = decision.view
    assert view.ask is not None
    move = move_json(view.ask, decision.move)
    played = option_for(ranking.options, move)
    assert played is not None
    best, *_ = options = [played if move in option["equals"] else option for option in ranking.options]
    return Verdict(
        hand=decision.hand,
        trick=len(view.tricks) if view.ask is Ask.PLAY else 0,
        step=decision.step,
        seat=view.seat,
        ask=view.ask,
        move=move,
        best=best["move"],
        win=best["win"],
        win_loss=round(max(best["win"] - played["win"], 0.0), 3),
        error=played["error"],
        loss=round(best["points"] - played["points"], 1),
        mistake=played["worse"],
        reason=played["reason"],
        options=options,
        by_points=ranking.by_points,
        cost=cost(best, played, ranking.by_points),
        count=ranking.count(),
    )
