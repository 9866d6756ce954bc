import json
from pathlib import Path

import pytest
from hypothesis import given

from benchmarks import bot_errors
from cardhall.cards import NAMES, parse_card
from cardhall.spades.bots import choose
from cardhall.spades.bots.judgement import convention_costs, sound_moves
from cardhall.spades.bots.judgement.bids import sure_tricks
from cardhall.spades.rules import PRESETS, Ask, Rules, Standing, move_json
from cardhall.spades.rules.request import read_request
from tests.support.spades import any_rules, dealt_with, random_game, seeded, seeds

REPORTED = [json.loads(line) for line in Path(__file__).with_name("positions.jsonl").read_text().splitlines()]
LOW = "3C 4C 5C 3D 4D 5D 3H 4H 5H 6H 7H"


@pytest.mark.parametrize("level", ["strong", "master"])
@pytest.mark.parametrize("case", REPORTED, ids=lambda case: case["kind"])
def test_a_reported_position_is_played_well(case, level):
    view = read_request(case["request"])
    assert move_json(view.ask, choose(level, view)) in case["good"]


@pytest.mark.parametrize("kind", bot_errors.KINDS[:5], ids=lambda kind: kind.__name__)
def test_no_wrong_move_is_left_to_choose_in_generated_positions(kind):
    assert bot_errors.errors("sound", bot_errors.cases(kind, 8, "test")) == 0


@pytest.mark.parametrize("kind", bot_errors.KINDS[5:], ids=lambda kind: kind.__name__)
def test_an_unconventional_move_is_struck_out_or_has_a_cost(kind):
    for view, right in bot_errors.cases(kind, 6, "test"):
        assert set(sound_moves(view)) - set(convention_costs(view)) <= set(right)
        assert set(sound_moves(view)) & set(right)


@pytest.mark.parametrize(
    ("rules", "held", "may_nil"),
    [
        (Rules(), f"AS 2C {LOW}", False),
        (Rules(), f"KS 2C {LOW}", True),
        (Rules(), "QS JS TS 2C 3C 4C 5C 3D 4D 5D 3H 4H 5H", False),
        (Rules(nil_exchange=1), f"AS 2C {LOW}", True),
        (Rules(nil_exchange=1), f"AS KS {LOW}", True),
        (Rules(nil_exchange=1), "AS KS QS 2C 3C 4C 5C 3D 4D 5D 3H 4H 5H", False),
        (Rules(nil_exchange=1, partners=False), f"AS 2C {LOW}", False),
        (PRESETS["jokers"], f"AS KS {LOW}", True),
        (PRESETS["jokers"], f"BJ 2D {LOW}", False),
        (Rules(pack="deuces-high"), f"2C 2D {LOW}", False),
        (PRESETS["suicide"], f"AS 2C {LOW}", False),
        (PRESETS["whiz"], f"AS 2S {LOW}", False),
        (Rules(nil=0), f"AS 2C {LOW}", True),
    ],
)
def test_nil_is_struck_out_only_when_a_spade_must_win(rules, held, may_nil):
    assert (0 in sound_moves(dealt_with(rules, held).view(0))) == may_nil


@pytest.mark.parametrize(
    ("held", "scores", "least"),
    [
        ("AS KS QS JS TS 9S 8S 7S 6S 5S AH AD AC", (0, 0), 13),
        ("AS KS QS JS TS 9S 8S 7S AH KH AD 3C 2C", (0, 0), 10),
        ("AS KS QS JS TS 9S AH 5H 4H 3H 2H AD 2C", (0, 0), 7),
        ("AS KS QS JS TS 9S 8S 7S 6S 5S AH AD AC", (400, 0), 10),
        ("AS KS QS 2H 3H AH 2D 3D AD 2C 3C 4C AC", (0, 0), 3),
    ],
)
def test_side_aces_are_bid_for_beside_long_trumps(held, scores, least):
    assert min(sound_moves(dealt_with(Rules(), held, standing=Standing(scores)).view(0))) == least


def last_bidder(rules, standing, *bids):
    hand = dealt_with(rules, f"2S 2D {LOW}", standing=standing, dealer=0)
    for bid in bids:
        hand = hand.move(hand.turn, bid)
    return hand.view(0)


@pytest.mark.parametrize(
    ("rules", "scores", "bids", "least"),
    [
        (Rules(max_hands=1), (0, 30), (3, 3, 2), 5),
        (Rules(max_hands=1, ten_for_200=True), (0, 130), (1, 8, 1), 2),
        (Rules(max_hands=1), (0, 30), (0, 3, 5), 1),
        (Rules(), (450, 470), (2, 3, 2), 4),
        (Rules(), (200, 480), (2, 3, 2), 1),
        (Rules(max_hands=1, partners=False), (0, 60, 0, 0), (2, 3, 2), 4),
    ],
    ids=["a tie plays on", "ten for 200", "their nil may fail", "they go out", "only a set helps", "alone"],
)
def test_the_last_bid_must_be_able_to_save_the_game(rules, scores, bids, least):
    assert min(bid for bid in sound_moves(last_bidder(rules, Standing(scores), *bids)) if bid) == least


def test_an_ace_may_be_underled_against_a_nil():
    hand = dealt_with(Rules(), "AD 9D KC AC 2C 2H 3H 4H 5H 6H 2S 3S 4S")
    for bids, costly in (((3, 3, 3, 3), ["9D"]), ((3, 0, 3, 3), [])):
        leading = hand
        for bid in bids:
            leading = leading.move(leading.turn, bid)
        assert [NAMES[card] for card in convention_costs(leading.view(0))] == costly
        assert parse_card("9D") in sound_moves(leading.view(0))


@seeded(40)
@given(any_rules, seeds)
def test_some_legal_move_is_always_left_and_sure_tricks_are_taken(rules, seed):
    finished = random_game(rules, seed, hands=2).hand
    for position, _ in finished.steps():
        view = position.view(position.turn)
        assert set() < set(sound_moves(view)) <= set(view.legal) >= set(convention_costs(view))
        if view.ask is Ask.PLAY and not view.tricks[-1].cards:
            won = finished.taken[view.seat] - position.taken[view.seat]
            assert sure_tricks(view.deck, view.hand, view.unseen) <= won
