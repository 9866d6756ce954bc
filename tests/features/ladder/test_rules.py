from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from cardhall.features.ladder import rules as solo
from cardhall.hall.adapter import Strengths
from cardhall.hall.table import StoodIn
from tests.support.tables import Dealer

LADDER = Strengths(4, {"beginner": 1000, "casual": 1150, "strong": 1400, "master": 1500})


def after(results, level):
    rating = solo.newcomer(LADDER)
    for points in results:
        rating = solo.rate(rating, LADDER.ratings[level], points, solo.ceiling(LADDER, level))
    return rating.rating


@pytest.mark.parametrize(("strength", "level"), [(900, "beginner"), (1300, "strong"), (1650, "master")])
def test_it_finds_a_players_strength(strength, level):
    random, chance = Random(1), solo.win_chance(strength, LADDER.ratings[level])
    found = [after([random.random() < chance for _ in range(200)], level) for _ in range(30)]
    assert fmean(abs(rating - strength) for rating in found) < 45


def test_no_number_of_wins_over_a_weak_bot_passes_the_next_level():
    assert after([1] * 5000, "beginner") == 1150
    assert after([1] * 50, "master") > 1500


def test_above_the_ceiling_a_win_gives_nothing_and_takes_nothing():
    strong = solo.SoloRating(1400, 60)
    won, lost = (solo.rate(strong, 1000, points, 1150).rating for points in (1, 0))
    assert lost < won == 1400


def test_a_win_is_worth_less_where_a_weaker_bot_stood_in():
    table = Dealer(("ann", *["beginner"] * 3), rules={"max_hands": 1}).play_until()
    stood = [
        StoodIn(seat, move + 1, "strong") for seat in (1, 2, 3) for move in range(table.moves_made[seat])
    ]
    table = replace(table, seats=(table.seats[0], *[replace(table.seats[1], bot="master")] * 3))
    before, points = solo.SoloRating(1400), solo.points_at(table)
    assert solo.rate_table(before, table, LADDER) == solo.rate(before, 1500, points, None)
    assert solo.rate_table(before, replace(table, stand_ins=stood), LADDER) == solo.rate(
        before, 1400, points, None
    )
