"""One step of learning on each fresh batch, for the actor or for the critic."""

from threading import Lock

import numpy as np
import torch
from torch import Tensor

from cardhall.spades.engine import critic, layout
from cardhall.spades.engine.choices import OUTPUTS
from cardhall.spades.engine.network import POINTS_PER_SCORE, WIDE_GAP, Matrices, Network, points_between
from cardhall.spades.training.model import LUCK, Optimiser, Perceptron, move_scores, squared_errors
from cardhall.spades.training.trials import MOST_TRIED, Decisions, Positions

ACTOR_RATE, CRITIC_RATE = 3e-4, 1.2e-3
WARM_UP_STEPS = 30

ACTOR_FORECAST_WEIGHT, CRITIC_FORECAST_WEIGHT = 0.5, 0.15
AVERAGING = 0.003

USUAL_LUCK, LEAST_LUCK = 25.0, 5.0
"""In points, how far the gap between two lines strays from its mean."""

LUCK_POWER = 0.7
"""How much less a decision counts for the luck in it. Not the full 2, as luck and high stakes go together."""


class _Student:
    """A network, and the running mean of its weights, which does better than any one step's."""

    def __init__(self, matrices: Matrices, rate: float) -> None:
        self.model, self.average = Perceptron(matrices), Perceptron(matrices)
        self.optimiser, self.rate, self.steps = Optimiser(self.model), rate, 0
        self.lock = Lock()

    def learn(self, losses: Tensor, progress: float) -> None:
        self.steps += 1
        self.optimiser.step(losses, self.rate * (1.02 - progress) * min(self.steps / WARM_UP_STEPS, 1))
        for mean, matrix in zip(self.average.matrices, self.model.matrices, strict=True):
            mean.lerp_(matrix, AVERAGING)


class Learner:
    def __init__(self, network: Network) -> None:
        self.actor, self.critic = _Student(network.actor, ACTOR_RATE), _Student(network.critic, CRITIC_RATE)
        self.imitation, self.styles, self.odds = network.imitation, network.styles, network.odds

    def network(self) -> Network:
        actor, judge = self.actor.average.arrays(), self.critic.average.arrays()
        return Network(actor, judge, self.imitation, self.styles, self.odds)

    def step(self, batch: Decisions | Positions, progress: float) -> None:
        """Learns from the batch. `progress` runs from 0 to 1 over the whole of training."""
        student = self.actor if isinstance(batch, Decisions) else self.critic
        with student.lock:
            outputs = student.model(torch.from_numpy(batch.inputs))
            if isinstance(batch, Decisions):
                forecasts = squared_errors(outputs[:, OUTPUTS:LUCK], batch.forecasts)
                moves = gap_losses(move_scores(outputs, batch.choices), outputs[:, LUCK], batch)
                student.learn(moves + ACTOR_FORECAST_WEIGHT * forecasts, progress)
            else:
                forecasts = squared_errors(outputs[:, layout.ROLES :], batch.forecasts)
                worth = squared_errors(outputs[:, : layout.ROLES], batch.worth / np.float32(critic.UNIT))
                student.learn(worth / layout.MOST_SEATS + CRITIC_FORECAST_WEIGHT * forecasts, progress)


def gap_losses(scores: Tensor, luck: Tensor, batch: Decisions) -> Tensor:
    """By row, a loss whose slope moves each gap in score towards the gap between the two lines' worth.

    It also teaches `luck` the logarithm of the errors' size, over the usual. A lucky row counts for less.
    """
    tried = torch.from_numpy(np.arange(1, MOST_TRIED) < batch.tried[:, None])
    gains = torch.from_numpy(batch.worth[:, 1:] - batch.worth[:, :1])
    price = torch.from_numpy(np.array(POINTS_PER_SCORE, np.float32)[batch.phases, None])
    gaps = scores[:, 1:] - scores[:, :1]
    with torch.no_grad():
        # Past twice the wide gap, only which move is better matters.
        known = gaps.clamp(-2 * WIDE_GAP, 2 * WIDE_GAP)
        errors = (points_between(known, price) - gains) * tried
        expected = (USUAL_LUCK * luck.exp()).clamp(min=LEAST_LUCK)
        surprise: Tensor = (errors.abs().sum(1) / tried.sum(1) + LEAST_LUCK) / expected
        weights: Tensor = (USUAL_LUCK / expected[:, None]) ** LUCK_POWER / (1 + (gaps / WIDE_GAP) ** 2)
    return torch.sum(weights * errors * gaps, 1) + (1 - surprise) * luck
