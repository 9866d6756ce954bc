import time

import pytest

from cardhall.hall.errors import TooMany, Unavailable
from cardhall.hall.timing import DAY_S
from cardhall.spades.coach.analysis import service
from cardhall.spades.coach.study.puzzles import reschedule, solves
from cardhall.workers import Worker


@pytest.fixture
def queue():
    queue = service.SearchQueue(Worker(niceness=0, idle_s=60))
    yield queue
    queue.worker.stop()


def test_one_player_cannot_fill_the_queue_and_the_queue_is_bounded(queue):
    first = queue.submit(time.sleep, 100, "ann")
    queue.submit(time.sleep, 101, "ann")
    with pytest.raises(TooMany):
        queue.submit(time.sleep, 102, "ann")
    assert queue.submit(time.sleep, 100, "ann") is first
    for other in range(service.MAX_WAITING - 2):
        queue.submit(time.sleep, 200 + other, f"guest {other}")
    with pytest.raises(Unavailable):
        queue.submit(time.sleep, 102, "bob")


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
