"""Plays lines of one deal, with a network in every seat. Search and training both compare such lines.

Two lines often meet again: the same small cards have gone, in another order. The second then stops and takes
the first one's result, which saves its time and leaves no luck in the comparison.
"""

from math import log
from typing import NamedTuple

import numpy as np

from cardhall.spades.engine import Array, State, count, jittable, layout, lowest
from cardhall.spades.engine.chance import mix
from cardhall.spades.engine.choices import distinct_moves
from cardhall.spades.engine.numbering import suit_at
from cardhall.spades.engine.play import apply_unchecked, may_lead_trumps
from cardhall.spades.engine.policy import Scratch, best_row, score_choices
from cardhall.spades.engine.products import Layers
from cardhall.spades.engine.scoring import boston_counts, has_every_trick

SLOTS = 1024

UNNOTED = -1
"""A line that may meet earlier ones, but that no later one can meet."""

PLAYED_OUT = 2
"""So few tricks are quicker to play than to judge."""


ACTOR = 0
"""A seat's first model. Its others are the imitation, each in a style."""


class Players(NamedTuple):
    """Who sits in each seat."""

    networks: tuple[Layers, Layers]
    """The actor and the imitation."""
    gates: Array
    """By seat and model, a style as `Network.gates` gives it."""
    models: Array
    """By seat."""
    noise: Array
    """By seat and phase, the softness with which it draws a move. At 0 it makes the likeliest."""

    @classmethod
    def alike(cls, networks: tuple[Layers, Layers]) -> "Players":
        """The first network in every seat, making its likeliest move. The other model has no style."""
        seats = layout.MOST_SEATS
        gates = np.ones((seats, 2, 0), np.float32)
        return cls(networks, gates, np.zeros(seats, np.int64), np.zeros((seats, layout.OVER)))


def new_junctions() -> Array:
    """Rows of (a position's key, the first line to reach it)."""
    return np.zeros((SLOTS, 2), np.int64)


@jittable
def _position_key(state: State, deal_key: int) -> int:
    """Equal for two positions between tricks that differ only in which cards have gone."""
    key = mix(deal_key, 2 * state[layout.TURN] + int(may_lead_trumps(state)))
    for side in range(state[layout.SIDES]):
        key = mix(key, state[layout.PROJECTED_SCORE + side])
        key = mix(key, 64 * state[layout.PROJECTED_BAGS + side] + state[layout.NEEDED + side])
        key = mix(key, int(boston_counts(state) and has_every_trick(state, side)))
    for seat in range(state[layout.PLAYERS]):
        key = mix(
            key, 2 * state[layout.BID + seat] + state[layout.NIL + seat] * int(state[layout.TAKEN + seat] > 0)
        )
    # Two bits tell which seat holds a card.
    odd, high = (
        state[layout.HELD + 1] | state[layout.HELD + 3],
        state[layout.HELD + 2] | state[layout.HELD + 3],
    )
    rest = state[layout.PACK] & ~state[layout.PLAYED]
    while rest != 0:
        card = lowest(rest)
        rest &= rest - 1
        key = 1_000_003 * key + 4 * suit_at(card) + 2 * (high >> card & 1) + (odd >> card & 1)
    return mix(key, 0)


@jittable
def first_to_reach(state: State, junctions: Array, deal_key: int, line: int) -> int:
    """The earlier line of this deal that has been here. If none has, `line`, which is noted."""
    key = _position_key(state, deal_key)
    slot = key & SLOTS - 1
    if junctions[slot, 0] == key:
        return int(junctions[slot, 1])
    if line != UNNOTED:
        junctions[slot, 0], junctions[slot, 1] = key, line
    return line


@jittable
def chosen_row(state: State, scratch: Scratch, total: int, players: Players, deal_key: int) -> int:
    """Which of the scored choices the seat makes. Its luck is fixed by the deal, so every line shares it."""
    noise = players.noise[state[layout.TURN], state[layout.PHASE]]
    if noise == 0:
        return best_row(scratch.scores, total)
    key = mix(
        mix(deal_key, state[layout.TURN]), layout.OVER * state[layout.TRICKS_LEFT] + state[layout.PHASE]
    )
    chosen, best = 0, -1e30
    for row in range(total):
        draw = ((mix(key, scratch.choices[row, 0]) & 0xFFFFFF) + 0.5) / (1 << 24)
        # The highest score plus Gumbel noise is a draw from the softmax.
        score = scratch.scores[row] - noise * log(-log(draw))
        if score > best:
            chosen, best = row, score
    return chosen


@jittable
def score_as(state: State, moves: int, players: Players, model: int, scratch: Scratch) -> int:
    """As `score_choices` does, by one of the mover's models."""
    imitating = int(model != ACTOR)
    gates = players.gates[state[layout.TURN], model, : imitating * players.gates.shape[2]]
    return score_choices(state, moves, players.networks[imitating], gates, scratch)


@jittable
def next_move(state: State, players: Players, scratch: Scratch, deal_key: int) -> int:
    moves = distinct_moves(state)
    if count(moves) == 1:
        return lowest(moves)
    total = score_as(state, moves, players, players.models[state[layout.TURN]], scratch)
    return int(scratch.choices[chosen_row(state, scratch, total, players, deal_key), 0])


@jittable
def between_tricks(state: State) -> bool:
    return state[layout.PHASE] == layout.PLAY_PHASE and state[layout.IN_TRICK] == 0


@jittable
def stopping_point(state: State, horizon: int) -> int:
    """The tricks that will be left after `horizon` more. 0 is the end of the hand.

    A line from before the first lead goes twice as far, since the critic is least sure of a whole hand.
    """
    left = state[layout.TRICKS_LEFT] - horizon * (1 if state[layout.PHASE] == layout.PLAY_PHASE else 2)
    return left if left > PLAYED_OUT else 0


@jittable
def play_line(
    state: State, players: Players, scratch: Scratch, junctions: Array, deal_key: int, line: int, stop: int
) -> int:
    """Plays until `stop` tricks are left and returns `line`, or meets an earlier line and returns that."""
    while state[layout.PHASE] != layout.OVER:
        if between_tricks(state):
            first = first_to_reach(state, junctions, deal_key, line)
            if first != line or state[layout.TRICKS_LEFT] <= stop:
                return first
        apply_unchecked(state, next_move(state, players, scratch, deal_key))
    return line


@jittable
def copy_state(source: State, target: State) -> None:
    for field in range(layout.SIZE):
        target[field] = source[field]
