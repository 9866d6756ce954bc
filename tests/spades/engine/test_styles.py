"""What the search learns of each seat from the earlier hands."""

from dataclasses import replace
from functools import cache, partial
from random import Random

import numpy as np
import pytest
from hypothesis import given

from cardhall.spades.bots import choose
from cardhall.spades.engine import inputs
from cardhall.spades.engine.choices import MOST_CHOICES, distinct_moves, list_choices
from cardhall.spades.engine.features import encode
from cardhall.spades.engine.network import shipped
from cardhall.spades.engine.search import Trial
from cardhall.spades.engine.search.sampling import MODELS
from cardhall.spades.engine.search.styles import STRANGER_ODDS, style_of
from cardhall.spades.engine.search.trial import CHAIN, SCEPTIC
from cardhall.spades.engine.state import state_of
from cardhall.spades.rules import Ask, Game, Rules
from cardhall.spades.training.family import player_by_habit
from tests.support.spades import any_rules, random_game, seeded, seeds

RULES = Rules(target=100_000)


def play(players, rules, hands, rng):
    game = Game(rules)
    while len(game.sheets) < hands and not game.over:
        game = game.deal_shuffled(rng)
        while game.turn is not None:
            game = game.move(game.turn, players[game.turn](game.view(game.turn)))
    return game


@cache
def game_with_a_strong_seat_0(seed):
    rng = Random(seed)
    return play([partial(choose, "strong"), *(player_by_habit(rng).choose for _ in range(3))], RULES, 16, rng)


def likeliest_card(view, style):
    state, units = state_of(view), np.zeros(inputs.SIZE, np.float32)
    encode(state, units)
    *hidden, last = shipped().imitation
    for matrix in hidden:
        units = np.maximum(units @ matrix[:-1] + matrix[-1], 0)
    outputs, choices = units * shipped().gates(style) @ last[:-1] + last[-1], np.zeros((MOST_CHOICES, 4), int)
    choices = choices[: list_choices(state, distinct_moves(state), choices)]
    return choices[outputs[choices[:, 1:]].sum(1).argmax(), 0]


def test_a_style_learnt_from_ten_hands_foretells_the_next_better_than_a_strangers():
    hits = []
    for game in map(game_with_a_strong_seat_0, range(3)):
        for position, card in (step for hand in game.hands[10:] for step in hand.steps()):
            if position.turn and position.ask is Ask.PLAY:
                learnt = style_of(position.turn, game.earlier(10), RULES, shipped()).mean
                view = position.view(position.turn)
                hits.append([likeliest_card(view, style) == card for style in (learnt, 0 * learnt)])
    learnt, stranger = np.mean(hits, axis=0)
    assert learnt > stranger + 0.04


def test_the_network_is_told_from_players_by_habit_and_one_chain_still_doubts_it():
    game = game_with_a_strong_seat_0(0).deal_shuffled(Random(0))
    odds = [style_of(seat, game.earlier(16), RULES, shipped()).odds for seat in range(4)]
    assert odds[0] < STRANGER_ODDS - 2 and min(odds[1:]) > 2
    view = game.view(game.turn)
    visits = np.array([Trial(view, shipped(), seed).sample(3 * CHAIN) for seed in range(20)])
    others = [seat for seat in (1, 2, 3) if seat != view.seat]
    as_actor = (visits[:, :, :, MODELS][..., others] == 0).mean(axis=(0, 2, 3))
    assert as_actor[0] < 0.1 < as_actor[SCEPTIC]


@seeded(15)
@given(any_rules, seeds)
def test_any_earlier_hands_can_be_read_and_players_by_habit_move_legally(rules, seed):
    rng = Random(seed)
    by_habit = play([player_by_habit(rng).choose for _ in range(4)], rules, 2, rng)
    for game in (by_habit, random_game(rules, seed, hands=2)):
        style = style_of(0, game.earlier(2), rules, shipped())
        assert np.isfinite([*style.mean, *style.doubt.flat, style.odds]).all()


@pytest.mark.parametrize("styles", [0, None])
def test_master_keeps_nothing_between_requests_and_plays_with_weights_that_have_no_styles(styles):
    network = replace(shipped(), styles=shipped().styles[:styles])
    game = game_with_a_strong_seat_0(0).deal_shuffled(Random(0))
    view = game.view(game.turn)

    def worth():
        trial = Trial(view, network, 0)
        trial.play([3], CHAIN)
        return trial.playouts[3].tolist()

    first = worth()
    choose("master", replace(view, earlier=view.earlier[:2]), 0, network)
    assert worth() == first
