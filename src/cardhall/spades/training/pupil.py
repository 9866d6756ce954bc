"""Copies a network into ones that are quick to search with. Its scores are labels with no luck in them."""

from dataclasses import replace

import torch
from torch import Tensor

from cardhall.spades.engine import layout
from cardhall.spades.engine.choices import OUTPUTS
from cardhall.spades.engine.network import POINTS_PER_SCORE, Matrices, Network
from cardhall.spades.training.learner import Student
from cardhall.spades.training.lockstep import Players, describe, describe_all_hands
from cardhall.spades.training.machines import Machine
from cardhall.spades.training.model import (
    UNDERSTUDY_SIZES,
    Perceptron,
    Sparsity,
    move_scores,
    squared_errors,
    untrained,
)
from cardhall.spades.training.selfplay import Played
from cardhall.spades.training.trials import by_phase, in_batches, judged_leads

RATE = 3e-3
ACTIVE_SHARE = 0.22
"""Of each hidden layer's units."""

SOFTNESSES = (1.0, 3.0)
"""The first attends to close choices, and the second keeps the wide gaps about right."""

FORECAST_WEIGHT = 0.003
"""Enough that self-play can go on from the copy."""


class _Copy(Student):
    def __init__(self, matrices: Matrices, machine: Machine) -> None:
        super().__init__(matrices, RATE, machine)
        active = [round(ACTIVE_SHARE * matrix.shape[1]) for matrix in matrices[:-1]]
        self.sparsity = Sparsity(active, machine.device)

    def answer(self, rows: Tensor, wanted: Tensor, used: int) -> tuple[Tensor, Tensor]:
        """The outputs that play uses, and the losses for all else."""
        *hidden, own = self.model.layers(rows)
        forecasts = squared_errors(own[:, used:], wanted[:, used : own.shape[1]])
        return own[:, :used], FORECAST_WEIGHT * forecasts + self.sparsity.losses(hidden)


class Pupil:
    """Learns what the teacher makes of each position that the pupil's own play leads to."""

    def __init__(self, network: Network, teacher: Network, machine: Machine) -> None:
        understudy = network.understudy or untrained(UNDERSTUDY_SIZES)
        self._actor, self._understudy, self._critic = (
            _Copy(matrices, machine) for matrices in (network.actor, understudy, network.critic)
        )
        self._wanted_moves, self._wanted_worth = (
            Perceptron(matrices, machine).requires_grad_(False)
            for matrices in (teacher.actor, teacher.critic)
        )

    def learn(self, players: Players, played: Played, rng: torch.Generator, progress: float) -> None:
        machine, prices = players.machine, by_phase(POINTS_PER_SCORE, played.forks)
        for which in in_batches(judged_leads(played), machine.rows, rng):
            rows = describe_all_hands(machine, played.leads, which)
            wanted = self._wanted_worth(rows)
            own, rest = self._critic.answer(rows, wanted, layout.ROLES)
            self._critic.learn(
                squared_errors(own, wanted[:, : layout.ROLES]) / layout.MOST_SEATS + rest, progress
            )
        for which in in_batches(torch.arange(len(prices), device=machine.device), machine.rows, rng):
            rows, choices = describe(machine, played.forks.states, which)
            wanted = self._wanted_moves(rows)
            for copy in (self._actor, self._understudy):
                own, rest = copy.answer(rows, wanted, OUTPUTS)
                apart = divergence(move_scores(own, choices), move_scores(wanted, choices))
                copy.learn(prices[which] * apart + rest, progress)

    def update(self, network: Network) -> Network:
        actor, understudy, judge = (
            each.average.arrays() for each in (self._actor, self._understudy, self._critic)
        )
        return replace(network, actor=actor, critic=judge, understudy=understudy)


def divergence(scores: Tensor, wanted: Tensor) -> Tensor:
    """By row, how far the chances that these scores give are from the wanted ones."""
    total = torch.zeros_like(scores[:, 0])
    for softness in SOFTNESSES:
        own, theirs = ((each / softness).log_softmax(1) for each in (scores, wanted))
        total = total + softness * (theirs.exp() * (theirs - own)).sum(1)
    return total
