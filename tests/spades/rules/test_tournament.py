"""The rules that tournaments add: limits on sets, team bids, stakes, packs of one's own and reneges."""

from random import Random

import pytest

from cardhall.cards import NAMES, names, parse_set
from cardhall.i18n import Refusal
from cardhall.spades import PRESETS, Game, Rules, Standing, read_record, score_hand, write_record
from cardhall.spades.rules import Ask, shuffled_deal
from cardhall.spades.rules.request import read_request
from cardhall.spades.rules.scorepad import Entry, corrected, score_entry
from tests.support.spades import dealt_with, random_game

TENS = {"ten_made": 150, "ten_set": 150}
ALONE = {"partners": False}


def by_team(options, bids, tricks, before=(0, 0), sets=(), reneges=(), blind=(False, False), running=()):
    standing = Standing(before, hand_number=2, sets=sets, sets_running=running)
    return score_entry(Rules(**options), standing, Entry(bids, blind, tricks, reneges))


@pytest.mark.parametrize(
    ("sheet", "scores", "bags"),
    [
        (lambda: by_team({}, (6, 5), (7, 6)), (61, 51), (1, 1)),
        (lambda: by_team({}, (7, 5), (8, 5), reneges=(1, 0)), (-70, 50), (0, 0)),
        (lambda: by_team({"renege_gives_tricks": True}, (7, 5), (8, 5), reneges=(1, 0)), (-70, 53), (0, 3)),
        (lambda: by_team({"renege_gives_tricks": True}, (1, 9), (2, 11), reneges=(1, 0)), (-10, 94), (0, 4)),
        (lambda: by_team({"renege_tricks": 1}, (5, 5), (8, 5), reneges=(2, 0)), (51, 50), (1, 0)),
        (lambda: by_team(TENS, (10, 2), (11, 2)), (151, 20), (1, 0)),
        (lambda: by_team(TENS, (10, 2), (9, 4)), (-150, 22), (0, 2)),
        (lambda: by_team(TENS, (9, 2), (8, 5)), (-90, 23), (0, 3)),
        (lambda: by_team({"boston_points": 250}, (8, 4), (13, 0)), (250, -40), (0, 0)),
        (lambda: by_team({"boston_points": 250}, (8, 4), (13, 0), reneges=(1, 0)), (82, -40), (2, 0)),
    ],
)
def test_worked_cases(sheet, scores, bags):
    assert (sheet().after.scores, sheet().after.bags, sheet().winner) == (scores, bags, None)


@pytest.mark.parametrize(
    ("bids", "tricks", "scores"),
    [((7, 5), (7, 6), (140, 201)), ((10, 2), (10, 3), (200, 171)), ((10, 2), (9, 4), (-100, 172))],
)
def test_a_larger_blind_contract_scores_as_the_least_does(bids, tricks, scores):
    options = {"blind_bid": 6, "blind_bid_or_more": True} | TENS
    assert by_team(options, bids, tricks, (0, 150), blind=(True, False)).after.scores == scores


def test_a_boston_holds_with_no_bids_and_beside_a_nil_and_is_never_a_set():
    unbid = Rules(boston_points=250, first_hand_bids_itself=True)
    assert score_hand(unbid, Standing(), [None] * 4, [6, 0, 7, 0]).after.scores == (250, 0)
    strict = Rules(boston_points=250, nil_tricks_count=False, set_limit=1)
    sheet = score_hand(strict, Standing(), [10, 0, 0, 0], [8, 0, 5, 0])
    assert (sheet.after.scores, sheet.after.bags, sheet.after.sets) == ((150, 200), (0, 0), (0, 0))


def test_a_nil_is_judged_on_the_real_tricks_after_a_renege():
    sheet = score_hand(Rules(), Standing(), [0, 4, 1, 4], [1, 5, 2, 5], reneges=[1, 0])
    assert sheet.after.scores == (-110, 82)


