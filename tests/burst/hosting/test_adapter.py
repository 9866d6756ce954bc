from random import Random

import pytest

from cardhall.burst import Game, load_ruleset
from cardhall.burst.hosting import solutions, workbench
from cardhall.burst.hosting.adapter import Burst, Play
from cardhall.burst.hosting.screen import request, screen
from cardhall.burst.rules.ruleset_file import PRESETS
from cardhall.hall.adapter import Setup
from cardhall.hall.slow import finished
from cardhall.i18n import Refusal
from tests.support.burst import CONTEST, STANDARD, answer, changed, ruleset, track


@pytest.fixture
def burst():
    return Burst()


def questions(aloud=False):
    """Each kind of question, with two answers that seat 0 might give."""
    game = Game.start(STANDARD, 3, aloud=aloud).flip(6)
    rules = ruleset(roles=[{"id": "a", "insurance": 1}])
    bust = answer(Game.start(rules, 3, aloud=aloud, roles="aaa").flip(6), True, True, True).flip(5)
    return [(game, True, False), (bust, True, False), (answer(game, False, False, False), {"limit": 1}, {})]


@pytest.mark.parametrize(("game", "one", "other"), questions())
@pytest.mark.parametrize("seats", [[1], [], [0, 1]], ids=["a rival", "a watcher", "one shared device"])
def test_a_secret_answer_shows_in_nobody_elses_view(game, one, other, seats):
    assert screen(game.play(0, one), seats) == screen(game.play(0, other), seats)
    assert request(game.play(0, one), 1) == request(game.play(0, other), 1)
    assert screen(game.play(0, one), [0]) != screen(game.play(0, other), [0])


@pytest.mark.parametrize(("game", "one", "other"), questions(aloud=True))
def test_an_answer_given_aloud_is_heard(game, one, other):
    assert screen(game.play(0, one), []) != screen(game.play(0, other), [])
    assert request(game.play(0, one), 1)["sheets"][0]["answer"] == one


@pytest.mark.parametrize(("boxes", "winners"), [(4, ()), (5, ()), (6, (0,))])
def test_alone_the_target_must_be_passed(burst, boxes, winners):
    rules = ruleset(rounds=1, add={}, tracks=[track("score", *[(1, 1)] * 6)])
    game = answer(answer(Game.start(rules, 1).flip(6), False), {"score": boxes})
    assert burst.result(Play(game, 5)).winners == winners
    assert burst.earned(Play(game, 5), 0) == set()


def test_a_win_without_a_bust_is_an_achievement(burst):
    game = Game.start(STANDARD, 2)
    while game.phase != "over":
        game = answer(game.flip(4), False, False).play(0, {"steady": int(game.round == 1)}).play(1, {})
    assert [burst.earned(Play(game, None), seat) for seat in (0, 1)] == [{"burst_unbroken"}, set()]


@pytest.mark.parametrize("seats", [3, 8])
def test_roles_are_drawn_unless_the_table_chooses(burst, seats):
    state = burst.start(burst.setup({"rules": "contest"}, seats), seats)
    assert burst.to_act(state) == ()
    draws = [burst.apply_chance(state, burst.chance(state, Random(seed))).game.roles for seed in range(30)]
    assert {roles[0] for roles in draws} == set(CONTEST.roles)
    assert {len(set(roles)) for roles in draws} == {min(seats, len(CONTEST.roles))}

    state = burst.start(burst.setup({"rules": "contest", "roles": "choose"}, seats), seats)
    assert (burst.chance(state, Random(1)), burst.to_act(state)) == (None, (0,))
    assert burst.request(state, 0)["roles_left"] == [role.id for role in CONTEST.roles]


def test_a_table_from_the_first_release_still_allows_the_undo_in_its_log(burst):
    state = burst.start(Setup(changed(), {"choices": "secret", "target": None}), 2)
    assert burst.undoable(state, state, 0)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_solved_on_the_spot_and_may_be_tuned_in_the_workshop(name):
    rules = load_ruleset(name)
    assert solutions.Solutions().using(rules, bool) is True
    workbench.check_size(rules, workbench.MOST_TUNING_EFFORT)


def test_a_large_ruleset_is_solved_apart_while_its_bots_play_on(burst, monkeypatch):
    monkeypatch.setattr(solutions, "SMALL_S", 0)
    state = Play(Game.start(STANDARD, 2).flip(1), None)
    assert burst.hint(state, 0).instead() == {"seat": 0, "ask": "go", "best": None, "bust_chance": 0}
    assert burst.bot_move(state, 1, "sharp", 0).instead() is True
    assert finished(burst.setup({"rules": changed()}, 1)).private["target"] == 55
    assert burst.hint(state, 0)["best"] is True


def test_a_ruleset_that_would_take_too_long_is_refused_before_any_solving(burst, monkeypatch):
    monkeypatch.setattr(solutions, "MOST_S", 0)
    with pytest.raises(Refusal) as raised:
        burst.setup({"rules": changed()}, 1)
    assert raised.value.code == "burst_solve_size"
