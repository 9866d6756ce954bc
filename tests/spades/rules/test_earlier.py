from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from cardhall.i18n import Refusal
from cardhall.spades.coach.analysis.decisions import decisions_of
from cardhall.spades.rules import Rules
from cardhall.spades.rules.request import read_request
from tests.support.spades import any_rules, random_game, seeded, seeds


def next_hand(hands):
    return random_game(Rules(target=100_000), 0, hands).deal_shuffled(Random(0))


@seeded(20)
@given(any_rules, seeds)
def test_a_request_carries_the_earlier_hands_whole_and_no_passed_card(rules, seed):
    game = random_game(rules, seed, hands=3)
    position, _ = game.hand.steps()[-1]
    view = position.view(position.turn, game.earlier(len(game.hands) - 1))
    assert read_request(view.to_json()).earlier == view.earlier
    assert len(view.earlier) == len(game.hands) - 1
    assert not any("passed" in hand or "hand" in hand for hand in view.to_json().get("earlier", []))


def test_they_are_the_last_ten_oldest_first_and_a_duplicate_game_tells_none():
    game = next_hand(12)
    assert [hand.standing.hand_number for hand in game.view(0).earlier] == list(range(3, 13))
    assert "earlier" not in replace(game, duplicate=20).view(0).to_json()


def test_the_coach_is_told_of_the_hands_before_the_one_that_it_judges_and_none_after():
    told = {(each.hand, len(each.view.earlier)) for each in decisions_of(next_hand(3), 0)}
    assert told == {(1, 0), (2, 1), (3, 2)}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda hand: hand["tricks"].pop(), "every card of the pack once"),
        (lambda hand: hand["tricks"][3]["cards"].__setitem__(0, hand["tricks"][0]["cards"][0]), "every card"),
        (lambda hand: hand["tricks"][3].update(leader=(hand["tricks"][3]["leader"] + 1) % 4), "Trick 4"),
        (lambda hand: hand.update(bids=[1, 2, 3, 14]), "bids"),
        (lambda hand: hand.pop("dealer"), "dealer"),
    ],
)
def test_a_faulty_one_is_refused_with_its_number_and_the_cause(spoil, cause):
    game = next_hand(2)
    request = game.view(game.turn).to_json()
    spoil(request["earlier"][1])
    with pytest.raises(Refusal, match=f"Hand 2 of `earlier`.*{cause}"):
        read_request(request)


def test_more_than_ten_are_refused():
    game = next_hand(6)
    request = game.view(game.turn).to_json()
    with pytest.raises(Refusal, match=r"earlier.*10"):
        read_request(request | {"earlier": request["earlier"] * 2})
