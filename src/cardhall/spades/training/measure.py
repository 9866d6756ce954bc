"""What training measures as it goes: its lead over a rival, and the constants of the odds."""

from collections import defaultdict
from dataclasses import replace
from itertools import cycle, islice
from math import log
from random import Random

import numpy as np
import torch
from torch import Tensor

from cardhall.spades.engine import Array, layout
from cardhall.spades.engine.jit import compiled
from cardhall.spades.engine.network import Matrices, Network
from cardhall.spades.engine.odds import POINTS, family, fill_chances
from cardhall.spades.engine.scoring import PLAY_ON
from cardhall.spades.engine.state import new_state
from cardhall.spades.rules import Rules, Standing
from cardhall.spades.training.lockstep import Company, Lines, Players
from cardhall.spades.training.machines import Machine
from cardhall.spades.training.setups import draw_rules, draw_standing

LONGEST_GAME = 40
OPENINGS = 4000
"""Enough to hold dozens of the rarest family's."""


def _play_hand(
    players: Players, states: Tensor, company: Company, rng: torch.Generator
) -> tuple[Tensor, Tensor]:
    lines = Lines.dealt(states, company, torch.zeros_like(company.imitating), rng)
    players.play(lines, lines.tables, torch.zeros_like(lines.tables))
    return players.settle(states, lines.tables)


def against(
    network: Network, rival: Matrices, rules: Rules, deals: int, machine: Machine
) -> dict[str, float]:
    """Points a hand gained on the rival, from 0-0. The same deals each time, played from every side."""
    no_styles = np.zeros((0, len(rival[-1]) - 1), np.float32)
    players = Players(replace(network, imitation=rival, styles=no_styles), machine)
    start = torch.tensor(new_state(rules, Standing.opening(rules), 0), device=machine.device)
    start[layout.FIRST_HAND_BIDS_ITSELF] = 0
    margin, nils, made = 0.0, 0, 0
    for side, seats in enumerate(rules.seating.sides):
        states, company = start[:, None].repeat(1, deals), Company.alike(deals, machine.device)
        company.imitating[:, list(rules.seating.opponents(side))] = 1
        results, _ = _play_hand(players, states, company, torch.Generator(machine.device).manual_seed(0))
        margin += float(results[:, POINTS, side].mean()) / len(rules.seating.sides)
        for seat in seats:
            taken = states[layout.TAKEN + seat, states[layout.NIL + seat] != 0]
            nils, made = nils + len(taken), made + int((taken == 0).sum())
    return {"margin": margin, "nil_rate": nils / deals / rules.players, "nil_made": made / max(nils, 1)}


@compiled
def _log_loss(standings: Array, winners: Array, odds: Array) -> float:
    loss, chances = 0.0, np.zeros(layout.MOST_SEATS)
    for row in range(len(winners)):
        fill_chances(standings[row], odds, chances)
        loss -= log(1e-4 + chances[winners[row]])
    return loss / len(winners)


def _self_play_results(
    network: Network, games: int, seed: int, machine: Machine
) -> tuple[Array, Array, Array]:
    """From so many games of each family: the standing before each hand, its family, and the winner."""
    rng, openings = Random(seed), defaultdict[int, list[list[int]]](list)
    for rules in (draw_rules(rng) for _ in range(OPENINGS)):
        start = new_state(rules, draw_standing(rng, rules), rng.choice(rules.seating.seats))
        openings[family(start)].append(start)
    starts = [start for each in openings.values() for start in islice(cycle(each), games)]
    states = torch.tensor(np.array(starts), device=machine.device).T.contiguous()
    players, generator = (
        Players(network, machine),
        torch.Generator(machine.device).manual_seed(rng.getrandbits(63)),
    )

    going, winners = np.arange(len(starts)), np.full(len(starts), PLAY_ON)
    before: list[tuple[Array, Array]] = []
    while len(going) and len(before) < LONGEST_GAME:
        before.append((states[: layout.HEADER].T.cpu().numpy().copy(), going))
        _, won = _play_hand(players, states, Company.alike(len(going), machine.device), generator)
        winners[going] = won.cpu().numpy()
        states, going = states[:, won == PLAY_ON].contiguous(), going[winners[going] == PLAY_ON]
    standings, played_in = map(np.concatenate, zip(*before, strict=True))
    ended, families = winners[played_in] != PLAY_ON, np.repeat(list(openings), games)
    return standings[ended], families[played_in[ended]], winners[played_in[ended]]


def fit_odds(network: Network, games: int, seed: int, machine: Machine, rounds: int = 2) -> Array:
    """Moves each constant a little way towards what self-play bears out, so that rewards change slowly."""
    odds, (standings, families, winners) = network.odds, _self_play_results(network, games, seed, machine)
    for kind in np.unique(families):
        results = standings[families == kind], winners[families == kind]
        for constant in list(range(odds.shape[1])) * rounds:
            trials = [odds.copy() for _ in range(3)]
            trials[1][kind, constant] *= 0.96
            trials[2][kind, constant] *= 1.04
            odds = trials[int(np.argmin([_log_loss(*results, trial) for trial in trials]))]
    return odds
