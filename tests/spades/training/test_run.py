import csv
from dataclasses import replace

import numpy as np
import pytest

from cardhall.i18n import Refusal
from cardhall.spades.engine.network import Network, shipped

pytest.importorskip("torch")

import torch

from cardhall.spades.training import learner, machines, measure, run

SMALL = machines.cpu()._replace(tables=20, rows=256)


def train(folder, hands, **options):
    reports = []
    run.train(folder, hands, 0, SMALL, lambda done, total: None, reports.append, **options)
    return [point["hands"] for point in reports], Network.load(folder / "weights.npz")


def test_training_starts_from_nothing_and_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "REPORTS_PER_FIT", 4)
    monkeypatch.setattr(measure, "OPENINGS", 20)
    (first, before), (second, after) = train(tmp_path, 40), train(tmp_path, 71)
    assert (first, second) == ([0, 20, 40], [60, 71])
    for old, new in ((before.actor, after.actor), (before.critic, after.critic)):
        assert 0 < np.abs(new[0] - old[0]).max() < 0.05
    assert (before.odds != after.odds).any()
    with (tmp_path / "curve.csv").open() as curve:
        assert [int(row["hands"]) for row in csv.DictReader(curve)] == first + second

    (tmp_path / "curve.csv").write_text("hands\nsomething else")
    with pytest.raises(Refusal, match="not a checkpoint"):
        train(tmp_path, 900)


def test_a_teacher_is_widened_from_the_shipped_weights_put_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "WIDE", (400, 300, 300))
    shipped().save(tmp_path / "weights.npz")
    _, wide = train(tmp_path, 40, wide=True)
    assert [matrix.shape[1] for matrix in wide.critic[:-1]] == [400, 300, 300]
    assert wide.actor[0][:, :384] == pytest.approx(shipped().actor[0], abs=0.05)
    assert wide.actor[1][384:-1, :256].any(), "the new units have begun to count"
    assert not wide.understudy


def test_a_pupil_moves_towards_its_teacher(tmp_path, monkeypatch):
    monkeypatch.setattr(learner, "AVERAGING", 1)
    *hidden, last = (matrix.copy() for matrix in shipped().critic)
    last[-1, :2] += (1, -1)
    shipped().save(tmp_path / "weights.npz")
    _, pupil = train(tmp_path, 60, teacher=replace(shipped(), critic=(*hidden, last)))
    raised, lowered = pupil.critic[-1][-1, :2] - shipped().critic[-1][-1, :2]
    assert lowered < 0 < raised and pupil.understudy


def test_a_gpu_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(Refusal, match="no NVIDIA GPU"):
        machines.gpu()
