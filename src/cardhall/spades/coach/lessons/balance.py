"""A course must not give way to a habit, such as always bidding nil or always playing the lowest card."""

from collections import Counter
from collections.abc import Collection, Sequence

from cardhall.cards import SPADES
from cardhall.spades.coach.lessons import Lesson, game_at
from cardhall.spades.rules import Ask, Move, View, parse_move

FEWEST_LESSONS = 25
MOST_BY_HABIT = 0.6


def habits_that_give(view: View, answers: Collection[Move]) -> set[str]:
    """Highest and lowest may go by rank alone, or with the trumps on top."""
    habits, deck = {f"always {answer}" for answer in answers}, view.deck
    if view.ask is not Ask.PLAY:
        return habits
    for trumps_on_top in (False, True):
        height = {
            card: (trumps_on_top and deck.suit_of(card) == SPADES, deck.rank[card]) for card in view.legal
        }
        for end in (max, min):
            if end(height.values()) in map(height.__getitem__, answers):
                habits.add(f"{end.__name__} {trumps_on_top}")
    return habits


def habits_that_solve(lesson: Lesson) -> set[str]:
    hand = game_at(lesson["setting"]).hand
    assert hand.turn is not None and hand.ask is not None
    good = (
        move for option in lesson["hint"]["options"] if option.get("as_good") for move in option["equals"]
    )
    return habits_that_give(hand.view(hand.turn), [parse_move(hand.ask, move) for move in good])


class Balance:
    """Of one course, as lessons are added to it."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.lessons = list(lessons)
        self._solved = Counter(habit for lesson in lessons for habit in habits_that_solve(lesson))

    @property
    def is_sound(self) -> bool:
        count = len(self.lessons)
        return count >= FEWEST_LESSONS and max(self._solved.values()) <= MOST_BY_HABIT * count

    def has_room_for(self, habits: Collection[str]) -> bool:
        most = MOST_BY_HABIT * max(len(self.lessons) + 1, FEWEST_LESSONS)
        return not self.is_sound and all(self._solved[habit] + 1 <= most for habit in habits)

    def add(self, lesson: Lesson) -> None:
        self.lessons.append(lesson)
        self._solved.update(habits_that_solve(lesson))