@pytest.mark.parametrize(
    ("before", "sets", "bids", "tricks", "scores", "winner"),
    [
        ((300, 100), (1, 0), (5, 6), (4, 9), (250, 163), 1),
        ((600, 100), (1, 0), (5, 6), (4, 9), (550, 163), 1),
        ((300, 100), (1, 1), (7, 8), (6, 7), (230, 20), 0),
        ((100, 110), (1, 1), (7, 8), (6, 7), (30, 30), None),
        ((300, 100), (0, 1), (5, 6), (4, 9), (250, 163), None),
    ],
)
def test_a_side_that_is_out_loses_whatever_its_total(before, sets, bids, tricks, scores, winner):
    sheet = by_team({"set_limit": 2}, bids, tricks, before, sets)
    assert (sheet.after.scores, sheet.winner) == (scores, winner)


def test_after_a_tie_the_counts_are_looked_at_again():
    made = {"bids": (5, 6), "tricks": (6, 7), "before": (30, 30), "sets": (2, 2), "running": (2, 2)}
    assert by_team({"set_limit": 2}, **made).winner == 1
    assert by_team({"sets_running_limit": 2}, **made).winner is None


def test_only_consecutive_sets_run_and_a_failed_nil_is_none():
    rules, standing = Rules(sets_running_limit=2), Standing()
    for tricks in ([1, 4, 3, 5], [1, 4, 4, 4], [1, 4, 3, 5]):
        sheet = score_hand(rules, standing, [0, 3, 5, 3], tricks)
        standing = sheet.after
    assert (standing.sets, standing.sets_running, sheet.winner) == ((2, 0), (1, 0), None)


def test_among_several_the_best_of_those_still_in_wins_and_one_that_is_out_is_last():
    rules, before = Rules(set_limit=1, **ALONE), Standing((290, 10, 20, 0), (0,) * 4)
    sheet = score_hand(rules, before, [4, 3, 3, 3], [3, 3, 3, 4])
    assert (sheet.winner, sheet.ending, sheet.ranks) == (2, "sets", (4, 2, 1, 3))
    assert score_hand(rules, before, [4, 4, 3, 3], [3, 4, 3, 3]).winner is None


def test_a_boston_wins_before_any_limit():
    sheet = by_team({"boston_wins": True, "set_limit": 1}, (5, 5), (13, 0), (0, 400), (1, 0))
    assert (sheet.winner, sheet.ending) == (0, "boston")


def test_a_correction_can_end_a_game_or_reopen_it():
    won = by_team({}, (6, 5), (7, 6), (450, 0))
    reopened = corrected(Rules(), won, 0, -50)
    assert (won.winner, reopened.winner, corrected(Rules(), reopened, 1, 500).winner) == (0, None, 1)


def test_sets_are_in_a_standing_a_request_and_a_record_only_where_they_count():
    assert repr(score_hand(Rules(), Standing(), [7, 3, 2, 1], [3, 3, 3, 4]).after) == repr(
        Standing((-90, 43), (0, 3), 2)
    )
    assert "sets" not in repr(Standing()) + str(dealt_with(Rules()).view(0).to_json())
    start = Standing((10, 20), hand_number=3, sets=(1, 0))
    assert repr(start).endswith("hand_number=3, sets=(1, 0), sets_running=(0, 0))")
    view = dealt_with(PRESETS["tournament"], standing=start).view(0)
    assert read_request(view.to_json()) == view
    assert read_request({k: v for k, v in view.to_json().items() if k != "sets"}).standing.sets == (0, 0)
    game = random_game(None, 1, hands=1, game=Game(PRESETS["tournament"], start))
    assert read_record(write_record(game)).game == game


def test_teams_bid_in_turn_and_the_dealers_left_still_leads():
    hand, order = dealt_with(Rules(teams_bid_in_turn=True), dealer=1), []
    while hand.ask is Ask.BID:
        order.append(hand.turn)
        hand = hand.move(hand.turn, 3)
    assert (order, hand.turn) == ([2, 0, 3, 1], 2)


def test_any_larger_blind_contract_is_listed_and_excuses_the_partner():
    hand = dealt_with(PRESETS["tournament"], standing=Standing((0, 100), hand_number=2))
    assert hand.view(0).to_json()["legal"] == [False, *range(6, 14)]
    after = hand.move(0, 9)
    assert (after.bids[0], after.turn, after.move(1, 2).turn) == (9, 1, 3)


