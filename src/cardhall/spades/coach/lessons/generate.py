"""Writes the lessons: python -m cardhall.spades.coach.lessons.generate [COURSE ...] [--seed S] [--keep]

The lessons already written are searched again, and stay if their answer does, so that players keep their
progress. With --keep they stay as they are. New ones are then added until each course is big enough, and no
habit solves most of it.
"""

import argparse
import hashlib
import json
from collections.abc import Iterable, Mapping
from itertools import count
from math import log2
from random import Random

from cardhall.cards import names
from cardhall.spades import bots
from cardhall.spades.bots.strong import expected_points, preferences
from cardhall.spades.coach.analysis.answers import option_for
from cardhall.spades.coach.analysis.candidates import lowest_equal
from cardhall.spades.coach.analysis.example import example_from
from cardhall.spades.coach.analysis.hint import hint_from
from cardhall.spades.coach.analysis.knowledge import Knowledge
from cardhall.spades.coach.analysis.ranking import Ranking, rank, rank_these
from cardhall.spades.coach.analysis.reasons import EFFECTS, FIGURES
from cardhall.spades.coach.analysis.wire import Option
from cardhall.spades.coach.lessons import DATA, Lesson, Setting, game_at, lessons_of
from cardhall.spades.coach.lessons.balance import Balance, habits_that_give, habits_that_solve
from cardhall.spades.coach.lessons.courses import COURSES, course_for
from cardhall.spades.coach.lessons.positions import could_teach, positions
from cardhall.spades.coach.lessons.rating import START
from cardhall.spades.engine.network import shipped
from cardhall.spades.rules import Ask, Hand, Move, View, move_json, parse_move
from cardhall.spades.rules.options import NIL

GLANCE, SCREEN, FULL = 24, 72, 144
"""Deals for each choice, at each stage."""

TRAP_GAP = 0.01
"""The least of a win that the trap must cost."""

EXPECTED_GAPS = {Ask.BID: (0.0, 8.0), Ask.PLAY: (1.0, 4.0)}
"""Points by which the network must put the runner-up and the trap behind, to be worth a search."""

NEAR_MISS = 50.0
"""A nil that is further behind than these points tempts nobody."""

MOST_CARDS = 5
"""Among more cards than this that do not touch, one is seldom clearly best."""


def trap_at(view: View, gaps: Mapping[Move, float]) -> Move:
    """A nil that only just fails, or else a weaker level's move, or else the network's second choice."""
    best, runner_up, *_ = gaps
    if view.ask is Ask.BID and best != NIL and -gaps[NIL] < NEAR_MISS:
        return NIL
    weaker = (_listed(view, bots.choose(level, view)) for level in ("casual", "beginner"))
    return next((move for move in weaker if move != best), runner_up)


def _listed(view: View, move: Move) -> Move:
    return lowest_equal(Knowledge(view), move) if view.ask is Ask.PLAY else move


def _option(ranking: Ranking, move: Move) -> Option:
    assert ranking.view.ask is not None
    option = option_for(ranking.options, move_json(ranking.view.ask, move))
    assert option is not None
    return option


def course_taught(hand: Hand, ranking: Ranking, trap: Move) -> str | None:
    """If the trap costs enough, in a game that is still open, and a technique explains it."""
    view, reason = ranking.view, _option(ranking, trap)["reason"]
    if view.ask is None or reason is None or ranking.by_points or ranking.gaps[trap].win.mean < TRAP_GAP:
        return None
    explained = reason["code"] not in EFFECTS | FIGURES and ("also" in reason or view.ask is Ask.BID)
    course = course_for(hand, view.ask, reason)
    return course if explained and course and could_teach(course, view) else None


def screen(hand: Hand, courses: Mapping[str, Balance]) -> tuple[str, Move] | None:
    """The course that a position promises to suit, and its trap. The cheapest tests come first."""
    assert hand.turn is not None and hand.ask is not None
    view = hand.view(hand.turn)
    if not (possible := [name for name in courses if not courses[name].is_sound and could_teach(name, view)]):
        return None
    gaps = expected_points(view, preferences(view, shipped(), len(view.legal)), {})
    (usual, *others), (runner_up_gap, trap_gap) = gaps, EXPECTED_GAPS[hand.ask]
    if not others or -gaps[others[0]] < runner_up_gap or (view.ask is Ask.PLAY and len(gaps) > MOST_CARDS):
        return None
    habits = habits_that_give(view, [move for move in view.legal if _listed(view, move) == usual])
    trap = trap_at(view, gaps)
    if view.ask is Ask.BID and NIL not in (usual, trap):
        possible = [name for name in possible if name != "nil_bid"]
    if -gaps[trap] < trap_gap or not any(courses[name].has_room_for(habits) for name in possible):
        return None
    glance = rank_these(view, [usual, trap], GLANCE, 0)
    if glance.gaps[trap].win.mean < 2 * TRAP_GAP:
        return None
    course = course_taught(hand, rank_these(view, [usual, trap], SCREEN, 0), trap)
    return (course, trap) if course in possible and courses[course].has_room_for(habits) else None


