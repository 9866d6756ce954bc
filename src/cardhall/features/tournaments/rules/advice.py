"""Suggests formats for so many people and so much time, with about how long each would take."""

from collections.abc import Iterator, Mapping

from typing_extensions import TypedDict

from cardhall.features.tournaments.rules import brackets, plans, round_robin
from cardhall.features.tournaments.rules.model import KNOCKOUTS, Cards, Format, Plan

BETWEEN_ROUNDS_MINUTES = 3
SHORTEST_ROUND_MINUTES = 15
HANDS_A_ROUND, MOST_DRAWN_ROUNDS = 4, 8
PREFERRED: tuple[Format, ...] = ("round_robin", "swiss", "duplicate", "mixer", "knockout", "double_knockout")
"""Those in which everyone plays all evening come first."""


class Suggestion(TypedDict):
    format: Format
    entries: int
    rounds: int
    round_minutes: int | None
    """The limit that makes it fit."""
    game_minutes: float
    break_minutes: int
    minutes: int
    fits: bool


def suggestions(
    shapes: Mapping[Format, plans.Shape],
    cards: Cards,
    people: int,
    minutes: float,
    game_minutes: Mapping[Format, float],
) -> list[Suggestion]:
    """Best first: what fits, leaves nobody without a partner, and cuts games least."""
    found = list(_each(shapes, cards, people, minutes, game_minutes))
    has_partners = any(len(shape.sides[0]) > 1 for shape in shapes.values())

    def faults(each: Suggestion) -> tuple[bool, ...]:
        is_mixer, whole = each["format"] == "mixer", game_minutes[each["format"]]
        suits_company = is_mixer or (has_partners and people % 2 == 0)
        return not each["fits"], not suits_company, (each["round_minutes"] or whole) < whole / 2

    return sorted(found, key=faults)


def _each(
    shapes: Mapping[Format, plans.Shape],
    cards: Cards,
    people: int,
    minutes: float,
    game_minutes: Mapping[Format, float],
) -> Iterator[Suggestion]:
    for name in (name for name in PREFERRED if name in shapes and (name, cards) != ("duplicate", "real")):
        plan, game = Plan(name, *shapes[name]), game_minutes[name]
        entries = people // plan.entry_size
        if not plans.fewest(plan) <= entries <= plans.MOST_ENTRIES[name]:
            continue
        rounds = _rounds(name, entries, int(minutes // (game + BETWEEN_ROUNDS_MINUTES)))
        # The hand in play is finished after the limit, for which the break allows.
        each = int(minutes / rounds - BETWEEN_ROUNDS_MINUTES) // 5 * 5
        limit = max(each, SHORTEST_ROUND_MINUTES) if game > max(each, SHORTEST_ROUND_MINUTES) else None
        total = round(rounds * ((limit or game) + BETWEEN_ROUNDS_MINUTES))
        yield Suggestion(
            format=name,
            entries=entries,
            rounds=rounds,
            round_minutes=limit,
            game_minutes=game,
            break_minutes=BETWEEN_ROUNDS_MINUTES,
            minutes=total,
            fits=total <= minutes,
        )


def _rounds(name: Format, entries: int, whole_games: int) -> int:
    if name in KNOCKOUTS:
        return brackets.round_count(entries, name == "double_knockout")
    everyone = round_robin.round_count(entries)
    if name == "round_robin":
        return everyone
    least = brackets.depth(entries) if name == "swiss" else min(3, max(2, whole_games))
    return min(
        max(least, min(whole_games, MOST_DRAWN_ROUNDS)), plans.MOST_ROUNDS if name == "mixer" else everyone
    )
