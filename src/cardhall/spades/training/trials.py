"""Plays one hand of self-play in compiled code, and writes down what the actor and the critic learn from it.

At the actor's decisions, moves that it did not make are played too, for a few tricks, and then judged by
the critic. Every line has the same deal, so the gap between two of them is what the choice was worth.
"""

from math import exp
from typing import NamedTuple

import numpy as np

from cardhall.spades.engine import Array, State, count, critic, inputs, jittable, layout
from cardhall.spades.engine.chance import deal, random_bits, uniform
from cardhall.spades.engine.choices import MOST_CHOICES, distinct_moves, list_choices
from cardhall.spades.engine.features import encode, role_of
from cardhall.spades.engine.jit import compiled
from cardhall.spades.engine.lines import (
    ACTOR,
    PLAYED_OUT,
    UNNOTED,
    Players,
    between_tricks,
    chosen_row,
    copy_state,
    first_to_reach,
    next_move,
    play_line,
    score_as,
    stopping_point,
)
from cardhall.spades.engine.network import POINTS_PER_SCORE
from cardhall.spades.engine.odds import MEASURES, WORTH, outcome
from cardhall.spades.engine.play import apply_unchecked, clear_hand
from cardhall.spades.engine.policy import Scratch, best_row, judge
from cardhall.spades.engine.products import Layers
from cardhall.spades.engine.scoring import PLAY_ON
from cardhall.spades.training.forecasts import (
    FORECASTS,
    TRICK_FORECASTS,
    write_forecasts,
    write_trick_forecasts,
)

MOST_ROWS = 80
"""That one hand can add to either batch."""

MOST_TRIED = 6
"""Moves played at one decision, the one made among them."""

REACH = (4.0, 1.8, 1.5, 1.5)
"""By phase: a move whose score is this far below the best is tried e times less often."""

LEAST_CHANCE = (0.3, 0.005, 0.01, 0.01)
"""By phase: how often even the least liked move is tried, so that a bad habit can be unlearnt."""

DECAY = 0.7
"""The lambda of temporal-difference learning, for each trick."""

MAIN_LINE = 0


class Decisions(NamedTuple):
    """The actor's batch."""

    inputs: Array
    forecasts: Array
    prices: Array
    """Of a gap in score, in points."""
    offered: Array
    """Every move, as rows of `list_choices`. Those past the last are zeros."""
    tried: Array
    choices: Array
    """The moves tried. The first is the one that was made."""
    worth: Array
    """What each move's line was worth to the mover, in points."""

    @classmethod
    def empty(cls, rows: int) -> "Decisions":
        return cls(
            np.zeros((rows, inputs.SIZE), np.float32),
            np.zeros((rows, FORECASTS), np.float32),
            np.zeros(rows, np.float32),
            np.zeros((rows, MOST_CHOICES, 4), np.int64),
            np.zeros(rows, np.int64),
            np.zeros((rows, MOST_TRIED, 4), np.int64),
            np.zeros((rows, MOST_TRIED), np.float32),
        )


class Positions(NamedTuple):
    """The critic's batch."""

    inputs: Array
    forecasts: Array
    worth: Array
    """By role, in points."""

    @classmethod
    def empty(cls, rows: int) -> "Positions":
        return cls(
            *(np.zeros((rows, size), np.float32) for size in (critic.SIZE, TRICK_FORECASTS, layout.ROLES))
        )


class Workspace(NamedTuple):
    """What stays the same from hand to hand."""

    critic: Layers
    odds: Array
    scratch: Scratch
    junctions: Array
    generator: Array
    decisions: Decisions
    positions: Positions
    filled: Array
    """The rows in use, of `decisions` and of `positions`."""


@jittable
def _pick_trials(phase: int, made: int, total: int, scratch: Scratch, generator: Array, picked: Array) -> int:
    """Copies the move made and some of its rivals into `picked`, and returns how many in all."""
    best, tried = scratch.scores[best_row(scratch.scores, total)], 0
    for step in range(total):
        row = (made + step) % total
        chance = LEAST_CHANCE[phase] + exp((scratch.scores[row] - best) / REACH[phase])
        if tried < MOST_TRIED and (row == made or uniform(generator) < chance):
            for column in range(4):
                picked[tried, column] = scratch.choices[row, column]
            tried += 1
    return tried


