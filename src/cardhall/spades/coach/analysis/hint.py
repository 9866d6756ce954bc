"""A hint: the search's choice, every other choice's value, and the reason."""

from cardhall.spades.coach.analysis.ranking import Ranking, rank
from cardhall.spades.coach.analysis.reasons import FIGURES, followed_by
from cardhall.spades.coach.analysis.reasons.bids import AGAINST_THE_COUNT, describe_bid, describe_blind_bid
from cardhall.spades.coach.analysis.reasons.plans import how_much_it_matters, plan
from cardhall.spades.coach.analysis.wire import Hint, Reason
from cardhall.spades.rules import Ask, View

RIVALS = 2
"""Only so many of the worse cards were tempting enough to be worth a reason."""

CLOSE = Reason(code="close", values={})


def hint(view: View, seed: int = 0) -> Hint:
    return hint_from(rank(view, seed))


def hint_from(ranking: Ranking) -> Hint:
    assert ranking.view.ask is not None
    return Hint(
        ask=ranking.view.ask,
        best=ranking.options[0]["move"],
        ready=True,
        why=_why(ranking),
        options=ranking.options,
        by_points=ranking.by_points,
        count=ranking.count(),
    )


def _why(ranking: Ranking) -> Reason:
    view, known, after = ranking.view, ranking.known, ranking.outcomes[ranking.best]
    against = [option["reason"] for option in ranking.options if option["reason"]]
    if view.ask is Ask.BID:
        # The count alone would not explain a bid that is not the count.
        if surprise := next((reason for reason in against if reason["code"] in AGAINST_THE_COUNT), None):
            return Reason(code=surprise["code"], values=surprise["values"])
        runner_up = against[0] if against and against[0]["code"].startswith("bid_to_") else None
        return followed_by(describe_bid(known, ranking.best, after), runner_up)
    if view.ask is Ask.BLIND:
        return describe_blind_bid(view, ranking.best, after) if ranking.best else next(iter(against), CLOSE)
    if causes := [reason for reason in against[:RIVALS] if reason["code"] not in FIGURES]:
        return max(causes, key=lambda reason: "also" in reason)
    if view.ask is Ask.PASS:
        return next(iter(against), CLOSE)
    return followed_by(how_much_it_matters(known, ranking.options), plan(known, after))
