"""One step of learning on each fresh batch, for the actor or for the critic."""

from dataclasses import replace

import torch
from torch import Tensor

from cardhall.spades.engine import critic, layout
from cardhall.spades.engine.choices import OUTPUTS
from cardhall.spades.engine.network import WIDE_GAP, Matrices, Network, points_between
from cardhall.spades.training.lockstep import Players
from cardhall.spades.training.machines import Machine
from cardhall.spades.training.model import LUCK, Optimiser, Perceptron, move_scores, squared_errors
from cardhall.spades.training.selfplay import Played
from cardhall.spades.training.trials import Decisions, Trials

ACTOR_RATE, CRITIC_RATE = 3e-4, 1.2e-3
WARM_UP_STEPS = 30

ACTOR_FORECAST_WEIGHT, CRITIC_FORECAST_WEIGHT = 0.5, 0.15
AVERAGING = 0.003

USUAL_LUCK, LEAST_LUCK = 25.0, 5.0
"""In points, how far the gap between two lines strays from its mean."""

LUCK_POWER = 0.7
"""How much less a decision counts for the luck in it. Not the full 2, as luck and high stakes go together."""


class Student:
    """A network, and the running mean of its weights, which does better than any one step's."""

    def __init__(self, matrices: Matrices, rate: float, machine: Machine) -> None:
        self.model, self.average = Perceptron(matrices, machine), Perceptron(matrices, machine)
        self.optimiser, self.rate, self.steps = Optimiser(self.model), rate, 0

    def learn(self, losses: Tensor, progress: float) -> None:
        """`progress` runs from 0 to 1 over the whole of training."""
        self.steps += 1
        self.optimiser.step(losses, self.rate * (1.02 - progress) * min(self.steps / WARM_UP_STEPS, 1))
        for mean, matrix in zip(self.average.matrices, self.model.matrices, strict=True):
            mean.lerp_(matrix, AVERAGING)


class Learner:
    """Learns from how the hands turn out. The actor waits until `actor_from` of the run has gone by."""

    def __init__(self, network: Network, machine: Machine, actor_from: float) -> None:
        self._actor = Student(network.actor, ACTOR_RATE, machine)
        self._critic = Student(network.critic, CRITIC_RATE, machine)
        self._actor_from = actor_from

    def learn(self, players: Players, played: Played, rng: torch.Generator, progress: float) -> None:
        trials = Trials(players, played, rng)
        for positions in trials.positions():
            outputs = self._critic.model(positions.inputs)
            forecasts = squared_errors(outputs[:, layout.ROLES :], positions.forecasts)
            worth = squared_errors(outputs[:, : layout.ROLES], positions.worth / critic.UNIT)
            self._critic.learn(worth / layout.MOST_SEATS + CRITIC_FORECAST_WEIGHT * forecasts, progress)
        for decisions in trials.decisions() if progress >= self._actor_from else ():
            outputs = self._actor.model(decisions.inputs)
            forecasts = squared_errors(outputs[:, OUTPUTS:LUCK], decisions.forecasts)
            moves = gap_losses(move_scores(outputs, decisions.choices), outputs[:, LUCK], decisions)
            self._actor.learn(moves + ACTOR_FORECAST_WEIGHT * forecasts, progress)

    def update(self, network: Network) -> Network:
        """The understudy is dropped, since it no longer plays as the actor does."""
        actor, judge = self._actor.average.arrays(), self._critic.average.arrays()
        return replace(network, actor=actor, critic=judge, understudy=())


def gap_losses(scores: Tensor, luck: Tensor, batch: Decisions) -> Tensor:
    """By row, a loss whose slope moves each gap in score towards the gap between the two lines' worth.

    It also teaches `luck` the logarithm of the errors' size, over the usual. A lucky row counts for less.
    """
    tried, gaps = batch.tried[:, 1:], scores[:, 1:] - scores[:, :1]
    with torch.no_grad():
        gains = batch.worth[:, 1:] - batch.worth[:, :1]
        # Past twice the wide gap, only which move is better matters.
        known = gaps.clamp(-2 * WIDE_GAP, 2 * WIDE_GAP)
        errors = (points_between(known, batch.prices[:, None]) - gains) * tried
        expected = (USUAL_LUCK * luck.exp()).clamp(min=LEAST_LUCK)
        surprise: Tensor = (errors.abs().sum(1) / tried.sum(1) + LEAST_LUCK) / expected
        weights: Tensor = (USUAL_LUCK / expected[:, None]) ** LUCK_POWER / (1 + (gaps / WIDE_GAP) ** 2)
    return torch.sum(weights * errors * gaps, 1) + (1 - surprise) * luck
