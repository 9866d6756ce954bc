import json
from dataclasses import replace
from random import Random

import pytest

from cardhall.app import GAMES as PACKAGES
from cardhall.cards import parse_set
from cardhall.features.achievements.rules import ACHIEVEMENTS
from cardhall.hall.slow import finished
from cardhall.i18n import LANGUAGES, Refusal, catalogue
from cardhall.spades import bots
from cardhall.spades.hosting import achievements, adapter, practice
from cardhall.spades.hosting.adapter import Spades
from cardhall.spades.hosting.position import Position
from cardhall.spades.rules import PRESETS, Ask, Game, Rules, Standing, read_record, write_record
from cardhall.spades.rules.record import parse_record
from tests.support.spades import random_game, with_unseen_cards_swapped

SUITS = [parse_set(" ".join(rank + suit for rank in "23456789TJQKA")) for suit in "SHDC"]


def play_hand(game, bids=(3, 3, 3, 3), blind=(), hands=SUITS):
    """With each seat holding one suit, seat 0 and its spades take every trick."""
    game = game.deal(3 if game.next_dealer is None else game.next_dealer, hands)
    while (seat := game.turn) is not None:
        answers = {"blind": seat in blind, "bid": bids[seat], "play": game.hand.legal()[0]}
        game = game.move(seat, answers[game.hand.ask])
    return game


def test_each_seat_earns_what_it_did():
    game = play_hand(Game(Rules(max_hands=1, blind_nil=100, blind_nil_behind=0)), (10, 0, 0, 0), blind=[3])
    assert [achievements.earned(game, seat) for seat in range(4)] == [
        {"nil_cover", "big_contract", "all_thirteen"},
        {"first_nil", "double_nil"},
        {"first_nil", "big_contract", "all_thirteen"},
        {"first_nil", "blind_nil", "double_nil"},
    ]


def test_breaking_a_nil_is_the_opponents_achievement():
    game = play_hand(Game(Rules(max_hands=1)), (0, 3, 3, 3))
    assert ["nil_breaker" in achievements.earned(game, seat) for seat in range(4)] == [False, True] * 2


def test_achievements_are_true_in_the_variants():
    solo = play_hand(Game(Rules(max_hands=1, partners=False)), (13, 0, 0, 3))
    assert [achievements.earned(solo, seat) for seat in range(4)] == [
        {"big_contract", "all_thirteen"},
        {"first_nil"},
        {"first_nil"},
        set(),
    ]
    unbid = play_hand(Game(Rules(max_hands=1, first_hand_bids_itself=True)), [None] * 4)
    assert achievements.earned(unbid, 0) == {"all_thirteen"}
    no_nil = play_hand(Game(Rules(max_hands=1, nil_allowed=False)), (0, 0, 3, 3))
    assert achievements.earned(no_nil, 1) == set()


def test_a_comeback_and_a_clean_game_need_a_win():
    game = Game(Rules(target=1000, max_hands=5), Standing((0, 400)))
    for _ in range(5):
        game = play_hand(game, (12, 1, 1, 1))
    assert achievements.earned(game, 0) >= {"comeback", "clean_game"}
    assert achievements.earned(game, 1) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_achievement_has_words(language):
    names = [
        *ACHIEVEMENTS,
        *(
            name
            for game in {game.name: game.adapter() for game in PACKAGES}.values()
            for name in game.achievements
        ),
    ]
    assert {f"achievement.{name}.{part}" for name in names for part in ("name", "text")} <= set(
        catalogue(language)
    )


def long_game(hands):
    game, random = Game(Rules(target=100_000)), Random(1)
    for _ in range(hands):
        game = play_hand(game, hands=random.sample(SUITS, 4))
    return game


