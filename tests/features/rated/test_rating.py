import pytest

from cardhall.features.rated.rules import rating
from cardhall.features.rated.rules.rating import Meeting, RatedPlayer, Skill
from cardhall.hall.timing import DAY_S

NOW = 100 * DAY_S
EAST_WEST = frozenset("EW")
PARTNERS = (0, 2), (1, 3)
EACH_ALONE = (0,), (1,), (2,), (3,)


def rate_finished(seats, winning_side, now):
    return rating.rate_finished(seats, PARTNERS, (winning_side, 1 - winning_side), now)


def rate_forfeit(seats, leavers, together, now):
    return rating.rate_forfeit(seats, PARTNERS, leavers, together, now)


def table(points=10.0, **changed):
    return [RatedPlayer(name, **{"rating": points} | changed.get(name, {})) for name in "NESW"]


def changes(rated):
    return [round(seat.change, 4) for seat in rated]


def test_a_level_win_is_worth_090_and_a_loss_costs_1():
    assert changes(rate_finished(table(), 0, NOW)) == [0.9, -1, 0.9, -1]


def test_favourites_gain_less_and_underdogs_more_but_always_under_1():
    strong = {"skill": Skill(45, 2)}
    seats = table(N=strong, S=strong)
    assert 0.63 <= rate_finished(seats, 0, NOW)[0].change < 0.7
    assert 0.98 < rate_finished(seats, 1, NOW)[1].change < 1


def test_a_rating_never_falls_below_0():
    assert [seat.rating for seat in rate_finished(table(0.4), 1, NOW)][::2] == [0, 0]
    assert str(rate_forfeit(table(0.0), [0], [], NOW)[0].change) == "0.0"


def test_skill_follows_the_result():
    assert [seat.skill.mu > 25 for seat in rate_finished(table(), 1, NOW)] == [False, True, False, True]


@pytest.mark.parametrize(
    ("leavers", "together", "expected"),
    [
        ([0], [], [-2, 1.1, 0.3, 1.1]),
        ([0], [0, 2], [-2, 1.1, 0, 1.1]),
        ([0], [1, 3], [-2, 1.1, 0.3, 1.1]),
        ([1, 3], [], [1.1, -2, 1.1, -2]),
        ([0, 1], [], [-2, -2, 0, 0]),
    ],
)
def test_leaving(leavers, together, expected):
    assert changes(rate_forfeit(table(), leavers, together, NOW)) == expected


def test_leaving_is_a_loss_of_skill_for_the_leaver_alone():
    skills = [seat.skill for seat in rate_forfeit(table(), [1], [], NOW)]
    assert skills == [Skill(), rate_finished(table(), 0, NOW)[1].skill, Skill(), Skill()]


@pytest.mark.parametrize(("ago", "expected"), [(60, [-2, 0.9, 0, 0.9]), (DAY_S + 1, [-2, 1.1, 0.3, 1.1])])
def test_a_second_leave_in_a_day_earns_the_others_only_a_level_win(ago, expected):
    seats = table(N={"recent": [Meeting(NOW - ago, frozenset("XY"), left=True)]})
    assert changes(rate_forfeit(seats, [0], [], NOW)) == expected


@pytest.mark.parametrize(("leaves", "minutes"), [(0, 5), (1, 10), (3, 40), (20, 24 * 60)])
def test_a_leavers_wait_grows(leaves, minutes):
    seats = table(N={"recent": [Meeting(NOW - 2 * DAY_S, EAST_WEST, left=True)] * leaves})
    assert [seat.wait_s for seat in rate_forfeit(seats, [0], [], NOW)] == [minutes * 60, 0, 0, 0]


@pytest.mark.parametrize(("earlier", "gain"), [(2, 0.9), (3, 0.45), (4, 0.225)])
def test_gains_halve_for_each_game_past_the_third_against_the_same_two(earlier, gain):
    others = [Meeting(NOW - DAY_S - 1, EAST_WEST, False), Meeting(NOW - 60, frozenset("EX"), False)]
    seats = table(N={"recent": [Meeting(NOW - 60, EAST_WEST, False)] * earlier + others})
    assert changes(rate_finished(seats, 0, NOW)) == [gain, -1, 0.9, -1]
    assert changes(rate_finished(seats, 1, NOW))[0] == -1
    assert rate_forfeit(seats, [1], [], NOW)[0].change == pytest.approx(1.1 * gain / 0.9)


def test_with_more_sides_the_points_are_the_mean_against_each():
    rated = rating.rate_finished(table(), EACH_ALONE, (0, 1, 1, 3), NOW)
    assert changes(rated) == [0.9, -0.0333, -0.0333, -1]
    assert changes(rating.rate_forfeit(table(), EACH_ALONE, [2], [], NOW)) == [1.1, 1.1, -2, 1.1]
