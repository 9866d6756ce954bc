import csv
from random import Random

import numpy as np
import pytest

from cardhall.i18n import Refusal
from cardhall.spades import PRESETS, Rules
from cardhall.spades.engine.network import POINTS_PER_SCORE, Network, points_between, shipped
from cardhall.spades.rules.options import DEFAULTS
from cardhall.spades.training import selfplay
from cardhall.spades.training.setups import HOUSE_RULES, PRESET_SHARES, draw_rules
from cardhall.spades.training.trials import Decisions


def test_training_meets_every_preset_and_every_option():
    dealt_by_a_hall = DEFAULTS.keys() - {"renege_tricks", "renege_gives_tricks"}
    assert (PRESET_SHARES.keys(), HOUSE_RULES.keys()) == (PRESETS.keys(), dealt_by_a_hall)
    rng = Random(0)
    drawn = [draw_rules(rng) for _ in range(2000)]
    assert {key for rules in drawn for key in rules.to_json()} == dealt_by_a_hall
    assert 0.4 < drawn.count(Rules()) / len(drawn) < 0.5


def test_a_move_that_the_network_scores_far_higher_comes_out_ahead_in_self_play():
    batches = selfplay.SelfPlay(0).batches(shipped(), 1000, trials=True)
    batch = next(batch for batch in batches if isinstance(batch, Decisions))
    units = batch.inputs
    for depth, matrix in enumerate(shipped().actor):
        units = (np.maximum(units, 0) if depth else units) @ matrix[:-1] + matrix[-1]
    made, other = (np.take_along_axis(units, batch.choices[:, place, 1:], 1).sum(1) for place in (0, 1))
    gains = (batch.worth[:, 0] - batch.worth[:, 1])[made - other > 6]
    assert gains.mean() > 3 * gains.std() / len(gains) ** 0.5


def test_a_gap_in_score_moves_towards_the_gap_in_worth_whatever_the_deal_was_worth():
    torch = pytest.importorskip("torch")
    from cardhall.spades.training.learner import gap_losses

    batch = Decisions.empty(3)
    batch.tried[:], batch.worth[:, :3] = 2, (100, 100 + points_between(3, POINTS_PER_SCORE[0]), -500)
    scores = torch.zeros(batch.worth.shape)
    scores[:, 1] = torch.tensor([1.0, 3.0, 5.0])
    gap_losses(scores.requires_grad_(), torch.zeros(3), batch).sum().backward()
    too_narrow, right, too_wide = scores.grad[:, 1].tolist()
    assert too_narrow < -1 < right == pytest.approx(0, abs=1e-4) and too_wide > 1
    assert not scores.grad[:, 2:].any()


def test_a_decision_counts_for_less_the_more_luck_is_expected_in_it_and_that_is_learnt_too():
    torch = pytest.importorskip("torch")
    from cardhall.spades.training.learner import LEAST_LUCK, USUAL_LUCK, gap_losses

    batch = Decisions.empty(3)
    batch.tried[:], batch.worth[:, 1] = 2, USUAL_LUCK - LEAST_LUCK
    scores = torch.zeros(batch.worth.shape, requires_grad=True)
    luck = torch.tensor([-1.0, 0.0, 1.0], requires_grad=True)
    gap_losses(scores, luck, batch).sum().backward()
    calm, usual, wild = scores.grad[:, 1].tolist()
    assert calm < usual < wild < 0
    too_little, right, too_much = luck.grad.tolist()
    assert too_little < -0.5 < right == pytest.approx(0, abs=1e-4) and too_much > 0.5


@pytest.mark.parametrize("shape", [(24, 40), (40, 24)])
@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_muon_moves_weights_as_pytorchs_does_in_either_precision(shape, precision):
    torch = pytest.importorskip("torch")
    from cardhall.spades.training.muon import Muon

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


def test_training_starts_from_nothing_and_resumes(tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from cardhall.spades.training import run

    monkeypatch.setattr(selfplay, "ROWS", 256)
    monkeypatch.setattr(run, "HANDS_PER_SEATING", 100)
    monkeypatch.setattr(run, "REPORTS_PER_FIT", 5)

    def train(hands, workers=1):
        reports = []
        run.train(tmp_path, hands, 0, lambda done, total: None, reports.append, workers)
        return [point["hands"] for point in reports], Network.load(tmp_path / "weights.npz")

    (first, before), (second, after) = train(200), train(701, workers=2)
    assert (first, second) == ([0, 100, 200], [400, 600, 701])
    for old, new in ((before.actor, after.actor), (before.critic, after.critic)):
        assert 0 < np.abs(new[0] - old[0]).max() < 0.05
    assert (before.odds != after.odds).any()
    with (tmp_path / "curve.csv").open() as curve:
        assert [int(row["hands"]) for row in csv.DictReader(curve)] == first + second

    (tmp_path / "curve.csv").write_text("hands\nsomething else")
    with pytest.raises(Refusal, match="not a checkpoint"):
        train(900)


def test_training_goes_on_from_the_shipped_weights_put_in_an_empty_folder(tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from cardhall.spades.training import run

    monkeypatch.setattr(selfplay, "ROWS", 256)
    monkeypatch.setattr(run, "HANDS_PER_SEATING", 50)
    shipped().save(tmp_path / "weights.npz")
    run.train(tmp_path, 100, 0, lambda done, total: None, lambda point: None)
    trained = Network.load(tmp_path / "weights.npz")
    assert 0 < np.abs(trained.actor[0] - shipped().actor[0]).max() < 0.05