def lesson_at(course: str, hand: Hand, trap: Move) -> Lesson | None:
    """If two searches on separate deals leave no choice in doubt, agree, and explain the trap alike."""
    assert hand.turn is not None
    answers = set()
    for seed in (1, 2):
        ranking = rank(hand.view(hand.turn), seed, least=FULL)
        good = frozenset(str(option["move"]) for option in ranking.options if not option["worse"])
        answers.add(good)
        is_clear = all(option["worse"] or option["as_good"] for option in ranking.options)
        if not is_clear or len(answers) > 1 or (hand.ask is Ask.PLAY and len(good) > 1):
            return None
        if course_taught(hand, ranking, trap) != course:
            return None
    return _lesson(hand, ranking, trap)


def _lesson(hand: Hand, ranking: Ranking, trap: Move) -> Lesson | None:
    view, hint, reason = ranking.view, hint_from(ranking), _option(ranking, trap)["reason"]
    if reason and reason["code"] not in FIGURES and (view.ask is Ask.PLAY or trap == NIL):
        hint["why"] = reason
    wrong = [gap.win.mean for gap in ranking.gaps.values() if gap.is_worse()]
    rating = difficulty(min(wrong), len(wrong), _listed(view, bots.choose("casual", view)) == trap)
    setting, example = setting_of(hand), example_from(ranking.compare(trap))
    name = hashlib.sha256(json.dumps(setting).encode()).hexdigest()[:10]
    return example and Lesson(id=name, difficulty=rating, setting=setting, hint=hint, example=example)


def difficulty(gap: float, wrong_choices: int, fools_casual: bool) -> int:
    """An estimate: harder with a closer runner-up, with more ways to go wrong, and if `casual` misses it."""
    return round(START - 100 * log2(gap / 0.04) + 40 * (min(wrong_choices, 5) - 2) - 200 * (not fools_casual))


def setting_of(hand: Hand) -> Setting:
    start = hand.standing
    return Setting(
        standing={"scores": [*start.scores], "bags": [*start.bags], "hand_number": start.hand_number},
        dealer=hand.dealer,
        deal=[" ".join(names(cards)) for cards in hand.deal],
        moves=[move_json(before.ask, move) for before, move in hand.steps() if before.ask],
    )


def write(course: str, lessons: Iterable[Lesson]) -> None:
    easiest_first = sorted(lessons, key=lambda lesson: lesson["difficulty"])
    lines = (json.dumps(lesson, ensure_ascii=False, separators=(",", ":")) + "\n" for lesson in easiest_first)
    (DATA / f"{course}.jsonl").write_text("".join(lines), "utf-8", newline="\n")


def searched_again(lesson: Lesson) -> Lesson | None:
    hand = game_at(lesson["setting"]).hand
    assert hand.turn is not None and hand.ask is not None
    view = hand.view(hand.turn)
    answer, trap = (
        _listed(view, parse_move(hand.ask, move))
        for move in (lesson["hint"]["best"], lesson["example"]["lines"][0]["move"])
    )
    for seed in (1, 2):
        ranking = rank(view, seed, least=seed * FULL)
        is_clear = all(option["worse"] or option["as_good"] for option in ranking.options)
        if (
            _option(ranking, answer)["as_good"]
            and ranking.gaps[trap].costs_chances()
            and (is_clear or seed == 2)
        ):
            return _lesson(hand, ranking, trap)
    return None


def fill(courses: dict[str, Balance], seed: str) -> None:
    """A hand that was set up for one course may give its lesson to another. No hand gives two."""
    used = {game_at(lesson["setting"]).hand.deal for course in courses.values() for lesson in course.lessons}
    for number in count():
        wanted = [name for name, course in courses.items() if not course.is_sound]
        if not wanted:
            return
        for hand in positions(wanted[number % len(wanted)], Random(f"{seed}/{number}")):
            if hand.deal in used or not (found := screen(hand, courses)):
                continue
            name, trap = found
            lesson = lesson_at(name, hand, trap)
            if lesson and courses[name].has_room_for(habits_that_solve(lesson)):
                used.add(hand.deal)
                courses[name].add(lesson)
                write(name, courses[name].lessons)
                print(f"{name}: {len(courses[name].lessons)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("courses", nargs="*", metavar="COURSE", default=COURSES)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--keep", action="store_true")
    given = parser.parse_args()
    if unknown := set(given.courses) - set(COURSES):
        parser.error(f"there is no course {', '.join(unknown)}; choose from {', '.join(COURSES)}")
    courses = {}
    for name in given.courses:
        kept = lessons_of(name) if given.keep else list(filter(None, map(searched_again, lessons_of(name))))
        write(name, kept)
        courses[name] = Balance(kept)
        print(f"{name}: {len(kept)} of {len(lessons_of(name))} stay", flush=True)
    fill(courses, given.seed)


if __name__ == "__main__":
    main()
