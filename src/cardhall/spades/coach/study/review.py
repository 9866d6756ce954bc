"""The review that a game's verdicts add up to."""

from collections import Counter
from collections.abc import Iterable

from cardhall.i18n import Refusal
from cardhall.spades.coach.analysis.grading import accuracy, costliest_first
from cardhall.spades.coach.analysis.wire import Verdict
from cardhall.spades.coach.lessons.courses import course_for
from cardhall.spades.coach.study.wire import Advised, Summary
from cardhall.spades.rules import Game, Rules

FORMAT = "cardhall-spades-review"
VERSION = 1
COSTLIEST_SHOWN = 3
"""How many of its worst mistakes a review points to."""


def checked_seat(rules: Rules, seat: int) -> int:
    if seat not in rules.seating.seats:
        raise Refusal("coach_no_such_seat", last=rules.players - 1)
    return seat


def winning_chances(game: Game) -> list[list[float]]:
    """By side, its chance before the first hand and after each finished one."""
    # Imported here so that listing decisions does not need numpy.
    from cardhall.spades.engine.network import shipped
    from cardhall.spades.engine.odds import win_chances

    standings = [game.start, *(sheet.after for sheet in game.sheets)]
    chances = [win_chances(game.rules, standing, shipped().odds) for standing in standings]
    if game.winner is not None:
        chances[-1] = [float(side == game.winner) for side in range(len(chances[0]))]
    return [[round(chance, 4) for chance in of_side] for of_side in zip(*chances, strict=True)]


def summarise(game: Game, verdicts: Iterable[Verdict]) -> Summary:
    decisions = sorted(verdicts, key=lambda verdict: (verdict["hand"], verdict["step"]))
    mistakes = [place for place, verdict in enumerate(decisions) if verdict["mistake"]]
    mistakes.sort(key=lambda place: costliest_first(decisions[place]))
    chances = winning_chances(game)
    return {
        "format": FORMAT,
        "version": VERSION,
        "chances": chances[0],
        "chances_by_side": chances,
        "accuracy": [
            accuracy(one for one in decisions if one["seat"] == seat) for seat in game.rules.seating.seats
        ],
        "costliest": mistakes[:COSTLIEST_SHOWN],
        "course": _course_to_take(game, [decisions[place] for place in mistakes]),
        "decisions": decisions,
    }


def _course_to_take(game: Game, mistakes: Iterable[Verdict]) -> Advised | None:
    """That of the commonest kind of mistake. Of kinds that are as common, the one that comes first."""
    courses = (
        course_for(game.hands[mistake["hand"] - 1], mistake["ask"], mistake["reason"])
        for mistake in mistakes
        if mistake["reason"]
    )
    commonest = Counter(filter(None, courses)).most_common(1)
    return next((Advised(name=name, mistakes=count) for name, count in commonest), None)
