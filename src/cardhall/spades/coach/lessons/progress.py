"""A player's way through the courses, from their results in the order first tried. It stores nothing."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from cardhall.hall.errors import Missing
from cardhall.spades.coach.analysis.answers import legal_move, option_for
from cardhall.spades.coach.analysis.replay import posed
from cardhall.spades.coach.analysis.wire import Example, Hint, Option, Posed
from cardhall.spades.coach.lessons import Lesson, game_at, lessons_of
from cardhall.spades.coach.lessons.courses import COURSES
from cardhall.spades.coach.lessons.rating import puzzle_rating
from cardhall.spades.rules import move_json


class Result(TypedDict):
    lesson: str
    course: str
    difficulty: int
    solved_first: bool
    """Only the first answer is rated."""
    solved: bool
    """By any answer so far."""
    first_at: float
    last_at: float


class Course(TypedDict):
    name: str
    solved: list[bool | None]
    """By lesson; None where it is untried."""
    next: int | None
    """The number of the lesson to try next, from 1, unless all are solved."""


class Courses(TypedDict):
    rating: int
    courses: list[Course]


class PosedLesson(Posed):
    course: Course
    rating: int


class LessonAttempt(TypedDict):
    solved: bool
    answer: Option | None
    hint: Hint
    example: Example
    course: Course
    rating: int
    change: int
    """In the rating, which only a first answer moves."""


def rating_of(results: Sequence[Result]) -> int:
    return puzzle_rating((result["difficulty"], result["solved_first"]) for result in results)


def all_courses(results: Sequence[Result]) -> Courses:
    return Courses(rating=rating_of(results), courses=[_course(name, results) for name in COURSES])


def pose(course: str, number: int, results: Sequence[Result]) -> PosedLesson:
    """Lessons are numbered from 1 in each course."""
    position = posed(game_at(_lesson(course, number)["setting"]))
    return {**position, "course": _course(course, results), "rating": rating_of(results)}


def answer(
    course: str, number: int, move: object, results: Sequence[Result], now: float
) -> tuple[LessonAttempt, Result]:
    """Also gives the lesson's new result, to keep in place of any earlier one. A move of None gives up."""
    lesson, option = _lesson(course, number), None
    if move is not None:
        hand = game_at(lesson["setting"]).hand
        assert hand.turn is not None and hand.ask is not None
        option = option_for(
            lesson["hint"]["options"], move_json(hand.ask, legal_move(hand.view(hand.turn), move))
        )
    solved = option is not None and option.get("as_good", False)

    by_id = {result["lesson"]: result for result in results}
    earlier = by_id.get(lesson["id"]) or Result(
        lesson=lesson["id"],
        course=course,
        difficulty=lesson["difficulty"],
        solved_first=solved,
        solved=solved,
        first_at=now,
        last_at=now,
    )
    result = by_id[lesson["id"]] = {**earlier, "solved": earlier["solved"] or solved, "last_at": now}
    after = list(by_id.values())
    attempt = LessonAttempt(
        solved=solved,
        answer=option,
        hint=lesson["hint"],
        example=lesson["example"],
        course=_course(course, after),
        rating=rating_of(after),
        change=rating_of(after) - rating_of(results),
    )
    return attempt, result


def _lesson(course: str, number: int) -> Lesson:
    if course not in COURSES or not 1 <= number <= len(lessons_of(course)):
        raise Missing("no_such_lesson")
    return lessons_of(course)[number - 1]


def _course(name: str, results: Sequence[Result]) -> Course:
    """The next lesson is the first that is untried, or else the missed one that has rested longest."""
    by_id = {result["lesson"]: result for result in results}
    tried = [by_id.get(lesson["id"]) for lesson in lessons_of(name)]
    to_do = {
        number: one["last_at"] if one else 0
        for number, one in enumerate(tried, 1)
        if not (one and one["solved"])
    }
    return Course(
        name=name,
        solved=[one["solved"] if one else None for one in tried],
        next=min(to_do, key=to_do.__getitem__, default=None),
    )
