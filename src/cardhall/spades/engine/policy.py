"""The networks' verdicts on a position, for compiled code."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

import numpy as np

from cardhall.spades.engine import Array, State, critic, jittable, layout
from cardhall.spades.engine.choices import CARD_OUTPUTS, MOST_CHOICES, OUTPUTS, list_choices
from cardhall.spades.engine.features import encode, role_of
from cardhall.spades.engine.network import Network
from cardhall.spades.engine.products import (
    Layers,
    aligned_zeros,
    forward,
    hidden_layers,
    last_layer,
    pack_layers,
)


class Scratch(NamedTuple):
    """Room to work in, allocated once."""

    units: Array
    active: Array
    """The units as integers, and a list of those that are not zero."""
    choices: Array
    scores: Array


@lru_cache(maxsize=2)
def packed(network: Network) -> tuple[Layers, Layers, Layers]:
    """The actor, the imitation and the critic."""
    return pack_layers(network.actor), pack_layers(network.imitation), pack_layers(network.critic)


def new_scratch(*networks: Layers) -> Scratch:
    """Wide enough for any of these networks."""
    widest = max(int(layers.widths.max()) for layers in networks)
    return Scratch(
        aligned_zeros((widest,), np.float32),
        aligned_zeros((2, widest), np.int16),
        np.zeros((MOST_CHOICES, 4), np.int64),
        np.zeros(MOST_CHOICES, np.float64),
    )


@jittable
def take_in(state: State, layers: Layers, scratch: Scratch) -> None:
    """Leaves the last hidden layer in the scratch's `units`."""
    for place in range(layers.widths[0]):
        scratch.units[place] = 0
    encode(state, scratch.units)
    hidden_layers(layers, scratch.units, scratch.active)


@jittable
def score_taken_in(state: State, total: int, layers: Layers, gates: Array, scratch: Scratch) -> None:
    """Scores so many of the scratch's `choices`, with each hidden unit multiplied by its gate, if any."""
    units, choices = scratch.units, scratch.choices
    for place in range(len(gates)):
        units[place] *= gates[place]
    last_layer(
        layers, units, scratch.active, CARD_OUTPUTS if state[layout.PHASE] > layout.BID_PHASE else OUTPUTS
    )
    for row in range(total):
        scratch.scores[row] = units[choices[row, 1]] + units[choices[row, 2]] + units[choices[row, 3]]


@jittable
def score_choices(state: State, moves: int, layers: Layers, gates: Array, scratch: Scratch) -> int:
    """Fills the scratch's `choices` and `scores` for the bits of `moves`, and returns how many there are."""
    total = list_choices(state, moves, scratch.choices)
    take_in(state, layers, scratch)
    score_taken_in(state, total, layers, gates, scratch)
    return total


@jittable
def judge(state: State, models: Array, layers: Layers, scratch: Scratch, worth: Array) -> None:
    """Fills `worth`, by side, with the critic's view of a position between tricks."""
    units = scratch.units
    for place in range(layers.widths[0]):
        units[place] = 0
    critic.encode_all_hands(state, models, units)
    forward(layers, units, scratch.active, layout.ROLES)
    for side in range(state[layout.SIDES]):
        worth[side] = critic.UNIT * units[role_of(state, side)]


@jittable
def best_row(scores: Array, total: int) -> int:
    best = 0
    for row in range(1, total):
        if scores[row] > scores[best]:
            best = row
    return best


@jittable
def to_chances(scores: Array, total: int, softness: float) -> None:
    """Turns scores into probabilities. At a `softness` of 1 they are the network's own."""
    best, whole = scores[best_row(scores, total)], 0.0
    for row in range(total):
        scores[row] = exp((scores[row] - best) / softness)
        whole += scores[row]
    for row in range(total):
        scores[row] /= whole
