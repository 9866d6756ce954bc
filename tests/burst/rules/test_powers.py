"""Roles, insurance and the three kinds of bonus."""

import json

import pytest

from cardhall.burst import Game, read_record, read_ruleset, write_record
from cardhall.burst.fallback_bot import fallback_move
from cardhall.i18n import Refusal
from tests.support.burst import STANDARD, answer, changed, play_out, random_powers, ruleset, shuffled, track

ROLES = [
    {"id": "plain"},
    {"id": "insured", "insurance": 1},
    {"id": "big", "limit": 2, "bust_points": -1, "score": 4},
]
RULES = ruleset(
    exact_bonus=2, top_bonus=10, roles=ROLES, tracks=[*changed()["tracks"], track("insurance", (2, 2))]
)


def start(*roles, aloud=False):
    return Game.start(RULES, len(roles), aloud=aloud, roles=roles)


def outcomes(game):
    return [(row.total, row.bust, row.points) for row in game.rows]


def bust_after_nine(game):
    everyone = [True] * len(game.seats)
    return answer(answer(game.flip(4), *everyone).flip(5), *everyone).flip(6)


def test_a_stop_on_exactly_your_own_limit_earns_the_exact_bonus():
    game = answer(answer(start("plain", "big").flip(4), True, True).flip(5), False, False)
    assert outcomes(game) == [(9, False, 11), (9, False, 9)]


def test_the_one_highest_stop_earns_the_top_bonus():
    game = answer(answer(start("plain", "big").flip(4), False, True).flip(2), False)
    assert outcomes(game) == [(4, False, 4), (6, False, 16)]


def test_a_lone_stop_is_the_highest_and_a_bust_is_no_stop():
    game = answer(answer(start("plain", "big").flip(6), False, True).flip(5), True).flip(4)
    assert outcomes(game) == [(6, False, 16), (15, True, 2)]


def test_the_top_bonus_is_not_paid_in_a_game_of_one_or_when_all_bust():
    assert outcomes(answer(start("plain").flip(4), False)) == [(4, False, 4)]
    assert outcomes(bust_after_nine(start("plain", "big"))) == [(15, True, 3), (15, True, 2)]


def test_a_token_turns_a_bust_into_a_stop_for_every_purpose():
    game = bust_after_nine(start("plain", "insured"))
    assert (game.phase, game.to_act) == ("insure", (1,))
    game = game.play(1, True)
    assert outcomes(game) == [(15, True, 3), (9, False, 9 + 2 + 10)]
    assert (game.phase, game.busts, game.tokens(1)) == ("spend", (1, 0), 0)


def test_a_token_that_is_not_used_is_kept():
    game = bust_after_nine(start("insured")).play(0, False)
    assert (outcomes(game), game.tokens(0)) == ([(15, True, 3)], 1)
    assert bust_after_nine(game.play(0, {})).phase == "insure"


def test_the_first_card_cannot_be_insured_against():
    rules = ruleset(limit=3, roles=ROLES)
    assert Game.start(rules, 1, roles=["insured"]).flip(6).phase == "spend"


def test_insurance_is_settled_before_the_others_choose_and_is_asked_once():
    game = answer(answer(start("insured", "big").flip(4), True, True).flip(6), False)
    assert (game.phase, game.to_act) == ("go", (1,))
    assert answer(game, True).flip(1).to_act == (1,)


def test_each_point_of_gain_is_a_token_for_later_rounds():
    game = answer(answer(start("plain").flip(4), False), {"insurance": 1})
    assert game.tokens(0) == 2
    assert bust_after_nine(game).play(0, True).tokens(0) == 1


def test_a_bonus_needs_every_track_that_it_names():
    rules = ruleset(bonuses=[{"needs": {"limit": 2, "steady": 1}, "score": 6}])
    assert [rules.score_of(ticks) for ticks in [(2, 0, 0, 0), (1, 0, 1, 0), (2, 0, 1, 0), (3, 1, 1, 0)]] == [
        0,
        4,
        10,
        10,
    ]


def test_roles_are_chosen_in_turn_and_none_repeats_until_all_are_taken():
    game = Game.start(RULES, 5)
    assert (game.phase, game.to_act) == ("role", (0,))
    with pytest.raises(Refusal, match="not your turn"):
        game.play(1, "big")
    with pytest.raises(Refusal, match="id of a role"):
        game.flip(4)
    with pytest.raises(Refusal, match="roles left are: plain, insured"):
        game.play(0, "big").play(1, "big")
    game = Game.start(RULES, 5, roles=["big", "plain", "insured", "plain"])
    assert [role.id for role in game.roles_left] == ["insured", "big"]
    game = game.play(4, "big")
    assert (game.phase, game.scores) == ("flip", (4, 0, 0, 0, 4))


def test_a_ruleset_without_powers_is_written_without_their_keys():
    record = write_record(play_out(STANDARD, [fallback_move], shuffled(STANDARD, 1)), ["Ann"])
    assert set(record) == {"format", "version", "rules", "choices", "players", "rounds"}
    assert set(record["rounds"][0]) == {"flips", "go", "spend"}
    assert len(record["rules"].keys() - {"theme"}) == 9


@pytest.mark.parametrize("seed", range(40))
def test_a_record_with_powers_replays(seed):
    def reckless(game, seat):
        return (
            (seed + seat + game.total) % 4 > 0
            if game.phase in ("go", "insure")
            else fallback_move(game, seat)
        )

    rules = read_ruleset(random_powers(seed))
    game = play_out(rules, [reckless] * (1 + seed % 4), shuffled(rules, seed), aloud=seed % 2 == 0)
    assert read_record(json.loads(json.dumps(write_record(game, ["x"] * len(game.seats))))) == game


@pytest.mark.parametrize("claims", [[None, None], [True, True], [None], "yes", None])
def test_a_record_with_the_wrong_claims_is_refused(claims):
    game = answer(bust_after_nine(start("plain", "insured")).play(1, True), {}, {})
    record = write_record(game, ["Ann", "Bo"])
    assert (record["roles"], record["rounds"][0]["insure"]) == (["plain", "insured"], [None, True])
    record["rounds"][0]["insure"] = claims
    with pytest.raises(Refusal, match="Round 1 of the record"):
        read_record(record)
