"""Each side's chance of winning a game from a standing, and what a hand's result is therefore worth.

A side's score, less the bag penalties to come, is weighed against the luck in the hands still to play, and
any side may first be set too often. The shape is fixed so that it stays smooth under any options. Training
fits its constants to self-play, a row of them for each family of games that go at much the same pace.
"""

from math import exp, log, sqrt

import numpy as np

from cardhall.spades.engine import Array, State, jittable, layout
from cardhall.spades.engine.scoring import PLAY_ON, limits_sets, sets_left, settle
from cardhall.spades.engine.state import new_state
from cardhall.spades.rules import Rules, Standing

PACE, LAST_HAND, LUCK, NIL_LUCK, BLIND_LUCK, GROWTH, BAG_RATE, BAG_SPREAD, BAG_WEIGHT, FALL = range(10)
SET_RATE, LAST_SET_RATE, CHASING = range(10, 13)
"""A side's sets a hand, the same when the next would put it out, and how many more come of being behind."""

WITHOUT_NIL, FOUR_ALONE, THREE_ALONE, SETS_LIMITED = range(4, 8)
"""The families after the first four, which are the kinds of bidding between partners."""

FIRST_GUESS = ((58.0, 1.2, 29.0, 0.13, 0.18, 0.58, 0.76, 0.87, 1.1, 7.5, 0.1, 0.06, 1.0),) * (
    SETS_LIMITED + 1
)

WORTH, WIN, POINTS = range(3)
MEASURES = 3
"""What `outcome` gives for each side."""

POINTS_SHARE = 0.15
"""The part of a result's worth that is plain points, so that a decided game is still played properly."""

ENDING = 350.0
"""The plain points that ending a lopsided game counts for: more than a nil, so no sure win waits on one."""

MOST_PENALTIES = 200
"""More than any side can run up in the hands that are looked ahead."""


@jittable
def family(state: State) -> int:
    if state[layout.SIDES] == state[layout.PLAYERS]:
        return FOUR_ALONE if state[layout.PLAYERS] == layout.MOST_SEATS else THREE_ALONE
    if limits_sets(state) and state[layout.BIDDING] == layout.FREE:
        return SETS_LIMITED
    return state[layout.BIDDING] if state[layout.NIL_ALLOWED] else WITHOUT_NIL


@jittable
def _hands_left(state: State, constants: Array) -> float:
    best = worst = state[layout.SCORE]
    for side in range(1, state[layout.SIDES]):
        best, worst = max(best, state[layout.SCORE + side]), min(worst, state[layout.SCORE + side])
    hands = max(state[layout.TARGET] - best, 0) / constants[PACE] + constants[LAST_HAND]
    if state[layout.LOSING_SCORE] < 0:
        hands = min(hands, (max(worst - state[layout.LOSING_SCORE], 0) / constants[FALL]) ** 2 + 2)
    if state[layout.MAX_HANDS] > 0:
        hands = min(hands, max(state[layout.MAX_HANDS] - state[layout.HAND_NUMBER] + 1.0, 1.0))
    return float(min(hands, 20.0))


@jittable
def _penalties_to_come(state: State, constants: Array, side: int, hands: float) -> float:
    bags = state[layout.BAGS + side] + constants[BAG_RATE] * hands + 0.5
    spread, expected = constants[BAG_SPREAD] * sqrt(hands), 0.0
    for penalty in range(1, min(int((bags + 4 * spread) / state[layout.BAG_LIMIT]) + 2, MOST_PENALTIES)):
        expected += 1 / (1 + exp(min((penalty * state[layout.BAG_LIMIT] - bags) / spread, 30.0)))
    return float(expected * constants[BAG_WEIGHT] * state[layout.BAG_PENALTY])


@jittable
def fill_chances(state: State, odds: Array, chances: Array) -> float:
    """Writes each side's chance in a game that is not over. Returns the luck still to come, in points."""
    constants, sides = odds[family(state)], state[layout.SIDES]
    hands = _hands_left(state, constants)
    stakes = constants[NIL_LUCK] * state[layout.NIL_STAKE] * state[layout.NIL_ALLOWED]
    stakes += constants[BLIND_LUCK] * (state[layout.BLIND_STAKE] + 10 * state[layout.BLIND_BID])
    luck = (constants[LUCK] + stakes) * hands ** constants[GROWTH]
    best, whole = -1e30, 0.0
    for side in range(sides):
        chances[side] = state[layout.SCORE + side] - _penalties_to_come(state, constants, side, hands)
        best = max(best, chances[side])
    for side in range(sides):
        chances[side] = exp(max((chances[side] - best) / luck, -30.0))
        whole += chances[side]
    for side in range(sides):
        chances[side] /= whole
    if limits_sets(state):
        _allow_for_sets(state, constants, hands, chances)
    return float(luck)


