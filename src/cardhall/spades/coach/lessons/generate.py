"""Writes the lessons: python -m cardhall.spades.coach.lessons.generate [COURSE ...] [--seed S] [--keep]

Bots play hands, and a position is a candidate if the weaker levels differ from the network there.
It is kept if two searches on separate deals agree on one best answer, find every other choice clearly worse,
and give a reason that belongs to a course. The lessons already written are put to that test again, and stay
if they pass, so that players keep their progress. With --keep they stay untested, and only gaps are filled.
"""

import argparse
import hashlib
import json
from collections.abc import Collection, Iterable
from itertools import count
from math import log2
from random import Random

from cardhall.cards import SPADES, names
from cardhall.spades import bots
from cardhall.spades.bots.strong import expected_points, preferences
from cardhall.spades.coach.analysis.candidates import beside, every_move
from cardhall.spades.coach.analysis.example import example_from
from cardhall.spades.coach.analysis.hint import hint_from
from cardhall.spades.coach.analysis.knowledge import Knowledge
from cardhall.spades.coach.analysis.ranking import Ranking, search
from cardhall.spades.coach.analysis.reasons import EFFECTS
from cardhall.spades.coach.analysis.wire import Option
from cardhall.spades.coach.lessons import DATA, Lesson, Setting, game_at, lessons_of
from cardhall.spades.coach.lessons.courses import COURSES, course_for
from cardhall.spades.coach.lessons.rating import START
from cardhall.spades.engine.network import shipped
from cardhall.spades.engine.search import Budget
from cardhall.spades.rules import Ask, Hand, Move, Rules, Standing, View, move_json, shuffled_deal

GLANCE, SCREEN = Budget(least=24, most=24), Budget(least=96, most=96)
FULL = Budget(least=72, most=240)
SCREEN_SEED, FULL_SEEDS = 0, (1, 2)

CLEAR_GAP = 0.005
"""Every other choice must be this far behind in the chance of winning, as well as beyond sampling noise."""

TRAP_GAP = 0.01
"""And the weaker levels' choices this far."""

EXPECTED_GAPS = {Ask.BID: (6.0, 8.0), Ask.PLAY: (1.0, 4.0)}
"""Points by which the network must put the runner-up and the trap behind, to be worth a search."""

MOST_CARDS = 5
"""Among more cards than this that do not touch, one is seldom clearly best."""

BIDDING = ("counting", "nil_bid", "endgame")
WEAKER_LEVELS = ("casual", "beginner")
HARD = ("nil_bid", "endgame", "bags")
"""Here both levels must go wrong. In the other courses one will do, since `casual` seldom clearly does."""

RULES = Rules()
NEAR_THE_END = 380


