"""One step of learning on each fresh batch, for the actor or for the critic."""

import numpy as np
import torch
from torch import Tensor

from cardhall.spades.engine import critic, layout
from cardhall.spades.engine.choices import OUTPUTS
from cardhall.spades.engine.network import WIDE_GAP, Network, points_between
from cardhall.spades.training.model import LUCK, move_scores, squared_errors
from cardhall.spades.training.student import Student
from cardhall.spades.training.trials import MOST_TRIED, Decisions, Positions
from cardhall.spades.training.understudy import Understudy

ACTOR_RATE, CRITIC_RATE = 3e-4, 1.2e-3
ACTOR_FORECAST_WEIGHT, CRITIC_FORECAST_WEIGHT = 0.5, 0.15

USUAL_LUCK, LEAST_LUCK = 25.0, 5.0
"""In points, how far the gap between two lines strays from its mean."""

LUCK_POWER = 0.7
"""How much less a decision counts for the luck in it. Not the full 2, as luck and high stakes go together."""


class Learner:
    def __init__(self, network: Network) -> None:
        self._actor, self._critic = Student(network.actor, ACTOR_RATE), Student(network.critic, CRITIC_RATE)
        self._understudy = Understudy(network.understudy) if network.understudy else None
        self.imitation, self.styles, self.odds = network.imitation, network.styles, network.odds

    def network(self) -> Network:
        actor, judge = self._actor.average.arrays(), self._critic.average.arrays()
        understudy = self._understudy.average.arrays() if self._understudy else ()
        return Network(actor, judge, self.imitation, self.styles, self.odds, understudy)

    def step(self, batch: Decisions | Positions, progress: float) -> None:
        if isinstance(batch, Decisions):
            self._teach_actor(batch, progress)
        else:
            self._teach_critic(batch, progress)

    def _teach_actor(self, batch: Decisions, progress: float) -> None:
        with self._actor.lock:
            outputs = self._actor.model(torch.from_numpy(batch.inputs))
            forecasts = squared_errors(outputs[:, OUTPUTS:LUCK], batch.forecasts)
            moves = gap_losses(move_scores(outputs, batch.choices), outputs[:, LUCK], batch)
            self._actor.learn(moves + ACTOR_FORECAST_WEIGHT * forecasts, progress)
        if self._understudy:
            with self._understudy.lock:
                self._understudy.copy(batch, outputs.detach(), progress)

    def _teach_critic(self, batch: Positions, progress: float) -> None:
        with self._critic.lock:
            outputs = self._critic.model(torch.from_numpy(batch.inputs))
            forecasts = squared_errors(outputs[:, layout.ROLES :], batch.forecasts)
            worth = squared_errors(outputs[:, : layout.ROLES], batch.worth / np.float32(critic.UNIT))
            self._critic.learn(worth / layout.MOST_SEATS + CRITIC_FORECAST_WEIGHT * forecasts, progress)


def gap_losses(scores: Tensor, luck: Tensor, batch: Decisions) -> Tensor:
    """By row, a loss whose slope moves each gap in score towards the gap between the two lines' worth.

    It also teaches `luck` the logarithm of the errors' size, over the usual. A lucky row counts for less.
    """
    tried = torch.from_numpy(np.arange(1, MOST_TRIED) < batch.tried[:, None])
    gains = torch.from_numpy(batch.worth[:, 1:] - batch.worth[:, :1])
    price = torch.from_numpy(batch.prices[:, None])
    gaps = scores[:, 1:] - scores[:, :1]
    with torch.no_grad():
        # Past twice the wide gap, only which move is better matters.
        known = gaps.clamp(-2 * WIDE_GAP, 2 * WIDE_GAP)
        errors = (points_between(known, price) - gains) * tried
        expected = (USUAL_LUCK * luck.exp()).clamp(min=LEAST_LUCK)
        surprise: Tensor = (errors.abs().sum(1) / tried.sum(1) + LEAST_LUCK) / expected
        weights: Tensor = (USUAL_LUCK / expected[:, None]) ** LUCK_POWER / (1 + (gaps / WIDE_GAP) ** 2)
    return torch.sum(weights * errors * gaps, 1) + (1 - surprise) * luck
