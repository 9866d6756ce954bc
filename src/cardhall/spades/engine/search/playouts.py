"""Plays each choice out on sampled deals, with a network in every seat."""

from typing import NamedTuple

import numpy as np

from cardhall.spades.engine import Array, State, count, jittable, layout, lowest
from cardhall.spades.engine.chance import random_bits
from cardhall.spades.engine.jit import compiled
from cardhall.spades.engine.lines import (
    ACTOR,
    Players,
    between_tricks,
    copy_state,
    first_to_reach,
    next_move,
    play_line,
    stopping_point,
)
from cardhall.spades.engine.odds import MEASURES, POINTS, WIN, WORTH, outcome
from cardhall.spades.engine.play import apply_unchecked, pass_cards, start_hand
from cardhall.spades.engine.policy import Scratch, judge
from cardhall.spades.engine.products import Layers
from cardhall.spades.engine.search.record import Lines
from cardhall.spades.engine.search.sampling import HANDS, MODELS

__all__ = ["POINTS", "WIN", "WORTH", "Playouts", "play_out"]

JUST_DEAL = 0
"""In place of a move, where the hand is played from its start."""


class Playouts(NamedTuple):
    """What stays the same through one search."""

    start: Array
    side: int
    """Whose results are wanted."""
    players: Players
    softness: Array
    """With which the actor draws its moves, and the imitation."""
    critic: Layers
    odds: Array
    horizon: int
    """Tricks after which the critic judges a line. At 0 it is played to the end."""
    scratch: Scratch
    junctions: Array
    generator: Array


@jittable
def _apply_and_record(state: State, move: int, lines: Lines, line: int) -> None:
    trick, seat = state[layout.HAND_SIZE] - state[layout.TRICKS_LEFT], state[layout.TURN]
    apply_unchecked(state, move)
    if len(lines.cards):
        # A bid or a pass lands on the first trick, where the card then replaces it.
        lines.cards[line, trick, seat], lines.winners[line, trick] = move, state[layout.TOP_SEAT]
        for other in range(state[layout.PLAYERS]):
            lines.bids[line, other] = state[layout.BID + other]
            lines.blind[line, other] = state[layout.BLIND + other]


@jittable
def _copy_record(lines: Lines, source: int, target: int, state: State) -> None:
    """Finishes a line as another went on from here. Each card stands for the one of its rank."""
    first, theirs = state[layout.HAND_SIZE] - state[layout.TRICKS_LEFT], 0
    for trick in range(first, state[layout.HAND_SIZE]):
        lines.winners[target, trick] = lines.winners[source, trick]
        for seat in range(state[layout.PLAYERS]):
            theirs |= 1 << lines.cards[source, trick, seat]
    for trick in range(first, state[layout.HAND_SIZE]):
        for seat in range(state[layout.PLAYERS]):
            ours = state[layout.PACK] & ~state[layout.PLAYED]
            for _ in range(count(theirs & (1 << lines.cards[source, trick, seat]) - 1)):
                ours &= ours - 1
            lines.cards[target, trick, seat] = lowest(ours)


@jittable
def _play_and_record(state: State, search: Playouts, deal_key: int, line: int, lines: Lines, row: int) -> int:
    """As `play_line` does, to the last trick. Each deal's rows of `lines` are in the order of its lines."""
    while state[layout.PHASE] != layout.OVER:
        met = first_to_reach(state, search.junctions, deal_key, line) if between_tricks(state) else line
        if met != line:
            _copy_record(lines, row - line + met, row, state)
            return met
        _apply_and_record(state, next_move(state, search.players, search.scratch, deal_key), lines, row)
    return line


@compiled
def play_out(search: Playouts, moves: Array, deals: Array, lines: Lines) -> Array:
    """Results by deal, move and measure. Each of `moves` has a bit for each of its steps, or is `JUST_DEAL`.

    A line that the critic judges has only `WORTH`. Any rows of `lines` are filled, by deal and then move.
    """
    start, players, scratch, recording = search.start, search.players, search.scratch, len(lines.cards) > 0
    results, result = np.zeros((len(deals), len(moves), MEASURES)), np.zeros((MEASURES, layout.MOST_SEATS))
    state = start.copy()
    stop = stopping_point(start, search.horizon) if search.horizon and not recording else 0
    for deal in range(len(deals)):
        deal_key = random_bits(search.generator) << 31 ^ random_bits(search.generator)
        for line in range(len(moves)):
            row = deal * len(moves) + line
            copy_state(start, state)
            for seat in range(state[layout.PLAYERS]):
                state[layout.HELD + seat] |= deals[deal, HANDS, seat]
                players.models[seat] = deals[deal, MODELS, seat]
                players.noise[seat] = search.softness[int(players.models[seat] != ACTOR)]
            if moves[line] == JUST_DEAL:
                start_hand(state)
            elif state[layout.PHASE] == layout.PASS_PHASE:
                pass_cards(state, state[layout.TURN], moves[line])
            else:
                _apply_and_record(state, lowest(moves[line]), lines, row)

            if recording:
                met = _play_and_record(state, search, deal_key, line, lines, row)
            else:
                met = play_line(state, players, scratch, search.junctions, deal_key, line, stop)
            if met == line and stop:
                judge(state, players.models, search.critic, scratch, result[WORTH])
            elif met == line:
                outcome(state, search.odds, result)
            for measure in range(MEASURES):
                own = result[measure, search.side]
                results[deal, line, measure] = own if met == line else results[deal, met, measure]
    return results
