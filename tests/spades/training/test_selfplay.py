"""What self-play writes down for the networks to learn from."""

import numpy as np
import pytest

from cardhall.spades.engine import layout
from cardhall.spades.engine.network import shipped
from cardhall.spades.training.selfplay import SelfPlay
from cardhall.spades.training.trials import Decisions, Positions


@pytest.fixture(scope="module")
def batches():
    found = {}
    for batch in SelfPlay(0).batches(shipped(), 1000, trials=True):
        found.setdefault(type(batch), batch._make(column.copy() for column in batch))
        if len(found) == 2:
            break
    return found


def outputs(matrices, units):
    for depth, matrix in enumerate(matrices):
        units = (np.maximum(units, 0) if depth else units) @ matrix[:-1] + matrix[-1]
    return units


def test_a_move_that_the_network_scores_far_higher_comes_out_ahead(batches):
    batch = batches[Decisions]
    units = outputs(shipped().actor, batch.inputs)
    made, other = (np.take_along_axis(units, batch.choices[:, place, 1:], 1).sum(1) for place in (0, 1))
    gains = (batch.worth[:, 0] - batch.worth[:, 1])[made - other > 6]
    assert gains.mean() > 3 * gains.std() / len(gains) ** 0.5


def test_the_moves_tried_are_among_those_on_offer(batches):
    batch = batches[Decisions]
    for offered, choices, tried in zip(
        batch.offered.tolist(), batch.choices.tolist(), batch.tried, strict=True
    ):
        assert all(choice in offered for choice in choices[:tried])
    assert (batch.offered.any(2).sum(1) > batch.tried).mean() > 0.3


def test_the_critics_targets_are_what_it_has_learnt_to_expect(batches):
    batch = batches[Positions]
    expected = outputs(shipped().critic, batch.inputs)
    for role in (layout.ME, layout.LEFT, layout.PARTNER_ROLE):
        assert np.corrcoef(expected[:, role], batch.worth[:, role])[0, 1] > 0.8
