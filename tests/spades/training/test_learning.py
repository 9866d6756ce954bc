"""The losses and the optimiser."""

import pytest

from cardhall.spades.engine.network import points_between

pytest.importorskip("torch")

import torch

from cardhall.spades.training.learner import LEAST_LUCK, USUAL_LUCK, gap_losses
from cardhall.spades.training.model import NO_CHOICE, Optimiser, Perceptron
from cardhall.spades.training.muon import Muon
from cardhall.spades.training.trials import Decisions
from cardhall.spades.training.understudy import ACTIVE_SHARE, Sparsity, divergence

PRICE = 4.0

# Its threads spin while they wait for each other, and so crawl beside other tests.
torch.set_num_threads(1)


def two_moves_tried(*worth):
    """Three rows alike."""
    batch = Decisions.empty(3)
    batch.tried[:], batch.prices[:], batch.worth[:, : len(worth)] = 2, PRICE, worth
    return batch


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


def test_the_understudy_is_held_to_the_actors_gaps_and_most_of_all_to_the_close_ones():
    wanted = torch.tensor([[0, -1, -9, NO_CHOICE]]).expand(3, -1)
    scores = torch.tensor([[5, 4, -4, NO_CHOICE], [0, -1, -7, NO_CHOICE], [0, 1, -9, NO_CHOICE]])
    shifted, far_one_wrong, close_one_wrong = divergence(scores, wanted).tolist()
    assert shifted == pytest.approx(0, abs=1e-5)
    assert 0.001 < far_one_wrong < close_one_wrong / 5


def test_a_layer_is_held_to_about_its_share_of_active_units(monkeypatch):
    monkeypatch.setattr("cardhall.spades.training.understudy.MOST_PRESSURE", 0.05)
    torch.manual_seed(0)
    model, sparsity = Perceptron.untrained((8, 64, 8)), Sparsity(1)
    optimiser = Optimiser(model)
    for _ in range(400):
        *hidden, outputs = model.layers(rows := torch.randn(64, 8))
        optimiser.step((outputs - (2 * rows).sin()).square().mean(1) + sparsity.losses(hidden), 0.01)
    assert hidden[0].count_nonzero() / hidden[0].numel() == pytest.approx(ACTIVE_SHARE, abs=0.04)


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
