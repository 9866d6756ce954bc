import subprocess
import sys
from collections import Counter

import pytest

from cardhall.cards import parse_card
from cardhall.i18n import LANGUAGES, Refusal, text
from cardhall.spades import Rules
from cardhall.spades.coach.analysis.answers import option_for
from cardhall.spades.coach.analysis.wording import Wording
from cardhall.spades.coach.lessons import game_at, lessons_of, progress
from cardhall.spades.coach.lessons.courses import COURSES
from cardhall.spades.coach.lessons.generate import lesson_at, searched_again
from cardhall.spades.coach.lessons.rating import puzzle_rating
from cardhall.spades.rules import move_json
from tests.support.positions import north_to_play
from tests.support.server import ROOT


def test_each_lesson_is_from_its_own_deal_and_the_readme_counts_them():
    deals = {tuple(lesson["setting"]["deal"]) for course in COURSES for lesson in lessons_of(course)}
    assert len(deals) == sum(len(lessons_of(course)) for course in COURSES)
    assert f"{len(deals)} lessons" in (ROOT / "README.md").read_text("utf-8")


@pytest.mark.parametrize("course", COURSES)
def test_a_course_has_25_lessons_and_no_habit_solves_over_three_in_five(course):
    solved = Counter()
    for lesson in lessons_of(course):
        hand = game_at(lesson["setting"]).hand
        legal = [move_json(hand.ask, move) for move in hand.legal()]
        good = {move for move in legal if option_for(lesson["hint"]["options"], move)["as_good"]}
        heights = {move: move if hand.ask == "bid" else "23456789TJQKA".index(move[0]) for move in legal}
        solved.update(good)
        solved.update(end for end in (min, max) if end(heights.values()) in map(heights.get, good))
    assert len(lessons_of(course)) >= 25 and max(solved.values()) <= 0.6 * len(lessons_of(course))


@pytest.mark.parametrize("course", COURSES)
def test_each_lesson_judges_every_move_and_explains_its_trap(course):
    for lesson in lessons_of(course):
        hand, options = game_at(lesson["setting"]).hand, lesson["hint"]["options"]
        assert all(option_for(options, move_json(hand.ask, move)) for move in hand.legal())
        assert options[0]["as_good"] and option_for(options, lesson["example"]["lines"][0]["move"])["worse"]
        for language in LANGUAGES:
            wording = Wording(language, Rules(), "NESW")
            assert wording.reason("why", lesson["hint"]["why"]) and text(language, f"course.{course}.3")
            assert all(wording.reason("reason", option["reason"]) for option in options if option["worse"])


def test_the_generator_gives_a_position_to_its_own_course_only():
    hand = north_to_play("KC 3C", "9C 2C TC", (3, 4, 2, 3), (2, 4, 2, 3))
    assert lesson_at("contract", hand, parse_card("3C"))["hint"]["best"] == "KC"
    assert lesson_at("bags", hand, parse_card("3C")) is lesson_at("contract", hand, parse_card("KC")) is None


def test_a_lesson_that_is_searched_again_keeps_its_id():
    assert all(searched_again(lesson)["id"] == lesson["id"] for lesson in lessons_of("nil_break")[:2])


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
        move = lessons[number - 1]["hint"]["options"][-option]["move"]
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
