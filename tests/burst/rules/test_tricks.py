"""The high ace, the dealer and the peek."""

import pytest

from cardhall.burst import Game, read_record, read_ruleset, write_record
from cardhall.burst.fallback_bot import fallback_move
from cardhall.burst.rules.example import example
from cardhall.burst.rules.ruleset_file import from_toml, to_toml
from cardhall.i18n import Refusal
from tests.support.burst import TRICKS, answer, play_out, random_tricks, ruleset, shuffled

SEERS = ruleset(roles=[{"id": "seer", "peek": 2}])


def test_an_ace_is_high_for_each_player_whom_that_does_not_bust():
    roles = [{"id": "low"}, {"id": "high", "limit": 2}]
    game = Game.start(ruleset(high_ace=7, exact_bonus=1, roles=roles), 2, roles=["low", "high"]).flip(1)
    assert [game.total_for(seat) for seat in game.seats] == [7, 7]
    game = answer(answer(game, True, True).flip(4), False, False)
    assert [(row.total, row.points) for row in game.rows] == [(5, 5), (11, 12)]


def test_an_insured_stop_is_on_the_high_total():
    game = Game.start(ruleset(high_ace=5, roles=[{"id": "a", "insurance": 1}]), 1, roles=["a"])
    game = answer(answer(answer(game.flip(1), True).flip(4), True).flip(6), True)
    assert (game.rows[0].total, game.rows[0].bust) == (9, False)


@pytest.mark.parametrize(("card", "points"), [(4, 4), (5, 7)])
def test_the_dealers_card_is_not_flipped_and_a_stop_must_pass_it(card, points):
    game = Game.start(ruleset(high_ace=7, dealer={"adds": 3, "bonus": 2}), 1).flip(1)
    assert (game.phase, game.flips, game.cards_left) == ("flip", (), (2, 3, 4, 5, 6))
    assert answer(game.flip(card), False).rows[0].points == points


def test_a_peek_shows_one_seat_the_card_that_must_come_next():
    game = Game.start(SEERS, 2, roles=["seer", "seer"]).flip(4).play(0, "peek")
    assert game.phase == "peek"
    game = game.flip(6)
    assert [(game.peeked_card(s), game.bust_chance(s), game.peeks(s)) for s in (0, 1)] == [
        (6, 1, 1),
        (None, 0.2, 2),
    ]
    with pytest.raises(Refusal, match="already seen"):
        game.play(0, "peek")
    assert game.play(1, "peek").peeked_card(1) == 6
    game = answer(game, False, True)
    with pytest.raises(Refusal, match="must be flipped next"):
        game.flip(2)
    assert game.flip(6).rows[1].bust


def test_a_peek_that_is_bought_is_usable_from_the_next_round():
    game = Game.start(read_ruleset(TRICKS), 1).flip(2).flip(4)
    with pytest.raises(Refusal, match="no peeks"):
        game.play(0, "peek")
    assert answer(answer(game, False), {"mirror": 1}).flip(2).flip(4).may_peek(0)


@pytest.mark.parametrize("seed", range(25))
def test_a_ruleset_and_a_game_with_tricks_survive_their_files(seed):
    rules = read_ruleset(random_tricks(seed))
    game = play_out(rules, [fallback_move] * 3, shuffled(rules, seed), aloud=seed % 2)
    assert from_toml(to_toml(rules)) == rules
    assert read_record(write_record(game, "ABC")) == game
    assert example(rules, "ko")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"high_ace": 1}, "high_ace must be a whole number from 2 to 13"),
        ({"dealer": {"adds": 3}}, "bonus"),
        ({"dealer": {"adds": 3, "bonus": 2}, "deck": [4]}, "at least two cards"),
        ({"theme": "doves"}, "cards, balloons"),
    ],
)
def test_a_bad_trick_is_refused_by_name(changes, cause):
    with pytest.raises(Refusal, match=cause):
        ruleset(**changes)
