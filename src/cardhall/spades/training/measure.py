"""What training measures as it goes: its lead over a rival, and the constants of the odds."""

from collections import defaultdict
from math import log
from random import Random

import numpy as np

from cardhall.spades.engine import Array, layout
from cardhall.spades.engine.chance import deal, new_generator
from cardhall.spades.engine.jit import compiled
from cardhall.spades.engine.lines import Players, next_move
from cardhall.spades.engine.network import Matrices, Network
from cardhall.spades.engine.odds import MEASURES, POINTS, family, fill_chances, outcome
from cardhall.spades.engine.play import apply_unchecked, clear_hand
from cardhall.spades.engine.policy import Scratch, new_scratch
from cardhall.spades.engine.products import pack_layers
from cardhall.spades.engine.scoring import PLAY_ON
from cardhall.spades.engine.state import new_state
from cardhall.spades.rules import Rules, Standing
from cardhall.spades.training.setups import draw_rules, draw_standing

LONGEST_GAME = 60


@compiled
def _play_hands(
    start: Array,
    most: int,
    players: Players,
    odds: Array,
    scratch: Scratch,
    generator: Array,
) -> tuple[Array, Array, int]:
    """Plays up to `most` hands of a game. Returns each one's last state, the last outcome and the winner."""
    state, hands = start.copy(), np.empty((most, layout.SIZE), np.int64)
    result, played, winner = np.zeros((MEASURES, layout.MOST_SEATS)), 0, PLAY_ON
    while played < most and winner == PLAY_ON:
        clear_hand(state)
        deal(state, generator)
        while state[layout.PHASE] != layout.OVER:
            apply_unchecked(state, next_move(state, players, scratch, 0))
        hands[played] = state
        winner, played = outcome(state, odds, result), played + 1
    return hands[:played], result, winner


def against(network: Network, rival: Matrices, rules: Rules, deals: int) -> dict[str, float]:
    """Points a hand gained on the rival, from 0-0. The same deals each time, played from every side."""
    networks = pack_layers(network.actor), pack_layers(rival)
    start, scratch = np.array(new_state(rules, Standing.opening(rules), 0)), new_scratch(*networks)
    start[layout.FIRST_HAND_BIDS_ITSELF] = 0
    margin, nils, made = 0.0, 0, 0
    for side, seats in enumerate(rules.seating.sides):
        players, generator = Players.alike(networks), new_generator(0)
        players.models[list(rules.seating.opponents(side))] = 1
        for _ in range(deals):
            (hand,), result, _ = _play_hands(start, 1, players, network.odds, scratch, generator)
            margin += result[POINTS, side] / deals / len(rules.seating.sides)
            taken = [hand[layout.TAKEN + seat] for seat in seats if hand[layout.NIL + seat]]
            nils, made = nils + len(taken), made + taken.count(0)
    return {"margin": margin, "nil_rate": nils / deals / rules.players, "nil_made": made / max(nils, 1)}


@compiled
def _log_loss(standings: Array, winners: Array, odds: Array) -> float:
    loss, chances = 0.0, np.zeros(layout.MOST_SEATS)
    for row in range(len(winners)):
        fill_chances(standings[row], odds, chances)
        loss -= log(1e-4 + chances[winners[row]])
    return loss / len(winners)


def _self_play_results(network: Network, games: int, seed: int) -> dict[int, list[tuple[Array, int]]]:
    """By family, `games` games' standings before each hand, with the side that went on to win."""
    rng, generator, layers = Random(seed), new_generator(seed), pack_layers(network.actor)
    players, scratch = Players.alike((layers, layers)), new_scratch(layers)
    results: dict[int, list[tuple[Array, int]]] = defaultdict(list)
    left = [games] * len(network.odds)
    while any(left):
        rules = draw_rules(rng)
        start = new_state(rules, draw_standing(rng, rules), rng.choice(rules.seating.seats))
        if left[kind := family(start)]:
            left[kind] -= 1
            hands, _, winner = _play_hands(
                np.array(start), LONGEST_GAME, players, network.odds, scratch, generator
            )
            if winner != PLAY_ON:
                results[kind] += [(hand[: layout.HEADER].copy(), winner) for hand in hands]
    return results


def fit_odds(network: Network, games: int, seed: int, rounds: int = 2) -> Array:
    """Moves each constant a little way towards what self-play bears out, so that rewards change slowly."""
    odds = network.odds
    for kind, results in _self_play_results(network, games, seed).items():
        standings, winners = (np.array(column) for column in zip(*results, strict=True))
        for constant in list(range(odds.shape[1])) * rounds:
            trials = [odds.copy() for _ in range(3)]
            trials[1][kind, constant] *= 0.96
            trials[2][kind, constant] *= 1.04
            odds = trials[int(np.argmin([_log_loss(standings, winners, trial) for trial in trials]))]
    return odds
