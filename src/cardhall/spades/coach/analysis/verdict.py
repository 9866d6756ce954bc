"""What one decision cost, judged only on what its seat could know."""

from cardhall.spades.coach.analysis.candidates import beside
from cardhall.spades.coach.analysis.decisions import Decision
from cardhall.spades.coach.analysis.grading import cost
from cardhall.spades.coach.analysis.ranking import Ranking, search
from cardhall.spades.coach.analysis.reasons.comparison import beyond_noise, paired
from cardhall.spades.coach.analysis.wire import Verdict
from cardhall.spades.engine.search import Budget
from cardhall.spades.rules import Ask, move_json

FIRST_PASS = Budget(least=36, most=144)
SECOND_PASS = Budget(least=240, most=240)
"""Deals for finding the best choice, and then for measuring the move made against it."""

MISTAKE_Z, MISTAKE_LOSS, MISTAKE_POINTS = 2.5, 0.005, 5.0
"""A mistake costs this many standard errors, and this much of a win or, in a decided game, these points."""


def judge(decision: Decision, seed: int = 0) -> Verdict:
    return verdict_from(rank_beside(decision, seed), decision)


def rank_beside(decision: Decision, seed: int = 0) -> Ranking:
    view, played = decision.view, decision.move
    first = search(view, beside(view, played), FIRST_PASS, 2 * seed, keep=[played])
    ranking = Ranking(view, first)
    if ranking.best == played:
        return ranking
    # The best of several noisy figures flatters itself, so the cost is measured afresh on other deals.
    finalists, entrants = [played], [ranking.best]
    while entrants:
        finalists += entrants
        ranking = Ranking(view, first, search(view, finalists, SECOND_PASS, 2 * seed + 1, keep=finalists))
        entrants = ranking.overlooked()
    return ranking


def verdict_from(ranking: Ranking, decision: Decision) -> Verdict:
    view = decision.view
    assert view.ask is not None
    move, options, pair = (
        move_json(view.ask, decision.move),
        ranking.options(),
        ranking.compare(decision.move),
    )
    best, played = options[0], next(option for option in options if option["move"] == move)
    win, points = paired(pair.better.win, pair.worse.win), paired(pair.better.points, pair.worse.points)
    costs_chances = beyond_noise(win, MISTAKE_Z) and win.mean >= MISTAKE_LOSS
    costs_points = ranking.by_points and beyond_noise(points, MISTAKE_Z) and points.mean >= MISTAKE_POINTS
    mistake = costs_chances or costs_points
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
        mistake=mistake,
        reason=played["reason"] if mistake else None,
        options=options,
        by_points=ranking.by_points,
        cost=cost(best, played, ranking.by_points),
        count=ranking.count(),
    )
