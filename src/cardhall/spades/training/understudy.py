"""Keeps the understudy a copy of the actor, and quick to search with."""

from collections.abc import Sequence

import torch
from torch import Tensor

from cardhall.spades.engine.network import Matrices
from cardhall.spades.training.model import move_scores
from cardhall.spades.training.student import Student
from cardhall.spades.training.trials import Decisions

RATE = 1e-3

SOFTNESSES = (1.0, 3.0)
"""The first attends to close choices, and the second keeps the wide gaps about right."""

ACTIVE_SHARE = 0.22
"""Of each hidden layer's units. The search pays only for those above zero."""

SMALL_UNIT, MOST_PRESSURE = 2.0, 1e-3
"""A unit at this many times its layer's mean counts as half active. An active one costs at most this."""


class Understudy(Student):
    def __init__(self, matrices: Matrices) -> None:
        super().__init__(matrices, RATE)
        self._sparsity = Sparsity(len(matrices) - 1)

    def copy(self, batch: Decisions, wanted: Tensor, progress: float) -> None:
        """Learns to score every move on offer as the actor's outputs, `wanted`, do."""
        *hidden, own = self.model.layers(torch.from_numpy(batch.inputs))
        apart = divergence(move_scores(own, batch.offered), move_scores(wanted, batch.offered))
        self.learn(torch.from_numpy(batch.prices) * apart + self._sparsity.losses(hidden), progress)


def divergence(scores: Tensor, wanted: Tensor) -> Tensor:
    """By row, how far the chances that these scores give are from the wanted ones."""
    total = torch.zeros(len(scores))
    for softness in SOFTNESSES:
        own, theirs = ((each / softness).log_softmax(1) for each in (scores, wanted))
        total = total + softness * (theirs.exp() * (theirs - own)).sum(1)
    return total


class Sparsity:
    """Holds each hidden layer to about `ACTIVE_SHARE` of its units above zero."""

    def __init__(self, layers: int) -> None:
        self._pressure = torch.full((layers,), MOST_PRESSURE / 10)

    def losses(self, hidden: Sequence[Tensor]) -> Tensor:
        """By row. Each call presses harder on a layer that is over its share, and less on one under it."""
        shares = torch.stack([units.count_nonzero() / units.numel() for units in hidden])
        change = (0.03 * (shares / ACTIVE_SHARE - 1).clamp(-0.2, 0.2)).exp()
        self._pressure = (self._pressure * change).clamp(MOST_PRESSURE / 1000, MOST_PRESSURE)
        # A smooth count. It presses on the units that are nearly zero, and hardly at all on the rest.
        smooth = [
            (units / (units + SMALL_UNIT * units.mean(1, keepdim=True) + 1e-6)).sum(1) for units in hidden
        ]
        return self._pressure @ torch.stack(smooth).float()
