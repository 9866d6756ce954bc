from dataclasses import replace
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from cardhall.spades import PRESETS, IllegalMove, Rules
from cardhall.spades import env as spades_env
from tests.support.spades import with_unseen_cards_swapped

# PettingZoo advises against any observation that is a dictionary, and names its own card games as exceptions.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
SHORT = {name: replace(rules, max_hands=2, blind_nil_behind=0) for name, rules in PRESETS.items()}


@pytest.mark.parametrize(
    "rules", ["standard", *(SHORT[name] for name in ("pagat", "street", "tournament", "solo", "three"))]
)
def test_pettingzoos_own_checks_pass(rules):
    api_test(spades_env.env(rules), num_cycles=60)
    seed_test(lambda: spades_env.env(rules), num_cycles=30)


def test_every_render_mode_works():
    render_test(lambda render_mode: spades_env.env(render_mode=render_mode))


def test_only_larger_blind_contracts_add_actions():
    actions = {name: spades_env.env(name).action_space("player_0").n for name in ("street", "tournament")}
    assert actions == {"street": 76, "tournament": 76 + 7}


def play(table, seed):
    """Yields before each step of an episode of random actions."""
    table.reset(seed=seed)
    rng = Random(seed)
    for agent in table.agent_iter():
        seen, reward, ended, cut, _ = table.last()
        yield agent, seen, reward, ended, cut
        table.step(None if ended or cut else rng.choice(np.flatnonzero(seen["action_mask"])))


@pytest.mark.parametrize("preset", ["easy-nil", "three"])
def test_the_winning_side_is_rewarded_at_the_end(preset):
    table = spades_env.env(SHORT[preset])
    rewards = {agent: reward for agent, _, reward, ended, _ in play(table, 1) if ended or reward}
    game = table.unwrapped.game
    winners = game.rules.seating.sides[game.winner]
    assert rewards == {f"player_{seat}": 1 if seat in winners else -1 for seat in game.rules.seating.seats}


def test_a_game_that_drifts_on_is_cut_off(monkeypatch):
    monkeypatch.setattr(spades_env, "LONGEST_GAME", 2)
    *_, (_, _, reward, ended, cut) = play(spades_env.env(), 1)
    assert (abs(reward), ended, cut) == (1, False, True)


def test_no_agent_observes_another_hand_or_the_cards_being_picked_to_pass():
    table = spades_env.env(Rules(max_hands=1, bidding="suicide", nil_exchange=3))
    raw = table.unwrapped
    for agent, *_ in play(table, 2):
        for seat, other in enumerate(raw.possible_agents):
            game, picked, seen = raw.game, raw._picked, raw.observe(other)
            raw.game = replace(game, hands=(with_unseen_cards_swapped(game.hand, seat, Random(0)),))
            raw._picked = picked if other == agent else 0
            assert all((raw.observe(other)[key] == seen[key]).all() for key in seen)
            raw.game, raw._picked = game, picked


def test_a_masked_action_or_an_unknown_preset_is_refused():
    table = spades_env.env(render_mode="ansi")
    table.reset(seed=0)
    before = table.render()
    with pytest.raises(IllegalMove, match="Action 0 is not"):
        table.step(0)
    assert table.render() == before
    with pytest.raises(ValueError, match="Did you mean street"):
        spades_env.env("stret")
