"""The losses, the optimiser and the shapes of a network."""

import numpy as np
import pytest

from cardhall.spades.engine.network import points_between

pytest.importorskip("torch")

import torch

from cardhall.spades.training import machines
from cardhall.spades.training.learner import LEAST_LUCK, USUAL_LUCK, gap_losses
from cardhall.spades.training.model import NO_CHOICE, Optimiser, Perceptron, Sparsity, untrained, widened
from cardhall.spades.training.muon import Muon
from cardhall.spades.training.pupil import divergence
from cardhall.spades.training.trials import Decisions

EXACT = machines.cpu()._replace(precision=torch.float32)
PRICE = 4.0


def two_moves_tried(*worth):
    """Three rows alike."""
    tried = (torch.arange(len(worth)) < 2).expand(3, -1)
    return Decisions(None, None, torch.full((3,), PRICE), None, tried, torch.tensor(worth).expand(3, -1))


def test_a_gap_in_score_moves_towards_the_gap_in_worth_whatever_the_deal_was_worth():
    batch = two_moves_tried(100, 100 + points_between(3, PRICE), -500)
    scores = torch.zeros(batch.worth.shape)
    scores[:, 1] = torch.tensor([1.0, 3.0, 5.0])
    gap_losses(scores.requires_grad_(), torch.zeros(3), batch).sum().backward()
    too_narrow, right, too_wide = scores.grad[:, 1].tolist()
    assert too_narrow < -1 < right == pytest.approx(0, abs=1e-4) and too_wide > 1
    assert not scores.grad[:, 2:].any()


def test_a_decision_counts_for_less_the_more_luck_is_expected_in_it_and_that_is_learnt_too():
    batch = two_moves_tried(0, USUAL_LUCK - LEAST_LUCK)
    scores = torch.zeros(batch.worth.shape, requires_grad=True)
    luck = torch.tensor([-1.0, 0.0, 1.0], requires_grad=True)
    gap_losses(scores, luck, batch).sum().backward()
    calm, usual, wild = scores.grad[:, 1].tolist()
    assert calm < usual < wild < 0
    too_little, right, too_much = luck.grad.tolist()
    assert too_little < -0.5 < right == pytest.approx(0, abs=1e-4) and too_much > 0.5


def test_a_pupil_is_held_to_its_teachers_gaps_and_most_of_all_to_the_close_ones():
    wanted = torch.tensor([[0, -1, -9, NO_CHOICE]]).expand(3, -1)
    scores = torch.tensor([[5, 4, -4, NO_CHOICE], [0, -1, -7, NO_CHOICE], [0, 1, -9, NO_CHOICE]])
    shifted, far_one_wrong, close_one_wrong = divergence(scores, wanted).tolist()
    assert shifted == pytest.approx(0, abs=1e-5)
    assert 0.001 < far_one_wrong < close_one_wrong / 5


def test_a_widened_network_answers_as_before_and_its_new_units_can_learn():
    torch.manual_seed(0)
    narrow = tuple(matrix + np.float32(0.1) for matrix in untrained((6, 8, 20, 3)))
    wide, rows = Perceptron(widened(narrow, (16, 12)), EXACT), torch.randn(50, 6)
    assert [matrix.shape[1] for matrix in wide.matrices] == [16, 20, 3]
    assert torch.allclose(wide(rows), Perceptron(narrow, EXACT)(rows), atol=1e-4)
    wide(rows).sum().backward()
    assert wide.weights[1].grad[8:].any(1).all()


def test_a_layer_is_held_to_about_its_number_of_active_units(monkeypatch):
    monkeypatch.setattr("cardhall.spades.training.model.MOST_PRESSURE", 0.05)
    torch.manual_seed(0)
    model, sparsity = Perceptron(untrained((8, 64, 8)), EXACT), Sparsity([12], EXACT.device)
    optimiser = Optimiser(model)
    for _ in range(400):
        *hidden, outputs = model.layers(rows := torch.randn(64, 8))
        optimiser.step((outputs - rows).square().mean(1) + sparsity.losses(hidden), 0.01)
    assert 8 < hidden[0].count_nonzero() / len(rows) < 16


@pytest.mark.parametrize("shape", [(24, 40), (40, 24)])
@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_muon_moves_weights_as_pytorchs_does_in_either_precision(shape, precision):
    start, *gradients = torch.randn(6, *shape, generator=torch.Generator().manual_seed(0))
    ours, theirs = (start.clone().requires_grad_() for _ in range(2))
    muon = Muon([ours], 0.1, getattr(torch, precision))
    reference = torch.optim.Muon(
        [theirs], lr=0.01, weight_decay=0.1, momentum=0.9, ns_steps=4, adjust_lr_fn="match_rms_adamw"
    )
    for gradient in gradients:
        (ours * gradient).sum().backward()
        muon.step(0.01)
        theirs.grad = gradient
        reference.step()
    assert (ours - theirs).norm() < 0.03 * (theirs - start).norm()
