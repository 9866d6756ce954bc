import time

import pytest

from cardhall.games.spades import coach
from cardhall.games.spades.coach_puzzles import reschedule, solves
from cardhall.hall.errors import TooMany, Unavailable
from cardhall.hall.rating import DAY_S
from tests.support.server import wait_for


@pytest.fixture
def analyst(monkeypatch):
    monkeypatch.setattr(coach, "warm_up", time.time)
    analyst = coach.Analyst(niceness=0)
    yield analyst
    analyst.stop()


def test_one_player_cannot_fill_the_queue_and_the_queue_is_bounded(analyst):
    first = analyst.ask(time.sleep, 100, "ann")
    analyst.ask(time.sleep, 101, "ann")
    with pytest.raises(TooMany):
        analyst.ask(time.sleep, 102, "ann")
    assert analyst.ask(time.sleep, 100, "ann") is first
    for other in range(coach.MOST_WAITING - 2):
        analyst.ask(time.sleep, 200 + other, f"guest {other}")
    with pytest.raises(Unavailable):
        analyst.ask(time.sleep, 102, "bob")


def test_an_idle_process_leaves_and_a_question_brings_it_back(analyst, monkeypatch):
    monkeypatch.setattr(coach, "IDLE_S", 0.05)
    assert analyst.ask(abs, -1).result(60) == 1
    wait_for(lambda: not analyst.warm)
    assert analyst.ask(abs, -2).result(60) == 2


@pytest.mark.parametrize(
    ("win", "worse", "solved"),
    [(0.6, False, True), (0.58, False, True), (0.58, True, False), (0.5, False, False)],
)
def test_a_puzzle_is_solved_by_any_move_close_to_the_best_and_never_by_the_mistake(win, worse, solved):
    assert solves({"win": 0.6, "win_loss": 0.1}, {"win": win, "worse": worse}) is solved


def test_a_puzzle_returns_less_and_less_often_until_it_is_learnt():
    assert [reschedule(streak, True, 0) for streak in range(3)] == [(1, DAY_S), (2, 7 * DAY_S), (3, None)]
    assert reschedule(3, False, 0) == (0, 600)