@pytest.mark.parametrize(("hand", "moves"), [(1, 0), (2, 3), (2, 55), (practice.EARLIER_HANDS + 3, 10)])
def test_a_table_starts_from_any_position_of_a_record(hand, moves):
    game, spades = long_game(hand + 1), Spades()
    setup = spades.setup({"from": {"record": write_record(game), "hand": hand, "moves": moves}}, 4)
    state = spades.start(setup, 4)
    assert setup.practice
    assert state.game.hand == game.hands[hand - 1].steps()[moves][0]

    while seats := spades.to_act(state):
        state = spades.apply(state, seats[0], spades.bot_move(state, seats[0], "beginner", 0))
    assert spades.apply_chance(state, spades.chance(state, Random())).game.hand.deal == game.hands[hand].deal


@pytest.mark.parametrize("start", [{"hand": 0}, {"hand": 2}, {"moves": 56}, {"moves": "1"}, {"record": None}])
def test_a_position_outside_the_record_is_refused(start):
    with pytest.raises(Refusal):
        Spades().setup({"from": {"record": write_record(long_game(1))} | start}, 4)


@pytest.mark.parametrize("preset", ["street", "solo", "three"])
def test_a_variant_is_seated_played_and_ranked_by_its_rules(preset):
    spades, random, rules = Spades(), Random(2), replace(PRESETS[preset], max_hands=2)
    setup = spades.setup({"rules": rules.to_json()}, rules.players)
    assert list(spades.seat_counts_for(setup)) == [rules.players]
    state, sides = spades.start(setup, rules.players), spades.sides(setup, rules.players)
    while not (result := spades.result(state)):
        if deal := spades.chance(state, random):
            state = spades.apply_chance(state, deal)
        (seat,) = spades.to_act(state)
        state = spades.apply(state, seat, spades.bot_move(state, seat, "casual", 0))
    totals = [result.scores[side[0]] for side in sides]
    assert list(spades.ranks(state)) == [sum(other > total for other in totals) for total in totals]
    assert result.winners == sides[totals.index(max(totals))]

    start = {"record": spades.record(state, "ABCD"[: rules.players]), "hand": 2, "moves": 7}
    practised = spades.start(spades.setup({"from": start}, rules.players), rules.players)
    assert practised.game.hand == state.game.hands[1].steps()[7][0]


def test_a_long_game_reads_its_own_record(monkeypatch):
    game, spades = long_game(210), Spades()
    assert parse_record(json.dumps(spades.record(Position(game), "ABCD"))).game == game
    monkeypatch.setattr(adapter, "MAX_HANDS", 3)
    last = read_record(spades.record(Position(game), "ABCD")).game
    assert (last.hands, last.standing) == (game.hands[-3:], game.standing)


@pytest.mark.parametrize("level", bots.LEVELS)
def test_no_bots_move_or_request_changes_when_the_cards_that_it_cannot_see_do(level):
    spades, game = Spades(), random_game(PRESETS["easy-nil"], 4, hands=1)
    steps = game.hand.steps()
    assert {hand.ask for hand, _ in steps[:16]} == set(Ask)
    for hand, _ in steps[:16] + steps[16:-4:5]:
        swapped = with_unseen_cards_swapped(hand, hand.turn, Random(0))
        assert swapped.held != hand.held
        real, other = (Position(Game(game.rules, hands=(one,))) for one in (hand, swapped))
        assert spades.request(real, hand.turn) == spades.request(other, hand.turn)
        moves = [finished(spades.bot_move(one, hand.turn, level, 7)) for one in (real, other)]
        assert moves[0] == moves[1]


def test_the_halls_deals_leave_a_hand_without_spades_as_often_as_chance_does():
    spades, random = Spades(), Random(18)
    deals = [spades.chance(Position(Game()), random) for _ in range(10_000)]
    voids = sum(not any(card[1] == "S" for card in dealt["deal"][2]) for dealt in deals)
    assert abs(voids - 127.9) < 4 * 11.3
    assert {dealt["dealer"] for dealt in deals} == {0, 1, 2, 3}
