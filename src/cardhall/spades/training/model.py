"""The network in PyTorch, and its optimiser."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from cardhall.spades.engine import critic, inputs, layout
from cardhall.spades.engine.choices import OUTPUTS
from cardhall.spades.engine.network import Matrices
from cardhall.spades.training.forecasts import FORECASTS, TRICK_FORECASTS
from cardhall.spades.training.machines import Machine
from cardhall.spades.training.muon import Muon

LUCK = OUTPUTS + FORECASTS
"""The actor's last output: how much luck there is in comparing its moves."""

ACTOR_SIZES = (inputs.SIZE, 384, 256, 256, LUCK + 1)
CRITIC_SIZES = (critic.SIZE, 384, 256, 256, layout.ROLES + TRICK_FORECASTS)
UNDERSTUDY_SIZES = (inputs.SIZE, 256, 128, 128, OUTPUTS)
IMITATION_SIZES = (inputs.SIZE, 256, 256, OUTPUTS)
WEIGHT_DECAY = 0.02

ALIGNMENT = 8
"""A GPU multiplies several times faster if each row of a matrix holds a multiple of this."""

SMALL_UNIT, MOST_PRESSURE = 2.0, 1e-3
"""A unit at this many times its layer's mean counts as half active. An active one costs at most this."""

NO_CHOICE = -1e4
"""The score of a row of choices past the last."""


class Perceptron(nn.Module):
    def __init__(self, matrices: Matrices, machine: Machine) -> None:
        super().__init__()
        self.precision = machine.precision
        self.matrices = [torch.tensor(matrix, device=machine.device) for matrix in matrices]
        # The parameters are views into matrices laid out as `Network` has them.
        self.weights = nn.ParameterList(matrix[:-1] for matrix in self.matrices)
        self.biases = nn.ParameterList(matrix[-1] for matrix in self.matrices)

    def forward(self, units: Tensor, gates: Tensor | None = None) -> Tensor:
        return self.layers(units, gates)[-1]

    def layers(self, units: Tensor, gates: Tensor | None = None) -> list[Tensor]:
        """Each hidden layer's units, and then the outputs. `gates` multiply the last hidden layer."""
        *hidden, (weight, bias) = (
            (weight.to(self.precision), bias.to(self.precision))
            for weight, bias in zip(self.weights, self.biases, strict=True)
        )
        found = [units]
        for weights, biases in hidden:
            found.append(torch.addmm(biases, found[-1], weights).relu_())
        units = found[-1] if gates is None else found[-1] * gates.to(self.precision)
        padding = (0, -len(bias) % ALIGNMENT)
        outputs = torch.addmm(nn.functional.pad(bias, padding), units, nn.functional.pad(weight, padding))
        return [*found[1:], outputs[:, : len(bias)].float()]

    def arrays(self) -> Matrices:
        return tuple(matrix.cpu().numpy() for matrix in self.matrices)


def untrained(sizes: Sequence[int]) -> Matrices:
    matrices = [torch.randn(rows + 1, width) * (2 / rows) ** 0.5 for rows, width in pairwise(sizes)]
    for matrix in matrices:
        matrix[-1] = 0
    matrices[-1] *= 0.1
    return tuple(matrix.numpy() for matrix in matrices)


def widened(matrices: Matrices, widths: Sequence[int]) -> Matrices:
    """The same function with hidden layers at least this wide. The old units ignore the new ones at first."""
    hidden = [max(width, old.shape[1]) for width, old in zip(widths, matrices[:-1], strict=True)]
    wide = untrained([len(matrices[0]) - 1, *hidden, matrices[-1].shape[1]])
    for new, old in zip(wide, matrices, strict=True):
        kept = new[:, : old.shape[1]]
        kept[:] = 0
        kept[: len(old) - 1], kept[-1] = old[:-1], old[-1]
    return wide


class Optimiser:
    """Muon for the hidden layers, which learns more from each hand than Adam does, and Adam for the rest."""

    def __init__(self, model: Perceptron, *others: Tensor) -> None:
        *hidden, last = model.weights
        self.muon = Muon(hidden, WEIGHT_DECAY, model.precision)
        self.adam = torch.optim.AdamW(
            [last, *model.biases, *others], betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True
        )

    def step(self, losses: Tensor, rate: float) -> None:
        torch.autograd.backward(losses.mean())
        self.muon.step(rate)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        self.adam.zero_grad()


class Sparsity:
    """Holds each hidden layer to about so many units above zero, since the search pays for only those."""

    def __init__(self, active: Sequence[int], device: torch.device) -> None:
        self.active = torch.tensor(active, device=device)
        self.pressure = torch.full((len(active),), MOST_PRESSURE / 10, device=device)

    def losses(self, hidden: Sequence[Tensor]) -> Tensor:
        """By row. Each call presses harder on a layer that is over its number, and less on one under it."""
        counts = torch.stack([units[:256].count_nonzero() / len(units[:256]) for units in hidden])
        change = (0.03 * (counts / self.active - 1).clamp(-0.2, 0.2)).exp()
        self.pressure = (self.pressure * change).clamp(MOST_PRESSURE / 1000, MOST_PRESSURE)
        # A smooth count. It presses on the units that are nearly zero, and hardly at all on the rest.
        smooth = [
            (units / (units + SMALL_UNIT * units.mean(1, keepdim=True) + 1e-6)).sum(1) for units in hidden
        ]
        return self.pressure @ torch.stack(smooth).float()


def move_scores(outputs: Tensor, choices: Tensor) -> Tensor:
    """By row and choice, the sum of the outputs that speak for it."""
    scores = outputs.gather(1, choices[:, :, 1:].flatten(1)).view(len(outputs), -1, 3).sum(2)
    return scores.masked_fill(choices[:, :, -1] == 0, NO_CHOICE)


def squared_errors(outputs: Tensor, targets: Tensor) -> Tensor:
    return (outputs - targets).square().sum(1)
