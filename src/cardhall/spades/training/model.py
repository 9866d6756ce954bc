"""The network in PyTorch, and its optimiser."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from cardhall.spades.engine import Array, critic, inputs, layout
from cardhall.spades.engine.choices import OUTPUTS
from cardhall.spades.training.forecasts import FORECASTS, TRICK_FORECASTS
from cardhall.spades.training.muon import Muon

LUCK = OUTPUTS + FORECASTS
"""The actor's last output: how much luck there is in comparing its moves."""

ACTOR_SIZES = (inputs.SIZE, 384, 256, 256, LUCK + 1)
CRITIC_SIZES = (critic.SIZE, 384, 256, 256, layout.ROLES + TRICK_FORECASTS)
UNDERSTUDY_SIZES = (inputs.SIZE, 256, 128, 128, OUTPUTS)
IMITATION_SIZES = (inputs.SIZE, 256, 256, OUTPUTS)
WEIGHT_DECAY = 0.02

NO_CHOICE = -1e4
"""The score of a row of choices past the last."""

# bfloat16 doubles the speed where the processor has it, and crawls where it has not.
PRECISION = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


class Perceptron(nn.Module):
    def __init__(self, matrices: Sequence[Array]) -> None:
        super().__init__()
        self.matrices = [torch.tensor(matrix) for matrix in matrices]
        # The parameters are views into matrices laid out as `Network` has them.
        self.weights = nn.ParameterList(matrix[:-1] for matrix in self.matrices)
        self.biases = nn.ParameterList(matrix[-1] for matrix in self.matrices)

    @classmethod
    def untrained(cls, sizes: Sequence[int]) -> "Perceptron":
        matrices = [torch.randn(rows + 1, width) * (2 / rows) ** 0.5 for rows, width in pairwise(sizes)]
        for matrix in matrices:
            matrix[-1] = 0
        matrices[-1] *= 0.1
        return cls([matrix.numpy() for matrix in matrices])

    def forward(self, units: Tensor, gates: Tensor | None = None) -> Tensor:
        return self.layers(units, gates)[-1]

    def layers(self, units: Tensor, gates: Tensor | None = None) -> list[Tensor]:
        """Each hidden layer's units, and then the outputs. `gates` multiply the last hidden layer."""
        *hidden, (last_weight, last_bias) = (
            (weight.to(PRECISION), bias.to(PRECISION))
            for weight, bias in zip(self.weights, self.biases, strict=True)
        )
        found = [units.to(PRECISION)]
        for weight, bias in hidden:
            found.append(torch.addmm(bias, found[-1], weight).relu_())
        gated = found[-1] if gates is None else found[-1] * gates.to(PRECISION)
        return [*found[1:], torch.addmm(last_bias, gated, last_weight).float()]

    def arrays(self) -> tuple[Array, ...]:
        return tuple(matrix.numpy() for matrix in self.matrices)


class Optimiser:
    """Muon for the hidden layers, which learns more from each hand than Adam does, and Adam for the rest."""

    def __init__(self, model: Perceptron, *others: Tensor) -> None:
        *hidden, last = model.weights
        self.muon = Muon(hidden, WEIGHT_DECAY, PRECISION)
        self.adam = torch.optim.AdamW(
            [last, *model.biases, *others], betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True
        )

    def step(self, losses: Tensor, rate: float) -> None:
        torch.autograd.backward(losses.mean())
        self.muon.step(rate)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        self.adam.zero_grad()


def move_scores(outputs: Tensor, choices: Array) -> Tensor:
    """By row and choice, the sum of the outputs that speak for it."""
    scores = (
        outputs.gather(1, torch.from_numpy(choices[:, :, 1:]).flatten(1)).view(len(outputs), -1, 3).sum(2)
    )
    return scores.masked_fill(torch.from_numpy(~choices.any(2)), NO_CHOICE)


def squared_errors(outputs: Tensor, targets: Array) -> Tensor:
    return (outputs - torch.from_numpy(targets)).square().sum(1)
