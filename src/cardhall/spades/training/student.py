"""A network that is being trained."""

from threading import Lock

from torch import Tensor

from cardhall.spades.engine.network import Matrices
from cardhall.spades.training.model import Optimiser, Perceptron

WARM_UP_STEPS = 30
AVERAGING = 0.003


class Student:
    """It also keeps the running mean of its weights, which does better than any one step's."""

    def __init__(self, matrices: Matrices, rate: float) -> None:
        self.model, self.average = Perceptron(matrices), Perceptron(matrices)
        self.optimiser, self.rate, self.steps = Optimiser(self.model), rate, 0
        self.lock = Lock()

    def learn(self, losses: Tensor, progress: float) -> None:
        """`progress` runs from 0 to 1 over the whole of training."""
        self.steps += 1
        self.optimiser.step(losses, self.rate * (1.02 - progress) * min(self.steps / WARM_UP_STEPS, 1))
        for mean, matrix in zip(self.average.matrices, self.model.matrices, strict=True):
            mean.lerp_(matrix, AVERAGING)
