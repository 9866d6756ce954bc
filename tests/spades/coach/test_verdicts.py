"""Positions from two real games in which the coach once misled, and the luck of a deal."""

from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest

from cardhall.cards import parse_card
from cardhall.spades import PRESETS, Game, Rules
from cardhall.spades.coach.analysis.decisions import Decision, decisions_of
from cardhall.spades.coach.analysis.hint import hint
from cardhall.spades.coach.analysis.luck import luck_of_deals
from cardhall.spades.coach.analysis.verdict import judge
from cardhall.spades.coach.study import fair_pack
from cardhall.spades.coach.study.puzzles import puzzles_from, solves
from cardhall.spades.coach.study.review import summarise
from cardhall.spades.coach.study.split import split
from cardhall.spades.rules.record import parse_record
from tests.support.positions import north_to_play
from tests.support.spades import dealt_with, random_game, written_hand
from tests.support.spades_table import deal


@cache
def game(number):
    return parse_record((Path(__file__).with_name("games") / f"{number}.json").read_text()).game


def view_at(number, hand, moves):
    return game(number).hands[hand - 1].steps()[moves][0].view(0)


def holding(cards, **options):
    return written_hand([" ".join(held) for held in deal(3, cards)["deal"]], **options).view(0)


def verdict_on(view, move):
    return judge(Decision(1, 0, view, parse_card(move) if isinstance(move, str) else move))


def codes(advice):
    return {
        reason["code"]
        for reason in (advice["why"], *(each["reason"] for each in advice["options"]))
        if reason
    }


@pytest.mark.parametrize(("place", "card"), [((1, 11, 23), "KH"), ((1, 1, 29), "KS")])
def test_a_card_that_throws_a_nil_or_a_trick_away_is_worse_in_hint_review_and_puzzle(place, card):
    advice, verdict = hint(view_at(*place)), verdict_on(view_at(*place), card)
    [option] = (option for option in advice["options"] if card in option["equals"])
    assert option["worse"] and not option["as_good"] and verdict["mistake"]
    assert verdict["options"] == advice["options"]
    assert [solves(verdict, each) for each in advice["options"]] == [True, False]


def test_a_card_that_ends_a_nil_is_not_as_good_however_little_hangs_on_it():
    hand = north_to_play(
        "KH 2H",
        "4H 9H 6H",
        (0, 3, 4, 3),
        (0, 4, 4, 3),
        rules=Rules(target=2000, nil=1, bag_penalty=0, bag_points=0),
    )
    best, other = hint(hand.view(0))["options"]
    assert (other["move"], other["as_good"], other["worse"]) == ("KH", False, False)
    assert best["win"] - other["win"] < 0.005


def test_a_reason_is_not_given_where_it_is_not_the_cause():
    assert "keep_low" not in codes(hint(view_at(2, 3, 43)))
    assert "to_ruff" not in codes(hint(view_at(1, 8, 28)))


def test_a_count_names_the_higher_card_before_those_that_touch_below_it():
    reason = verdict_on(holding("KS JS TS 8S 7S 2H 3H 4H 2D 3D 4D 2C 3C"), 8)["reason"]
    assert reason["values"]["cards"].startswith("♠K ♠J ♠10")


def test_a_wrong_card_is_spoken_of_as_itself_and_not_as_one_that_touches_it():
    seats = ("QC JC 2C 2H 3H 4H 2D 3D 4D 5D 2S 3S 4S", "9C", "4C", "5C")
    dealt = [" ".join(held) for held in deal(0, *seats)["deal"]]
    view = written_hand(dealt, (4, 4, 3, 0), "9C 4C 5C", dealer=0).view(0)
    assert [verdict_on(view, card)["reason"]["values"]["card"] for card in ("QC", "JC")] == ["♣Q", "♣J"]


def test_a_nil_with_five_spades_is_told_that_length_is_the_danger():
    reason = verdict_on(holding("9S 7S 6S 4S 3S 2H 3H 5H 2D 4D 6D 3C 4C"), 0)["reason"]
    assert (reason["code"], reason["values"]["length"]) == ("nil_long_trumps", 5)


def test_a_bid_that_is_the_count_and_yet_wrong_is_told_why():
    seen = set()
    for number in (1, 2):
        for decision in [each for each in decisions_of(game(number), 0) if each.view.ask == "bid"][:5]:
            for reason in filter(None, (option["reason"] for option in hint(decision.view)["options"])):
                if "tricks" in (values := reason["values"]):
                    is_nearer = abs(values["tricks"] - values["bid"]) < abs(values["tricks"] - values["best"])
                    seen.add((is_nearer, reason["code"] in ("bid_risky", "bid_spare")))
    assert seen == {(True, True), (False, False)}


def test_moments_and_puzzles_go_by_the_chance_of_winning_given_up():
    shared = verdict_on(view_at(1, 11, 23), "KH")
    lost_game = shared | {"hand": 1, "win_loss": 0.008, "cost": 0.4}
    open_game = shared | {"hand": 2, "win_loss": 0.28, "cost": 0.28}
    assert summarise(game(1), [lost_game, open_game])["costliest"] == [1, 0]
    assert [puzzle["cost"] for puzzle in puzzles_from([lost_game, open_game])] == [0.008, 0.28]


def test_all_the_top_cards_are_luck_for_one_side_and_fair_deals_average_none():
    # With nil, a hand that must take every trick would hand both opponents theirs.
    hand = dealt_with(Rules(nil_allowed=False), "AS KS QS JS TS 9S AH KH AD KD AC KC 2C")
    [ours], [theirs] = (luck_of_deals([hand], side) for side in (0, 1))
    assert ours["points"] > 20 and ours["win"] > 0.05 and theirs["win"] == -ours["win"]
    for preset in ("standard", "three"):
        hands = [Game(PRESETS[preset]).deal_shuffled(Random(seed)).hand for seed in range(100)]
        points = [luck["points"] for luck in luck_of_deals(hands, 0)]
        assert abs(fmean(points)) < 3 * stdev(points) / 10 and stdev(points) > 10


@pytest.mark.parametrize("preset", ["standard", "solo"])
def test_luck_mistakes_and_the_rest_add_up_to_the_result(preset):
    played = random_game(PRESETS[preset], 5, hands=1)
    judged = {seat: [{"mistake": True, "win_loss": 0.094, "loss": 31.4}] for seat in (0, 1)}
    found = split(played, 0, luck_of_deals(played.hands, 0), judged)
    own, theirs, *unreviewed = found["seats"]
    assert own["win"] < 0 < theirs["win"] and unreviewed == [None, None]
    for measure in ("win", "points"):
        parts = (part[measure] for part in (found["deals"], own, theirs, found["rest"]))
        assert sum(parts) == pytest.approx(found["result"][measure])
    assert found["start"] + found["result"]["win"] == pytest.approx(
        summarise(played, [])["chances"][-1], abs=0.006
    )


def test_a_fair_pack_stays_within_its_range_19_times_in_20():
    def cards(seed):
        hands = (Game().deal_shuffled(Random(f"{seed}/{number}")).hand for number in range(20))
        return fair_pack.compared([fair_pack.tally(hand, 0) for hand in hands])

    found = [kind for seed in range(100) for kind in cards(seed)]
    assert {kind["kind"]: kind["fair"] for kind in found} == {"spades": 3.25, "aces": 1, "high_cards": 4}
    assert 0.91 < fmean(kind["least"] <= kind["own"] <= kind["most"] for kind in found) < 0.99
