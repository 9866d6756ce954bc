import pytest

from cardhall.hall.timing import DAY_S
from cardhall.spades.coach.study.puzzles import reschedule, solves


@pytest.mark.parametrize(
    ("win", "worse", "solved"),
    [(0.6, False, True), (0.58, False, True), (0.58, True, False), (0.5, False, False)],
)
def test_a_puzzle_is_solved_by_any_move_close_to_the_best_and_never_by_the_mistake(win, worse, solved):
    mistake = {"win_loss": 0.1, "options": [{"win": 0.6, "points": 0}]}
    assert solves(mistake, {"win": win, "points": 0, "worse": worse}) is solved


@pytest.mark.parametrize(("points", "solved"), [(35, True), (-20, False)])
def test_a_puzzle_from_a_decided_game_is_solved_by_points(points, solved):
    mistake = {"win_loss": 0, "cost": 0.2, "by_points": True, "options": [{"win": 0, "points": 40}]}
    assert solves(mistake, {"win": 0, "points": points, "worse": False}) is solved


def test_a_puzzle_returns_less_and_less_often_until_it_is_learnt():
    assert [reschedule(streak, True, 0) for streak in range(3)] == [(1, DAY_S), (2, 7 * DAY_S), (3, None)]
    assert reschedule(3, False, 0) == (0, 600)
