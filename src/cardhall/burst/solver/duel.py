"""Play to beat one rival, who is taken to play for the best expected score.

The round in hand is solved exactly, on the flips that both share. What follows it is judged by the lead in
expected final score, which counts for more as fewer rounds are left. The last round needs no judging.
Neither player is taken to peek.

An ending is an outcome, or past those, a stop bought with a token. A column is a pair of players.
"""

from typing import NamedTuple

import numpy as np

from cardhall.burst.solver.challenge import BUST, EQUAL, STILL_IN, Prizes
from cardhall.burst.solver.plan import NO_BAR, RoundPlan
from cardhall.burst.solver.positions import Bools, Floats, Ints
from cardhall.burst.solver.values import Solution

TIE_BREAK = 0.5
"""A bust fewer is worth this share of a round's score, since shared flips so often leave scores level."""
SCORE_WEIGHT = 1e-7
"""Where the chance of winning is the same either way, a higher score is better."""


class Duel(NamedTuple):
    """My positions all have one limit, and so have the rival's."""

    mine: Ints
    theirs: Ints
    edge: Ints
    """How many more busts the rival had before this round."""
    they_go: Bools
    """By flip set within their limit and column."""
    bar: int = BUST
    """What the rest of the table leaves either to pass for the top bonus."""


def ending_of(plan: RoundPlan, outcome: Ints, insured: Bools) -> Ints:
    return outcome + insured * len(plan.outcomes())


def ending_count(plan: RoundPlan) -> int:
    return len(plan.outcomes()) * (2 if plan.positions.rules.most_claims else 1)


def duel_goes(solution: Solution, plan: RoundPlan, duel: Duel) -> Bools:
    """By flip set within my limit, the rival's ending (or `STILL_IN`) and column, whether to go on."""
    flip_sets, totals, columns = plan.flip_sets, plan.outcomes(), np.arange(len(duel.mine))
    my_limit, their_limit = (int(solution.positions.limit[held[0]]) for held in (duel.mine, duel.theirs))
    wins = _win_chances(solution, plan, duel)
    my_overshoot, their_overshoot = (
        np.where(claims := plan.claims(totals, held), ending_of(plan, totals, claims), BUST)
        for held in (duel.mine, duel.theirs)
    )

    # With one of the two out, the other has a challenge of their own for each ending of the first.
    alone = flip_sets.sweep(_prizes(wins, my_overshoot), my_limit)
    their_prizes = _prizes(wins.swapaxes(0, 1), their_overshoot)
    only_me, only_them = alone.worth, flip_sets.sweep(their_prizes, their_limit, duel.they_go[:, None]).worth
    goes = np.pad(flip_sets.goes(alone, my_limit), ((0, 0), (0, 1), (0, 0)))

    survivor = only_me if my_limit > their_limit else only_them
    both_in, together = flip_sets.reach(min(my_limit, their_limit)), np.zeros((len(survivor), len(columns)))
    for mine, theirs in reversed(
        list(zip(flip_sets.layers(my_limit), flip_sets.layers(their_limit), strict=False))[1:]
    ):
        layer, rows = mine if my_limit > their_limit else theirs, mine.rows
        my_ending, their_ending = my_overshoot[mine.total], their_overshoot[theirs.total]
        together[both_in:] = survivor[
            both_in:, their_ending if my_limit > their_limit else my_ending, columns
        ]
        both_go = layer.after_flip(together, wins[my_ending, their_ending, columns])
        if_i_stay = np.where(duel.they_go[rows], both_go, only_me[rows, theirs.total])
        if_i_stop = only_them[rows, mine.total]
        goes[rows, STILL_IN] = if_i_stay > if_i_stop + EQUAL
        together[rows] = np.where(goes[rows, STILL_IN], if_i_stay, if_i_stop)
    return goes


def _prizes(wins: Floats, overshoot: Ints) -> Prizes:
    return Prizes(wins, np.take_along_axis(wins, overshoot[:, None], axis=0))


def _win_chances(solution: Solution, plan: RoundPlan, duel: Duel) -> Floats:
    """By my ending, their ending and column."""
    outcomes = np.resize(plan.outcomes(), ending_count(plan))

    def scores(held: Ints) -> Floats:
        """By this player's ending, the other's and column."""
        ways = (held, solution.positions.claimed[held])[: len(outcomes) // len(plan.outcomes())]
        plain, top = (
            np.concatenate([plan.value(plan.outcomes(), way, bar) for way in ways])[:, None]
            for bar in (NO_BAR, duel.bar)
        )
        return np.where((outcomes[:, None] > outcomes)[..., None], top, plain)

    my_score, bust = scores(duel.mine), (outcomes == BUST).astype(int)[:, None]
    lead, edges = my_score - scores(duel.theirs).swapaxes(0, 1), duel.edge + bust - bust[:, None]
    if rounds_left := solution.rules.rounds - plan.number:
        swings = lead / max(solution.stake, EQUAL) + TIE_BREAK * np.clip(edges, -2, 2)
        favour = np.tanh(swings / np.sqrt(rounds_left))
    else:
        favour = np.sign(np.where(lead == 0, edges, lead))
    chances: Floats = (1 + favour) / 2
    return chances + SCORE_WEIGHT * my_score
