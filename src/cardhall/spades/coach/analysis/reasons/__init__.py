"""Why one choice is worse than another, said only where the position and the playouts both bear it out.

A reason is a code with values. Its texts are `reason.CODE`, against the worse choice, and `why.CODE`, for the
better one. For a card, the coach first finds the stake: the nil, contract or bags on which it does worse.
Then it looks for a technique that serves that aim. That is the reason, and the stake follows it as `also`.
Each must account for most of the loss. Where nothing does, only the figures are given.
"""

from collections.abc import Iterator

from cardhall.spades.coach.analysis.reasons.bids import for_bid, for_blind_choice
from cardhall.spades.coach.analysis.reasons.comparison import Comparison
from cardhall.spades.coach.analysis.reasons.losing import against_bags, for_own_nil
from cardhall.spades.coach.analysis.reasons.nils import for_break, for_cover
from cardhall.spades.coach.analysis.reasons.passes import for_pass
from cardhall.spades.coach.analysis.reasons.stakes import Aim, Stake, stakes
from cardhall.spades.coach.analysis.reasons.winning import for_tricks
from cardhall.spades.coach.analysis.wire import Reason, Sentence
from cardhall.spades.rules import Ask

FIGURES = frozenset({"chances", "points"})
"""These say what a choice costs, and name no cause."""

EFFECTS = frozenset({"by_card", "nil_suit", "own_nil_suit", "pass_swap"})
"""These say where the difference falls, and name no technique."""

ABOUT_THE_SCORE = frozenset({"bid_to_win", "bid_to_survive"})

SELF_CONTAINED = frozenset({"bid_high", "bid_risky", "nil_top_trumps"})
"""Reasons against a bid that need no figures after them."""


def reason_against(pair: Comparison, figures: Reason) -> Reason:
    """`figures` says what the choice costs, which is all that can be said where nothing explains it."""
    ask = pair.known.view.ask
    if ask in (Ask.BID, Ask.BLIND):
        reasons = for_bid(pair) if ask is Ask.BID else for_blind_choice(pair)
        found = next(reasons, None)
        if found is None:
            return figures
        if found["code"] in ABOUT_THE_SCORE:
            return followed_by(found, next(reasons, None))
        return followed_by(found, None if found["code"] in SELF_CONTAINED else figures)

    at_stake = stakes(pair)
    if ask is Ask.PASS:
        stake = next(iter(at_stake), None)
        return followed_by(next(for_pass(pair, stake)), stake.reason if stake else figures)
    for stake in at_stake:
        if found := next(_techniques(pair, stake), None):
            return followed_by(found, stake.reason)
    return at_stake[0].reason if at_stake else figures


def _techniques(pair: Comparison, stake: Stake) -> Iterator[Reason]:
    match stake.aim, stake.seat:
        case Aim.COVER_NIL, int(nil):
            return for_cover(pair, nil)
        case Aim.BREAK_NIL, int(nil):
            return for_break(pair, nil)
        case Aim.PLAY_NIL, _:
            return for_own_nil(pair)
        case Aim.LOSE_TRICKS, _:
            return against_bags(pair)
    return for_tricks(pair)


def followed_by(first: Reason, second: Sentence | None) -> Reason:
    return {**first, "also": Sentence(code=second["code"], values=second["values"])} if second else first
