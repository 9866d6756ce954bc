import subprocess
import sys

import pytest

from cardhall.i18n import LANGUAGES, Refusal, text
from cardhall.spades import Rules, bots
from cardhall.spades.coach.analysis.answers import option_for
from cardhall.spades.coach.analysis.wording import Wording
from cardhall.spades.coach.lessons import game_at, lessons_of, progress
from cardhall.spades.coach.lessons.courses import COURSES, course_for
from cardhall.spades.coach.lessons.generate import HARD, WEAKER_LEVELS, lesson_at
from cardhall.spades.coach.lessons.rating import puzzle_rating
from cardhall.spades.rules import move_json
from tests.support.positions import north_to_play


def test_there_are_300_lessons_each_from_its_own_deal():
    deals = {tuple(lesson["setting"]["deal"]) for course in COURSES for lesson in lessons_of(course)}
    assert len(deals) == sum(len(lessons_of(course)) for course in COURSES) == sum(COURSES.values()) >= 300


@pytest.mark.parametrize("course", COURSES)
def test_each_lesson_has_one_answer_that_the_weaker_levels_miss(course):
    for lesson in lessons_of(course):
        hand, options = game_at(lesson["setting"]).hand, lesson["hint"]["options"]
        view = hand.view(hand.turn)
        assert all(option_for(options, move_json(view.ask, move)) for move in view.legal)
        assert [option["worse"] for option in options] == [False, *[True] * (len(options) - 1)]
        weaker = [
            option_for(options, move_json(view.ask, bots.choose(level, view))) for level in WEAKER_LEVELS
        ]
        wrong = [option for option in weaker if option["worse"]]
        assert len(wrong) >= (2 if course in HARD else 1)
        assert course_for(hand, view.ask, wrong[0]["reason"]) == course
        for language in LANGUAGES:
            wording = Wording(language, Rules(), "NESW")
            assert wording.reason("why", lesson["hint"]["why"]) and text(language, f"course.{course}.3")
            assert all(wording.reason("reason", option["reason"]) for option in options[1:])


def test_the_generator_turns_down_a_position_that_the_weaker_levels_get_right():
    assert lesson_at("contract", north_to_play("KC 3C", "9C 2C TC", (3, 4, 2, 3), (2, 4, 2, 3))) is None


def test_the_generator_keeps_a_lesson_for_its_own_course_only():
    hands = [game_at(lesson["setting"]).hand for lesson in lessons_of("nil_break")[:3]]
    assert any(lesson_at("nil_break", hand) for hand in hands)
    assert not any(lesson_at("bags", hand) for hand in hands)


def test_a_lesson_needs_no_search_and_no_server():
    program = """
import sys
from cardhall.spades.coach.lessons import progress
progress.pose("voids", 1, [])
assert not progress.answer("voids", 1, None, [], 0)[0]["solved"]
assert not {"numba", "numpy", "fastapi", "sqlalchemy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_only_the_first_answer_is_rated_and_a_missed_lesson_comes_back_last():
    lessons, results = lessons_of("bags"), {}

    def answer(number, option):
        move = lessons[number - 1]["hint"]["options"][option]["move"]
        attempt, results[number] = progress.answer(
            "bags", number, move, list(results.values()), len(results) + 1
        )
        return attempt

    assert answer(1, option=1)["change"] < 0
    solved = [answer(number, option=0) for number in range(2, len(lessons) + 1)]
    assert [attempt["course"]["next"] for attempt in solved] == [*range(3, len(lessons) + 1), 1]
    assert solved[0]["change"] > 0
    again = answer(1, option=0)
    assert (again["solved"], again["change"], again["course"]["next"]) == (True, 0, None)
    assert all(answer(1, option=1)["course"]["solved"])


def test_a_move_that_is_not_allowed_is_refused_and_is_no_answer():
    with pytest.raises(Refusal):
        progress.answer("counting", 1, 14, [], 0)


def test_the_rating_finds_the_difficulty_at_which_half_are_solved():
    assert puzzle_rating([]) == 1000
    assert abs(puzzle_rating([(1400, tried % 2 == 0) for tried in range(200)]) - 1400) < 25
