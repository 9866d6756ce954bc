import csv
from dataclasses import replace

import numpy as np
import pytest

from cardhall.i18n import Refusal
from cardhall.spades.engine.choices import OWN_BID
from cardhall.spades.engine.network import Network, shipped

pytest.importorskip("torch")

from cardhall.spades.training import run, selfplay, student


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(selfplay, "ROWS", 256)
    monkeypatch.setattr(run, "HANDS_PER_SEATING", 100)


def train(folder, hands, workers=1):
    reports = []
    run.train(folder, hands, 0, lambda done, total: None, reports.append, workers)
    return [point["hands"] for point in reports], Network.load(folder / "weights.npz")


def test_training_starts_from_nothing_and_resumes(tmp_path):
    (first, before), (second, after) = train(tmp_path, 200), train(tmp_path, 701, workers=2)
    assert (first, second) == ([0, 100, 200], [400, 600, 701])
    for part in ("actor", "critic", "understudy"):
        assert 0 < np.abs(getattr(after, part)[0] - getattr(before, part)[0]).max() < 0.05
    assert (before.odds != after.odds).any()
    with (tmp_path / "curve.csv").open() as curve:
        assert [int(row["hands"]) for row in csv.DictReader(curve)] == first + second

    (tmp_path / "curve.csv").write_text("hands\nsomething else")
    with pytest.raises(Refusal, match="not a checkpoint"):
        train(tmp_path, 900)


def test_weights_put_in_an_empty_folder_are_trained_on_and_get_no_untaught_understudy(tmp_path):
    replace(shipped(), understudy=()).save(tmp_path / "weights.npz")
    _, trained = train(tmp_path, 200)
    assert 0 < np.abs(trained.actor[0] - shipped().actor[0]).max() < 0.05
    assert not trained.understudy


def test_the_understudy_follows_the_actor(tmp_path, monkeypatch):
    monkeypatch.setattr(student, "AVERAGING", 1)
    *hidden, last = (matrix.copy() for matrix in shipped().actor)
    bids = [OWN_BID + 2, OWN_BID + 3]
    last[-1, bids] += (-3, 3)
    replace(shipped(), actor=(*hidden, last)).save(tmp_path / "weights.npz")
    _, trained = train(tmp_path, 300)
    shunned, favoured = (trained.understudy[-1] - shipped().understudy[-1])[:, bids].sum(0)
    assert shunned < 0 < favoured