def standing_for(course: str, rng: Random) -> Standing:
    """A close game: near its end for `endgame`, and near the bag penalty for `bags`."""
    level = rng.randrange(40, 47) if course == "endgame" else rng.randrange(12, 32)
    bags = [rng.randrange(6, 10) if course == "bags" else rng.randrange(6) for _ in RULES.seating.sides]
    scores = [10 * min(level + rng.randrange(-5, 6), 49) + own for own in bags]
    return Standing(tuple(scores), tuple(bags), max(scores) // 60 + 2)


def could_teach(course: str, view: View) -> bool:
    """Whether a position has what a course is about."""
    if course in BIDDING or view.ask is not Ask.PLAY:
        near_the_end = max(view.standing.scores) >= NEAR_THE_END
        return course in BIDDING and view.ask is Ask.BID and near_the_end == (course == "endgame")
    known, nils = Knowledge(view), view.live_nils()
    ours, theirs = any(seat in known.own_side for seat in nils), any(seat in known.opponents for seat in nils)
    match course:
        case "two_nils":
            return ours and theirs
        case "nil_play" | "nil_cover":
            return nils == [view.seat if course == "nil_play" else view.partner]
        case "nil_break":
            return theirs and not ours
        case "voids":
            voids = (known.void_among([*known.opponents, *known.own_side], suit) for suit in range(SPADES))
            return not nils and known.top is None and any(voids)
        case "bags":
            return not nils and view.needs(view.side) <= 1
        case "set":
            return not nils and 0 < view.needs(1 - view.side) >= known.tricks_left - view.needs(view.side) - 1
    return not nils and view.needs(view.side) > 0


def worth_playing(course: str, bids: list[int]) -> bool:
    if course == "set":
        return sum(bids) >= RULES.deck.hand_size - 1
    nils_needed = 2 if course == "two_nils" else int(course.startswith("nil_"))
    return course not in BIDDING and bids.count(0) >= nils_needed


def positions(course: str, rng: Random) -> list[Hand]:
    """The decisions of a hand that is set up to suit a course, in random order.

    The network bids, so that the nils are sound, and `casual` plays, which is far quicker.
    """
    hand = Hand.dealt(RULES, standing_for(course, rng), rng.randrange(4), shuffled_deal(rng, RULES))
    found = []
    while hand.turn is not None:
        bidding, view = hand.ask is Ask.BID, hand.view(hand.turn)
        if not bidding and not hand.played and not worth_playing(course, [bid or 0 for bid in hand.bids]):
            break
        if len(view.legal) > 1 and bidding == (course in BIDDING):
            found.append(hand)
        move = next(iter(preferences(view, shipped(), 1))) if bidding else bots.choose("casual", view)
        hand = hand.move(hand.turn, move)
    return rng.sample(found, len(found))


def traps(view: View, best: Move) -> list[Move]:
    """The moves of those weaker levels that go wrong, `casual`'s first."""
    same = Knowledge(view).equals(best) if view.ask is Ask.PLAY else [best]
    return [move for level in WEAKER_LEVELS if (move := bots.choose(level, view)) not in same]


def fools_enough(course: str, wrong: list[Move]) -> bool:
    return len(wrong) >= (len(WEAKER_LEVELS) if course in HARD else 1)


def option_of(view: View, options: list[Option], move: Move) -> Option:
    assert view.ask is not None
    return next(option for option in options if move_json(view.ask, move) in option["equals"])


def course_taught(hand: Hand, ranking: Ranking, trap: Move) -> str | None:
    """If the trap costs enough, in a game that is still open, and a technique explains it."""
    view, options = ranking.view, ranking.options()
    wrong = option_of(view, options, trap)
    reason = wrong["reason"]
    if view.ask is None or reason is None or ranking.by_points or options[0]["win"] - wrong["win"] < TRAP_GAP:
        return None
    explained = reason["code"] not in {*EFFECTS, "chances"} and ("also" in reason or view.ask is Ask.BID)
    course = course_for(hand, view.ask, reason)
    return course if explained and course and could_teach(course, view) else None


def screen(hand: Hand, wanted: Collection[str]) -> str | None:
    """The course that a position promises to suit, by tests that cost little: the cheapest come first."""
    assert hand.turn is not None
    view = hand.view(hand.turn)
    if not (possible := [course for course in wanted if could_teach(course, view)]):
        return None
    gaps = expected_points(view, preferences(view, shipped(), len(view.legal)), {})
    usual, *others = gaps
    runner_up_gap, trap_gap = EXPECTED_GAPS[Ask.BID if view.ask is Ask.BID else Ask.PLAY]
    if not others or -gaps[others[0]] < runner_up_gap or (view.ask is Ask.PLAY and len(gaps) > MOST_CARDS):
        return None
    wrong = traps(view, usual)
    if not (possible := [course for course in possible if fools_enough(course, wrong)]):
        return None
    trap = Knowledge(view).equals(wrong[0])[0] if view.ask is Ask.PLAY else wrong[0]
    if -gaps[trap] < trap_gap:
        return None
    pair = [usual, trap]
    glance = search(view, pair, GLANCE, SCREEN_SEED, keep=pair)
    if glance[usual].win.mean() - glance[trap].win.mean() < 2 * TRAP_GAP:
        return None
    course = course_taught(hand, Ranking(view, search(view, pair, SCREEN, SCREEN_SEED, keep=pair)), trap)
    return course if course in possible else None


def lesson_at(course: str, hand: Hand) -> Lesson | None:
    assert hand.turn is not None
    view, bests = hand.view(hand.turn), set()
    moves = every_move(view)
    for seed in FULL_SEEDS:
        # A choice that is dropped early is seldom far enough behind to be called worse.
        ranking = Ranking(view, search(view, moves, FULL, seed, keep=beside(view, moves[0])))
        best, *others = ranking.options()
        bests.add(ranking.best)
        wrong = traps(view, ranking.best)
        clear = all(other["worse"] and best["win"] - other["win"] >= CLEAR_GAP for other in others)
        if len(bests) > 1 or not clear or not fools_enough(course, wrong):
            return None
        if course_taught(hand, ranking, wrong[0]) != course:
            return None

    hint, trap = hint_from(ranking), option_of(view, others, wrong[0])
    if view.ask is Ask.PLAY:
        hint["why"] = trap["reason"]
    searched = next(move for move in moves if option_of(view, hint["options"], move)["move"] == trap["move"])
    example = example_from(ranking.compare(searched))
    setting = setting_of(hand)
    name = hashlib.sha256(json.dumps(setting).encode()).hexdigest()[:10]
    rating = difficulty(best["win"] - others[0]["win"], len(others), bots.choose("casual", view) == wrong[0])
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


def retested(course: str) -> list[Lesson]:
    again = (lesson_at(course, game_at(lesson["setting"]).hand) for lesson in lessons_of(course))
    return [lesson for lesson in again if lesson]


def fill(courses: dict[str, list[Lesson]], seed: str) -> None:
    """A hand that was set up for one course may give its lesson to another. No hand gives two."""
    used = {game_at(lesson["setting"]).hand.deal for lessons in courses.values() for lesson in lessons}
    for number in count():
        wanted = [course for course, lessons in courses.items() if len(lessons) < COURSES[course]]
        if not wanted:
            return
        for hand in positions(wanted[number % len(wanted)], Random(f"{seed}/{number}")):
            course = None if hand.deal in used else screen(hand, wanted)
            if course and (lesson := lesson_at(course, hand)):
                used.add(hand.deal)
                courses[course].append(lesson)
                write(course, courses[course])
                print(f"{course}: {len(courses[course])} of {COURSES[course]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("courses", nargs="*", metavar="COURSE", default=COURSES)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--keep", action="store_true")
    given = parser.parse_args()
    if unknown := set(given.courses) - set(COURSES):
        parser.error(f"there is no course {', '.join(unknown)}; choose from {', '.join(COURSES)}")
    courses = {
        course: list(lessons_of(course)) if given.keep else retested(course) for course in given.courses
    }
    for course, lessons in courses.items():
        write(course, lessons)
    fill(courses, given.seed)


if __name__ == "__main__":
    main()
