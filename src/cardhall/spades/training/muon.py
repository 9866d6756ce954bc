"""The Muon optimiser. PyTorch's own always works in bfloat16, which crawls on a processor without it."""

from collections.abc import Sequence

import torch
from torch import Tensor

MOMENTUM = 0.9
ROUNDS = 4
QUINTIC = (3.4445, -4.775, 2.0315)
"""The odd polynomial that each round applies to the singular values, to draw them towards 1."""

ADAM_STEP = 0.2
"""The usual size of Adam's step for each weight. Matching it lets the two share a learning rate."""


class Muon:
    def __init__(self, matrices: Sequence[Tensor], decay: float, precision: torch.dtype) -> None:
        self.matrices, self.decay, self.precision = matrices, decay, precision
        self.momenta = [torch.zeros_like(matrix) for matrix in matrices]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """Moves each matrix against its gradient, and clears that."""
        for matrix, momentum in zip(self.matrices, self.momenta, strict=True):
            gradient, matrix.grad = matrix.grad, None
            if gradient is not None:
                ahead = gradient.lerp(momentum.lerp_(gradient, 1 - MOMENTUM), MOMENTUM)
                size = rate * ADAM_STEP * max(matrix.shape) ** 0.5
                matrix.mul_(1 - rate * self.decay).sub_(_orthogonal(ahead.to(self.precision)), alpha=size)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Roughly the nearest orthogonal matrix, by Newton-Schulz iteration."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    linear, cubic, quintic = QUINTIC
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(ROUNDS):
        square = matrix @ matrix.T
        factor = square.addmm(square, square, beta=cubic, alpha=quintic)
        matrix = matrix.addmm(factor, matrix, beta=linear)
    return matrix