def test_top_trumps_rank_as_named_and_cards_are_read_as_people_type_them():
    rules = Rules.from_json(
        {"top_trumps": ["big joker", "2♦", "2s"], "left_out": ["3c"], "misdeal": ["No Spades"]}
    )
    assert [NAMES[card] for card in rules.deck.ranked[3][-4:]] == ["AS", "2S", "2D", "BJ"]
    assert (names(rules.deck.removed), rules.deck.size) == (["3C"], 52)
    assert rules.to_json() == {"top_trumps": ["BJ", "2D", "2S"], "left_out": ["3C"], "misdeal": ["no_spades"]}
    assert Rules(players=3, top_trumps=["BJ", "LJ"]).deck.hand_size == 18


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"top_trumps": ["BJ", "LJ"]}, "Name 2 of the twos and threes"),
        ({"pack": "jokers", "left_out": ["2C"]}, "Name 2 of"),
        ({"players": 3, "left_out": ["2C", "2D"]}, "Name 1 of"),
        ({"left_out": ["2C"]}, "Leave left_out empty"),
        ({"top_trumps": ["BJ", "2C"], "left_out": ["2C"]}, "2C is a top trump"),
        ({"top_trumps": ["BJ", "bj"]}, "names BJ twice"),
        ({"top_trumps": ["AH"]}, 'top_trumps cannot be "AH"'),
        ({"top_trumps": ["2S"], "pack": "jokers"}, "top_trumps = .* and pack ="),
        ({"ten_made": 150, "ten_for_200": True}, "ten_made = 150 and ten_for_200"),
        ({"teams_bid_in_turn": True, "players": 3}, "teams_bid_in_turn"),
        ({"renege_gives_tricks": True, **ALONE}, "renege_gives_tricks"),
        ({"set_limit": 0}, "set_limit"),
        ({"misdeal": "no_spades"}, "misdeal must be a list"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_cause(options, words):
    with pytest.raises(Refusal, match=words):
        Rules.from_json(options)


def test_a_misdeal_is_dealt_again_and_refused_in_a_record():
    rules, rng = Rules(misdeal=["no_spades", "no_faces"]), Random(0)
    faces = parse_set(" ".join(rank + suit for rank in "JQKA" for suit in "CDHS"))
    hands = [cards for _ in range(400) for cards in shuffled_deal(rng, rules)]
    assert all(cards & rules.deck.trumps and cards & faces for cards in hands)
    with pytest.raises(Refusal, match="Seat 0 has no spades"):
        Game(rules).deal(0, rules.deck.suits)


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"tricks": [13, 13, 13, 13]}, "tricks_total"),
        ({"tricks": [14, -1, 0, 0]}, "tricks_total"),
        ({"tricks": [6.5, 6.5, 0, 0]}, "tricks_total"),
        ({"tricks": [7, 6]}, "field_size"),
        ({"bids": [14, 3, 3, 3]}, "not_a_bid"),
        ({"bids": [7, 3, 7, 3]}, "contract_too_high"),
        ({"bids": [None, 3, None, 3]}, "bids_missing"),
        ({"blind": [True, False, False, False]}, "blind_contract_off"),
        ({"standing": Standing(bags=(10, 0))}, "bags_range"),
        ({"standing": Standing(sets=(-1, 0))}, "option_range"),
        ({"reneges": [-1, 0]}, "option_range"),
    ],
)
def test_figures_that_no_hand_could_have_had_are_not_scored(given, code):
    hand = {"rules": Rules(), "standing": Standing(), "bids": [3] * 4, "tricks": [3, 3, 3, 4], "blind": ()}
    assert score_hand(**hand).after.scores == (60, 61)
    with pytest.raises(Refusal) as raised:
        score_hand(**hand | given)
    assert raised.value.code == code


@pytest.mark.parametrize(
    "entry", [Entry((0, 5), (False,) * 2, (0, 13)), Entry((0, 3, 3, 3), (False,) * 4, (7, 6))]
)
def test_a_nil_needs_the_figures_by_seat(entry):
    with pytest.raises(Refusal, match="each player's own"):
        score_entry(Rules(), Standing(), entry)
