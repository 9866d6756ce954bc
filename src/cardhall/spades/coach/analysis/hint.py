"""A hint: the search's choice, every other choice's value, and the reason."""

from cardhall.spades.coach.analysis.candidates import every_move
from cardhall.spades.coach.analysis.ranking import Ranking, search
from cardhall.spades.coach.analysis.reasons import EFFECTS, followed_by
from cardhall.spades.coach.analysis.reasons.bids import describe_bid, describe_blind_bid
from cardhall.spades.coach.analysis.reasons.plans import in_common, plan
from cardhall.spades.coach.analysis.wire import Hint, Option, Reason
from cardhall.spades.engine.search import Budget
from cardhall.spades.rules import Ask, View

BUDGET = Budget(least=72, most=288)


def hint(view: View, seed: int = 0) -> Hint:
    return hint_from(rank_every_move(view, seed))


def rank_every_move(view: View, seed: int = 0) -> Ranking:
    return Ranking(view, search(view, every_move(view), BUDGET, seed))


def hint_from(ranking: Ranking) -> Hint:
    assert ranking.view.ask is not None
    options = ranking.options()
    return Hint(
        ask=ranking.view.ask,
        best=options[0]["move"],
        ready=True,
        why=_why(ranking, options),
        options=options,
        by_points=ranking.by_points,
        count=ranking.count(),
    )


def _why(ranking: Ranking, options: list[Option]) -> Reason:
    view, known, after = ranking.view, ranking.known, ranking.outcomes[ranking.best]
    against = [option["reason"] for option in options if option["reason"]]
    if view.ask is Ask.BID:
        # The count alone would not explain a bid that the score has moved away from it.
        runner_up = against[0] if against and against[0]["code"].startswith("bid_to_") else None
        return followed_by(describe_bid(known, ranking.best, after), runner_up)
    if view.ask is Ask.BLIND and ranking.best:
        return describe_blind_bid(view, ranking.best, after)
    if against:
        # The most tempting of the worse choices that has something to teach.
        return max(against, key=lambda reason: ("also" in reason, reason["code"] not in EFFECTS))
    if view.ask is Ask.PLAY:
        tried = {ranking.best: after} | ranking.outcomes
        return followed_by(in_common(known, tried), plan(known, after))
    return Reason(code="close", values={})
