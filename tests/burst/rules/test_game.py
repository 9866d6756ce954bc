import json

import pytest

from cardhall.burst import Game, read_record, read_ruleset, write_record
from cardhall.burst.fallback_bot import fallback_move
from cardhall.burst.rules.example import example
from cardhall.burst.rules.ruleset_file import preset
from cardhall.i18n import Refusal
from tests.support.burst import STANDARD, answer, play_out, random_rules, ruleset, shuffled, track


def outcomes(game):
    return [(row.total, row.bust, row.points) for row in game.rows]


def with_nine_points():
    return answer(answer(Game.start(STANDARD, 1).flip(4), True).flip(5), False)


def test_the_designers_example():
    game = Game.start(STANDARD, 3).flip(4)
    assert game.bust_chance(0) == 1 / 5
    game = answer(game, True, True, True).flip(2)
    assert (game.total, game.cards_left, game.bust_chance(0)) == (6, (1, 3, 5, 6), 1 / 2)
    game = answer(game, False, True, True).flip(5)
    assert outcomes(game) == [(6, False, 6), (11, True, 3), (11, True, 3)]
    assert game.phase == "spend"


def test_the_designers_example_is_told_from_the_ruleset():
    assert [moment.caption for moment in example(STANDARD, "en")] == [
        "The first card is 4. Only the 6 would bust. All go on.",
        "Next is 2, total 6. Now 1 or 3 would earn more; 5 or 6 would bust. Some stop and write 6.",
        "Next is 5, total 11. That is over the limit of 9: the rest bust, and earn 3.",
    ]


def test_a_list_of_cards_never_runs_on_from_the_card_before_it():
    first, *_ = example(ruleset(deck=[1, 2, 3, 4, 5, 6, 7, 8]), "en")
    assert first.caption == "The first card is 4. A next card of 6, 7 or 8 would bust. All go on."


@pytest.mark.parametrize("seed", range(60))
def test_any_ruleset_has_an_example_that_ends_the_round(seed):
    rules = read_ruleset(random_rules(seed))
    *earlier, last = example(rules, "ko")
    assert last.bust == (last.total > rules.limit)
    assert last.bust or last.total == sum(rules.deck)
    assert all(moment.total <= rules.limit for moment in earlier)


def test_a_total_at_the_limit_is_safe():
    assert outcomes(with_nine_points()) == [(9, False, 9)]


def test_the_first_card_can_bust():
    assert outcomes(Game.start(ruleset(limit=3), 2).flip(4)) == [(4, True, 3)] * 2


def test_those_still_in_stop_when_the_deck_runs_out():
    game = answer(Game.start(ruleset(deck=[2, 2]), 2).flip(2), False, True).flip(2)
    assert outcomes(game) == [(2, False, 2), (4, False, 4)]


def test_a_stop_pays_the_last_row_reached_and_nothing_below_the_first():
    rules = ruleset(payout=[[3, 2], [6, 7]])
    assert [rules.pays(total) for total in (2, 3, 5, 6, 40)] == [0, 2, 2, 7, 7]


def test_boxes_count_from_the_next_round_and_each_player_has_their_own_limit():
    game = answer(answer(Game.start(STANDARD, 2).flip(4), True, True).flip(5), False, False)
    game = answer(game, {"limit": 1}, {"cushion": 1, "steady": 1})
    assert (game.round, game.turn_player, game.scores) == (2, 1, (0, 4))
    assert game.cards_left == (1, 2, 3, 4, 5, 6, 7)
    game = answer(game.flip(7), True, True).flip(4)
    assert outcomes(game) == [(None, False, 0), (11, True, 5)]


def test_an_answer_changes_nothing_until_all_are_in():
    game = Game.start(STANDARD, 2).flip(4)
    assert game.play(1, False).rounds == game.rounds
    with pytest.raises(Refusal, match="nothing to answer"):
        game.play(1, False).play(1, True)


def test_aloud_goes_in_order_from_the_turn_player():
    game = answer(answer(Game.start(STANDARD, 3, aloud=True).flip(4), False, False, False), {}, {}, {}).flip(
        1
    )
    assert (game.to_act, game.play(1, True).to_act) == ((1,), (2,))
    with pytest.raises(Refusal, match="not your turn"):
        game.play(0, True)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ({"limit": 2}, "cost 13 points, and you have 9"),
        ({"cushion": 3}, "from 0 to 2 boxes"),
        ({"jackpot": 1, "limit": -1}, "from 0 to 5 boxes"),
        ({"limit": True}, "from 0 to 5 boxes"),
        ({"limt": 1}, "The tracks are: limit, cushion, steady, jackpot"),
        (True, "boxes to buy by track"),
    ],
)
def test_a_bad_purchase_is_refused(move, reason):
    with pytest.raises(Refusal, match=reason):
        with_nine_points().play(0, move)


@pytest.mark.parametrize("move", [1, "true", None, {}])
def test_only_true_or_false_answers_a_flip(move):
    with pytest.raises(Refusal, match="true to go on"):
        Game.start(STANDARD, 1).flip(1).play(0, move)


def test_a_card_is_flipped_only_when_due_and_only_from_those_left():
    game = Game.start(STANDARD, 1).flip(1)
    with pytest.raises(Refusal, match="not a move now"):
        game.flip(2)
    with pytest.raises(Refusal, match="not among the cards left"):
        game.play(0, True).flip(1)


def test_a_tie_goes_to_fewer_busts_and_then_is_shared():
    rules = ruleset(rounds=1, add={}, tracks=[track("score", (3, 5))])
    game = answer(Game.start(rules, 4).flip(5), False, True, False, False).flip(6)
    game = answer(game, {"score": 1}, {"score": 1}, {"score": 1}, {})
    assert (game.scores, game.busts, game.winners) == ((5, 5, 5, 0), (0, 1, 0, 0), (0, 2))


@pytest.mark.parametrize("seed", range(40))
def test_a_record_replays_to_the_same_game(seed):
    rules = read_ruleset(random_rules(seed))

    def rash(game, seat):
        return game.phase == "go" or {}

    game = play_out(
        rules, [fallback_move, rash, fallback_move][: 1 + seed % 3], shuffled(rules, seed), seed % 2 == 0
    )
    assert read_record(json.loads(json.dumps(write_record(game, ["A"] * len(game.seats))))) == game


VERSION_1 = {
    "format": "cardhall-burst",
    "version": 1,
    "rules": STANDARD.to_json(),
    "choices": "secret",
    "players": ["Ann", "Bo"],
    "rounds": [{"flips": [4, 2, 5], "go": [[True, False], [True, True]], "spend": [{"steady": 1}, {}]}],
}


def test_a_version_1_record_opens_and_holds_only_finished_rounds():
    game = read_record(VERSION_1)
    assert (game.scores, game.busts, game.round) == ((4, 0), (0, 1), 2)
    assert write_record(game.flip(3).play(0, False), ["Ann", "Bo"]) == VERSION_1


@pytest.mark.parametrize(
    "fault",
    [
        {"flips": [4, 2]},
        {"flips": [4, 4, 5]},
        {"go": [[True]]},
        {"go": None},
        {"spend": [{"jackpot": 1}, {}]},
    ],
)
def test_a_broken_record_is_refused_by_its_round(fault):
    with pytest.raises(Refusal, match="Round 1 of the record is wrong"):
        read_record(VERSION_1 | {"rounds": [VERSION_1["rounds"][0] | fault]})


def test_aloud_can_be_given_by_place_as_the_docs_show():
    assert Game.start(preset("standard"), 3, True).aloud
