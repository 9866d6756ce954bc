"""How likely a seat's moves were, had it held a given hand.

The seat may play like the actor, or like the imitation in some style. Its moves also tell which.
"""

from math import log
from typing import NamedTuple

import numpy as np

from cardhall.spades.engine import Array, count, highest, jittable, layout
from cardhall.spades.engine.chance import mix
from cardhall.spades.engine.choices import distinct_moves
from cardhall.spades.engine.lines import ACTOR, Players, score_as
from cardhall.spades.engine.numbering import suit_places
from cardhall.spades.engine.policy import Scratch, to_chances
from cardhall.spades.engine.search.evidence import Evidence

ODD_PLAY, ODD_BID = 0.03, 0.003
"""The likelihood left to a move that the model would never make."""

ACTOR_SOFTNESS = 0.5
"""The actor's probabilities are sharpened, since `strong` makes the likeliest move."""

MODELS_A_SEAT = 8
SLOTS = 1 << 13


class Reading(NamedTuple):
    """The evidence, with the means to weigh it."""

    evidence: Evidence
    players: Players
    odds: Array
    """By seat, the log-odds before this hand that it plays like the imitation."""
    scratch: Scratch
    keys: Array
    logs: Array
    """Of the hands and moves already weighed, whose `keys` those are. The same few keep coming up."""

    @classmethod
    def of(cls, evidence: Evidence, players: Players, odds: Array, scratch: Scratch) -> "Reading":
        return cls(evidence, players, odds, scratch, np.full(SLOTS, -1, np.int64), np.zeros(SLOTS))


@jittable
def likelihood(state: Array, seen: int, players: Players, model: int, scratch: Scratch) -> float:
    moves = distinct_moves(state)
    if count(moves) == 1:
        return 1.0
    bidding = state[layout.PHASE] == layout.BID_PHASE
    if state[layout.PHASE] == layout.PLAY_PHASE:
        seen = 1 << max(highest(moves & 2 * seen - 1), 0)
    total = score_as(state, moves, players, model, scratch)
    to_chances(scratch.scores, total, ACTOR_SOFTNESS if model == ACTOR else 1.0)
    chance = ODD_BID if bidding else ODD_PLAY
    for row in range(total):
        move, share = scratch.choices[row, 0], scratch.scores[row]
        if seen >> move & 1:
            chance += 0.8 * share if bidding else share
        elif bidding and (seen << 1 | seen >> 1) >> move & 1:
            # People often bid one more or less than the model would.
            chance += 0.1 * share
        elif bidding and (seen | 1 << move) == 0b101:
            chance += 0.03 * share
    return min(chance, 1.0)


@jittable
def log_likelihood(reading: Reading, seat: int, hand: int, model: int, floor: float) -> float:
    """Of all the seat's moves under one model, given up once it falls below `floor`."""
    key = (hand * layout.MOST_SEATS + seat) * MODELS_A_SEAT + model
    slot = mix(key, 0) >> 20 & SLOTS - 1
    if reading.keys[slot] == key:
        return float(reading.logs[slot])
    evidence, total = reading.evidence, 0.0
    for row in range(len(evidence.moves)):
        state = evidence.states[row]
        if state[layout.TURN] == seat:
            state[layout.HELD + seat] = (hand | evidence.since[row]) & ~evidence.gained[row]
            # By habit, a card that follows suit hangs on little but that suit, so other trades leave it be.
            suit = state[layout.HELD + seat] & suit_places(state[layout.LED])
            by_suit = model != ACTOR and state[layout.IN_TRICK] > 0 and suit != 0
            row_key = mix(mix(suit, 0), MODELS_A_SEAT * row + model)
            row_slot = row_key >> 20 & SLOTS - 1
            if by_suit and reading.keys[row_slot] == row_key:
                fit = reading.logs[row_slot]
            else:
                fit = log(likelihood(state, evidence.moves[row], reading.players, model, reading.scratch))
            if by_suit:
                reading.keys[row_slot], reading.logs[row_slot] = row_key, fit
            total += evidence.weights[row] * fit
            if total < floor:
                return float(total)
    reading.keys[slot], reading.logs[slot] = key, total
    return total