@jittable
def _play_main_line(
    state: State, players: Players, work: Workspace, deal_key: int, trials: bool, leads: Array, forks: Array
) -> int:
    """Keeps each state between tricks in `leads`, by tricks left, and those to branch from in `forks`."""
    scratch, batch, found = work.scratch, work.decisions, 0
    while state[layout.PHASE] != layout.OVER:
        if between_tricks(state):
            first_to_reach(state, work.junctions, deal_key, MAIN_LINE)
            copy_state(state, leads[state[layout.TRICKS_LEFT]])
        moves, row = distinct_moves(state), work.filled[0] + found
        if not trials or count(moves) == 1 or players.models[state[layout.TURN]]:
            apply_unchecked(state, next_move(state, players, scratch, deal_key))
            continue
        total = score_as(state, moves, players, ACTOR, scratch)
        made = chosen_row(state, scratch, total, players, deal_key)
        batch.tried[row] = _pick_trials(
            state[layout.PHASE], made, total, scratch, work.generator, batch.choices[row]
        )
        if batch.tried[row] > 1:
            copy_state(state, forks[found])
            found += 1
        apply_unchecked(state, scratch.choices[made, 0])
    return found


@jittable
def _write_positions(final: State, players: Players, work: Workspace, leads: Array, values: Array) -> None:
    """Fills `values` by tricks left, from the result in its first row. A target blends the later values."""
    batch, targets = work.positions, values[-1]
    for left in range(1, final[layout.HAND_SIZE] + 1):
        for side in range(final[layout.SIDES]):
            later = targets[side] if left > 1 else values[0, side]
            targets[side], values[left, side] = (
                DECAY * later + (1 - DECAY) * values[left - 1, side],
                values[0, side],
            )
        if left > PLAYED_OUT:
            state, row = leads[left], work.filled[1]
            work.filled[1] += 1
            judge(state, players.models, work.critic, work.scratch, values[left])
            batch.inputs[row], batch.forecasts[row], batch.worth[row] = 0, 0, 0
            critic.encode_all_hands(state, players.models, batch.inputs[row])
            write_trick_forecasts(state, final, batch.forecasts[row])
            for seat in range(state[layout.PLAYERS]):
                batch.worth[row, role_of(state, seat)] = targets[state[layout.SIDE + seat]]


@jittable
def _write_decision(fork: State, final: State, batch: Decisions, row: int) -> None:
    batch.inputs[row], batch.forecasts[row], batch.offered[row] = 0, 0, 0
    batch.prices[row] = POINTS_PER_SCORE[fork[layout.PHASE]]
    list_choices(fork, distinct_moves(fork), batch.offered[row])
    encode(fork, batch.inputs[row])
    write_forecasts(fork, final, batch.forecasts[row])


@compiled
def play_hand(state: State, players: Players, work: Workspace, horizon: int) -> bool:
    """Deals, plays and settles one hand. A `horizon` of 0 tries no other move. True if the game is over."""
    deal(state, work.generator)
    deal_key = random_bits(work.generator) << 31 ^ random_bits(work.generator)
    leads, forks = np.empty((2, MOST_ROWS, layout.SIZE), np.int64)
    values, result = np.zeros((MOST_ROWS, layout.MOST_SEATS)), np.zeros((MEASURES, layout.MOST_SEATS))
    found = _play_main_line(state, players, work, deal_key, horizon > 0, leads, forks)
    over = outcome(state, work.odds, result) != PLAY_ON
    for side in range(layout.MOST_SEATS):
        values[0, side] = result[WORTH, side]
    _write_positions(state, players, work, leads, values)

    batch, branch = work.decisions, state.copy()
    for fork in forks[:found]:
        row, side = work.filled[0], fork[layout.SIDE + fork[layout.TURN]]
        # The critic's errors sway a bid far more than a card.
        stop = stopping_point(fork, horizon + int(fork[layout.PHASE] == layout.BID_PHASE))
        work.filled[0] += 1
        _write_decision(fork, state, batch, row)
        batch.worth[row] = values[stop, side]
        for place in range(1, batch.tried[row]):
            copy_state(fork, branch)
            apply_unchecked(branch, batch.choices[row, place, 0])
            if play_line(branch, players, work.scratch, work.junctions, deal_key, UNNOTED, stop) == UNNOTED:
                if stop:
                    judge(branch, players.models, work.critic, work.scratch, result[WORTH])
                else:
                    outcome(branch, work.odds, result)
                batch.worth[row, place] = result[WORTH, side]
    clear_hand(state)
    return over
