"""The network's file, its inputs, and its compiled products against numpy's."""

import hashlib
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given

from cardhall.i18n import Refusal
from cardhall.spades.engine import choices, critic, inputs
from cardhall.spades.engine.choices import distinct_moves
from cardhall.spades.engine.features import encode
from cardhall.spades.engine.jit import compiled
from cardhall.spades.engine.network import PARTS, SHIPPED, Network, shipped
from cardhall.spades.engine.policy import new_scratch, score_choices
from cardhall.spades.engine.products import forward, pack_layers
from cardhall.spades.engine.state import state_of
from tests.support.engine import engine_steps
from tests.support.spades import any_rules, random_game, seeded, seeds

SCORE, FORWARD = compiled(score_choices), compiled(forward)


@seeded(25)
@given(any_rules, seeds)
def test_training_sees_no_more_than_a_seat_does_and_scores_moves_as_strong_does(rules, seed):
    layers = pack_layers(shipped().actor)
    scratch = new_scratch(layers)
    for position, whole in engine_steps(random_game(rules, seed, hands=2).hand):
        if position.over:
            break
        own = state_of(position.view(position.turn))
        from_whole, from_own = np.zeros((2, inputs.SIZE), np.float32)
        encode(whole.tolist(), from_whole)
        encode(own, from_own)
        assert (from_whole == from_own).all()

        logs = shipped().log_chances(own, distinct_moves(own))
        total = SCORE(whole, distinct_moves(own), layers, np.ones(0, np.float32), scratch)
        assert list(scratch.choices[:total, 0]) == list(logs)
        # The compiled weights are rounded to bytes.
        exact = np.array(list(logs.values()))
        assert np.ptp(scratch.scores[:total] - exact) < 0.6 + 0.03 * np.ptp(exact)


@pytest.mark.parametrize("sizes", [(40, 7), (637, 768, 130, 200), (20, 1024, 1024, 5)])
@pytest.mark.parametrize("aligned", [False, True])
def test_the_products_fit_any_width_and_never_overflow(sizes, aligned):
    rng = np.random.default_rng(0)
    matrices = [rng.normal(size=(rows + 1, width)).astype(np.float32) for rows, width in pairwise(sizes)]
    units = rng.normal(size=sizes[0]).astype(np.float32)
    if aligned:  # Every term of every sum has the same sign and size, which is the worst case.
        matrices, units = [np.ones_like(matrix) for matrix in matrices], np.ones_like(units)
    layers = pack_layers(tuple(matrices))
    scratch = new_scratch(layers)
    scratch.units[: len(units)] = units
    FORWARD(layers, scratch.units, scratch.active, sizes[-1])
    for depth, matrix in enumerate(matrices):
        units = (np.maximum(units, 0) if depth else units) @ matrix[:-1] + matrix[-1]
    assert scratch.units[: len(units)] == pytest.approx(units, abs=0.05 * float(abs(units).max()))


def test_the_layout_has_not_moved_without_a_new_version():
    places = [
        (name, value)
        for module in (inputs, critic, choices)
        for name, value in vars(module).items()
        if name.isupper() and isinstance(value, int)
    ]
    digest = hashlib.sha256(repr([value for _, value in sorted(places)]).encode()).hexdigest()[:12]
    assert (inputs.LAYOUT_VERSION, digest) == (3, "3347afa39963")


def test_weights_survive_their_file_which_is_small(tmp_path):
    assert SHIPPED.stat().st_size < 3_000_000
    shipped().save(tmp_path / "weights.npz")
    again = Network.load(tmp_path / "weights.npz")
    for part in PARTS:
        assert all(
            (a == b).all() for a, b in zip(getattr(again, part), getattr(shipped(), part), strict=True)
        )


def test_a_file_that_is_not_these_weights_is_refused_with_the_cause(tmp_path):
    path, network = tmp_path / "weights.npz", shipped()

    def refusal():
        with pytest.raises(Refusal) as raised:
            Network.load(path)
        return raised.value.code

    assert refusal() == "unreadable_file"
    np.savez(path, np.zeros((513, 384), np.uint16), odds=np.ones(10))
    assert refusal() == "weights_layout"
    for content in (b"", b"text", SHIPPED.read_bytes()[:5000]):
        path.write_bytes(content)
        assert refusal() == "bad_weights"
    for broken in (
        {"actor": network.actor[1:]},
        {"actor": network.actor[:1] + network.actor[2:]},
        {"critic": ()},
        {"understudy": network.critic},
        {"imitation": tuple(np.full_like(matrix, np.inf) for matrix in network.imitation)},
        {"styles": network.styles[:, 1:]},
        {"odds": network.odds[1:]},
    ):
        replace(network, **broken).save(path)
        assert refusal() == "bad_weights"


def test_weights_of_the_second_layout_still_play_as_they_did(tmp_path):
    rng, old_inputs, old_outputs = np.random.default_rng(0), 637, 173
    sizes = {
        "actor": (old_inputs, 16, old_outputs),
        "critic": (988, 16, 15),
        "imitation": (old_inputs, old_outputs),
    }
    floats = {
        f"{name}_{depth}": rng.integers(-8, 8, (rows + 1, width)).astype(np.float32) / 64
        for name, widths in sizes.items()
        for depth, (rows, width) in enumerate(pairwise(widths))
    }
    stored = {name: (matrix.view(np.uint32) >> 16).astype(np.uint16) for name, matrix in floats.items()}
    np.savez(tmp_path / "old.npz", **stored, odds=np.ones((7, 10)), layout=2)
    network = Network.load(tmp_path / "old.npz")
    units = rng.random(inputs.SIZE).astype(np.float32)
    first, old_first = network.actor[0], floats["actor_0"]
    assert units @ first[:-1] + first[-1] == pytest.approx(
        units[:old_inputs] @ old_first[:-1] + old_first[-1], abs=1e-4
    )
    assert (network.actor[1][:, :old_outputs] == floats["actor_1"]).all()
    assert (network.critic[0][inputs.SIZE :] == floats["critic_0"][old_inputs:]).all()
