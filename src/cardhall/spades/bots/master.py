"""`master`: the network proposes, and search overrules it where the playouts say so clearly enough."""

from itertools import islice

from cardhall.spades.bots.judgement import ENDING_STATES, convention_costs, sound_moves
from cardhall.spades.bots.strong import expected_points, preferences
from cardhall.spades.engine.network import Network, shipped
from cardhall.spades.engine.search import Budget, Trial, run_trial
from cardhall.spades.rules import Ask, Move, View

EARLY, MIDDLE, LATE = (Budget(least=72, most=most, horizon=4) for most in (144, 216, 432))
MIDDLE_TRICKS, LATE_TRICKS = 9, 7
"""Left to play. Later the others' cards are better known and playouts shorter, so search pays more."""

ENDING_BUDGET = 30 * ENDING_STATES

WIDTH = 4
MIN_LOG_PRIOR = -11.0
"""A move this far below the network's choice, in log-probability, is not searched."""

MARGIN = 0.3
"""Points that a move must gain besides its required z, so that equal moves are settled the usual way."""


def choose(view: View, seed: int, budget: Budget | None = None, network: Network | None = None) -> Move:
    network, costs = network or shipped(), convention_costs(view)
    width = WIDTH if view.ask is Ask.PASS else len(view.legal)
    logs = preferences(view, network, width, sound_moves(view, ENDING_BUDGET))
    required_z = required_z_for(view, {move: logs[move] for move in expected_points(view, logs, costs)})
    budget = budget or budget_for(view)
    if len(required_z) == 1 or budget is None:
        return next(iter(required_z))
    return decide(run_trial(view, network, required_z, budget, seed, costs=costs), required_z)


def budget_for(view: View) -> Budget | None:
    """None at the first two tricks, where search gains little unless a nil is at stake."""
    left = view.hand.bit_count() if view.ask is Ask.PLAY else view.deck.hand_size
    if left <= MIDDLE_TRICKS:
        return LATE if left <= LATE_TRICKS else MIDDLE
    return None if 0 < len(view.tricks) <= 2 and not view.live_nils() else EARLY


def required_z_for(view: View, logs: dict[Move, float]) -> dict[Move, float]:
    """The moves to search, `strong`'s first, each with the standard errors by which it must beat that."""
    usual = next(iter(logs.values()))
    # The network has met each kind of bid far more often than a search can play one out.
    caution = 1.0 if view.ask is Ask.PLAY else 1.6
    return {
        move: caution * (0.3 + 0.1 * max(usual - log, 0)) if place else 0.0
        for place, (move, log) in enumerate(islice(logs.items(), WIDTH))
        if log - usual >= MIN_LOG_PRIOR
    }


def decide(trial: Trial, required_z: dict[Move, float]) -> Move:
    usual, *others = required_z
    best = usual
    for move in others:
        gain = trial.gain(move, best)
        if gain.mean > (required_z[move] - required_z[best]) * gain.error + (MARGIN if best == usual else 0):
            best = move
    return best
