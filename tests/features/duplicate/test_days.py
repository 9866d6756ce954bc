from datetime import date, timedelta

import pytest

from cardhall.features.duplicate.rules import days
from cardhall.i18n import Refusal
from cardhall.server.settings import zone_named

TODAY = date(2031, 3, 9)


@pytest.mark.parametrize(
    ("zone", "hours"), [("Asia/Seoul", 24), ("America/New_York", 23), ("America/Havana", 23)]
)
def test_a_day_ends_at_its_zones_midnight_even_when_the_clocks_change(zone, hours):
    zone = zone_named(zone)
    began, ends = (days.end_of(day, zone) for day in (TODAY - days.ONE_DAY, TODAY))
    assert (ends - began) / 3600 == hours
    assert [days.day_at(at, zone).day for at in (began - 0.01, began, ends - 0.01, ends)] == [8, 9, 9, 10]


@pytest.mark.parametrize("name", ["Seoul", "Asia", "../etc", "", "a\0b"])
def test_an_unknown_zone_is_refused(name):
    with pytest.raises(Refusal, match="Asia/Seoul"):
        zone_named(name)


@pytest.mark.parametrize(
    ("days_ago", "streak", "best"), [([], 0, 0), ([0, 1, 3], 2, 2), ([1, 2], 2, 2), ([2, 3, 4, 9], 0, 3)]
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, streak, best):
    played = {TODAY - timedelta(days=ago) for ago in days_ago}
    assert (days.streak(played, TODAY), days.best_streak(played)) == (streak, best)


def test_a_week_runs_from_monday_to_sunday():
    assert days.week_of(TODAY)[::6] == [date(2031, 3, 3), TODAY]