@jittable
def _danger(state: State, constants: Array, side: int, hands: float, chance: float) -> float:
    """Minus the logarithm of the chance that the side is still in after so many hands."""
    left, pressure = sets_left(state, side), 1 + constants[CHASING] * (1 - chance)
    usual, last = min(constants[SET_RATE] * pressure, 0.9), min(constants[LAST_SET_RATE] * pressure, 0.9)
    danger = 0.0
    if state[layout.SET_LIMIT]:
        allowed = max(state[layout.SET_LIMIT] - state[layout.SETS + side], 1)
        # Sets come as a Poisson process, at the mean of the rates on the way.
        expected = hands * (last * usual ** (min(allowed, 20) - 1)) ** (1 / min(allowed, 20))
        term, fewer = 1.0, 0.0
        for sets in range(min(allowed, 20)):
            fewer, term = fewer + term, term * expected / (sets + 1)
        danger += max(expected - log(fewer), 0.0)
    if state[layout.RUNNING_LIMIT]:
        afresh = usual ** (min(state[layout.RUNNING_LIMIT], 20) - 1)
        danger += last * (usual ** (min(max(left, 1), 20) - 1) + max(hands - 1, 0.0) * afresh)
    return danger


@jittable
def _allow_for_sets(state: State, constants: Array, hands: float, chances: Array) -> None:
    """The first side to go out leaves its chance to the others, in proportion to theirs."""
    total = left_behind = 0.0
    for side in range(state[layout.SIDES]):
        danger = _danger(state, constants, side, hands, chances[side])
        total, left_behind = total + danger, left_behind + danger / (1 + 1e-6 - chances[side])
    someone_out, whole = (1 - exp(-total)) / max(total, 1e-12), 0.0
    for side in range(state[layout.SIDES]):
        chance = chances[side]
        inherited = left_behind - _danger(state, constants, side, hands, chance) / (1 + 1e-6 - chance)
        chances[side] = (chance + 1e-6) * (exp(-total) + someone_out * max(inherited, 0.0))
        whole += chances[side]
    for side in range(state[layout.SIDES]):
        chances[side] /= whole


def win_chances(rules: Rules, standing: Standing, odds: Array) -> list[float]:
    """By side, between equal players, in a game that is not over."""
    chances = np.zeros(len(standing.scores))
    fill_chances(new_state(rules, standing, 0), odds, chances)
    return [float(chance) for chance in chances]


@jittable
def _points_ahead(state: State, side: int) -> float:
    """The lead over the mean of the other sides, with each bag at its share of the penalty."""
    lead, bag_cost = 0.0, state[layout.BAG_PENALTY] / state[layout.BAG_LIMIT]
    for other in range(state[layout.SIDES]):
        lead += state[layout.SCORE + side] - state[layout.SCORE + other]
        lead -= bag_cost * (state[layout.BAGS + side] - state[layout.BAGS + other])
    return lead / (state[layout.SIDES] - 1)


@jittable
def _edge(chance: float, sides: int) -> float:
    """0 for an even chance, and 1 for a certain win."""
    return (chance * sides - 1) / (sides - 1)


@jittable
def outcome(state: State, odds: Array, result: Array) -> int:
    """Settles a finished hand into `result[measure, side]`. Returns the game's winner, or `PLAY_ON`.

    Worth is what the bots play for: the change in the chance of winning, priced in points at this standing.
    """
    sides, lopsided = state[layout.SIDES], 0.0
    luck = fill_chances(state, odds, result[WORTH])
    for side in range(sides):
        result[POINTS, side] = -_points_ahead(state, side)
        lopsided = max(lopsided, _edge(result[WORTH, side], sides))
    winner = settle(state)
    if winner == PLAY_ON:
        fill_chances(state, odds, result[WIN])
    for side in range(sides):
        result[POINTS, side] += _points_ahead(state, side)
        before, plain = result[WORTH, side], result[POINTS, side]
        if winner != PLAY_ON:
            result[WIN, side] = int(side == winner)
            plain = ENDING * lopsided * _edge(result[WIN, side], sides)
        price = luck / max(before * (1 - before), 0.1)
        result[WORTH, side] = (1 - POINTS_SHARE) * price * (result[WIN, side] - before) + POINTS_SHARE * plain
    return winner
