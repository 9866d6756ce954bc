"""Self-play on many hands at once, against the engine one hand at a time."""

import numpy as np
import pytest

from cardhall.spades.engine import layout
from cardhall.spades.engine.choices import distinct_moves
from cardhall.spades.engine.network import shipped
from cardhall.spades.engine.odds import MEASURES, WORTH, outcome
from cardhall.spades.engine.play import apply_unchecked

pytest.importorskip("torch")

import torch

from cardhall.spades.training import machines
from cardhall.spades.training.lockstep import Players
from cardhall.spades.training.model import Perceptron, move_scores
from cardhall.spades.training.selfplay import SelfPlay
from cardhall.spades.training.trials import Decisions, Trials

TABLES = 300


@pytest.fixture(scope="module", params=["cpu", pytest.param("gpu", marks=pytest.mark.gpu)])
def hand(request):
    machine = getattr(machines, request.param)()._replace(precision=torch.float32, tables=TABLES, rows=256)
    players, selfplay = Players(shipped(), machine), SelfPlay(machine, len(shipped().styles), 0)
    return players, selfplay.play(players, TABLES), selfplay.generator


def test_each_table_plays_by_the_rules_and_scores_its_moves_as_strong_does(hand):
    _, played, _ = hand
    forks, turns, scored = played.forks, played.turns, 0
    for table in range(40):
        own = (forks.tables == table).nonzero().flatten().tolist()
        state = forks.states[:, own[0]].tolist()
        while state[layout.PHASE] != layout.OVER:
            moves = distinct_moves(state)
            move = moves.bit_length() - 1
            if moves.bit_count() > 1:
                fork = own.pop(0)
                assert state == forks.states[:, fork].tolist()
                move, seat = int(turns.choices[fork, turns.made[fork], 0]), state[layout.TURN]
                if not forks.company.imitating[table, seat]:
                    logs = shipped().log_chances(state, moves)
                    found = turns.scores[fork].log_softmax(0)[: len(logs)].tolist()
                    assert found == pytest.approx(list(logs.values()), abs=0.01)
                    softness = forks.company.softness[table, seat, state[layout.PHASE]]
                    assert softness or logs[move] > max(logs.values()) - 0.01
                    scored += 1
            apply_unchecked(state, move)
        assert not own and state == played.leads.states[:, table].tolist()
        outcome(state, shipped().odds, result := np.zeros((MEASURES, layout.MOST_SEATS)))
        assert played.worth[table].tolist() == pytest.approx(result[WORTH], abs=0.01)
    assert scored > 1000


def test_a_move_that_the_network_scores_far_higher_comes_out_ahead(hand):
    batch = Decisions(*map(torch.cat, zip(*Trials(*hand).decisions(), strict=True)))
    scores = move_scores(Perceptron(shipped().actor, hand[0].machine)(batch.inputs), batch.choices)
    ahead = (scores[:, :1] - scores > 3) & batch.tried
    gains = (batch.worth[:, :1] - batch.worth)[ahead]
    assert gains.mean() > 3 * gains.std() / len(gains) ** 0.5
    assert 0.1 < (gains == 0).float().mean() < 0.6, "lines that meet again differ by nothing"


def test_the_critics_targets_are_what_it_has_learnt_to_expect(hand):
    critic = Perceptron(shipped().critic, hand[0].machine)
    batch = next(Trials(*hand).positions())
    expected = critic(batch.inputs)[:, : layout.ROLES]
    for role in (layout.ME, layout.LEFT, layout.PARTNER_ROLE):
        assert torch.corrcoef(torch.stack([expected[:, role], batch.worth[:, role]]))[0, 1] > 0.8
