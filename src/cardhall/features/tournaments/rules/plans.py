"""Which formats suit a game, and whether a plan can be started with so many entries."""

from typing import Any, NamedTuple

from cardhall.features.tournaments.rules import duplicate, mixer, round_robin
from cardhall.features.tournaments.rules.model import DRAWN_EACH_ROUND, Format, Plan
from cardhall.hall.adapter import Adapter, Setup
from cardhall.hall.errors import Conflict
from cardhall.i18n import Phrase, Refusal

MOST_ENTRIES: dict[Format, int] = {
    "round_robin": 64,
    "swiss": 256,
    "knockout": 256,
    "double_knockout": 256,
    "duplicate": 64,
    "mixer": 64,
}
MOST_ROUNDS = 20
USUAL_TABLE = 4


class Shape(NamedTuple):
    """How a game seats people in some format."""

    sides: tuple[tuple[int, ...], ...]
    any_size: bool


def shapes(game: Adapter[Any], setup: Setup) -> dict[Format, Shape]:
    """For each format that these rules can be played in."""
    counts = game.seat_counts_for(setup)

    def sides(seats: int) -> tuple[tuple[int, ...], ...]:
        return tuple(map(tuple, game.sides(setup, seats)))

    usual = min(counts, key=lambda seats: abs(seats - USUAL_TABLE))
    any_size = 2 in counts and USUAL_TABLE + 1 in counts and len(sides(usual)) == usual
    found: dict[Format, Shape] = {"mixer": Shape(sides(usual), any_size)}
    for two in (each for each in map(sides, counts) if len(each) == 2 and len(each[0]) == len(each[1]) <= 2):
        for name in MOST_ENTRIES:
            if name != "duplicate" or (game.duplicate and len(two[0]) == 2):
                found.setdefault(name, Shape(two, False))
    return found


def check(plan: Plan, starts_at: float | None, club: str | None) -> None:
    """Refuses options that do not go together."""
    name = Phrase(f"format.{plan.format}")
    if plan.format == "duplicate" and plan.cards == "real":
        raise Refusal("duplicate_online")
    if plan.rounds is not None and plan.format not in DRAWN_EACH_ROUND:
        raise Refusal("option_of_format", option="rounds", format=name)
    for option in ("playoff", "every_days"):
        if getattr(plan, option) and plan.format != "round_robin":
            raise Refusal("option_of_format", option=option, format=name)
    if plan.every_days and plan.weekly:
        raise Refusal("weekly_league")
    if (plan.every_days or plan.weekly) and starts_at is None:
        raise Refusal("date_needed")
    if plan.members_only and club is None:
        raise Refusal("no_club")


def fewest(plan: Plan) -> int:
    if plan.format == "mixer":
        return mixer.fewest(plan)
    return duplicate.FEWEST if plan.format == "duplicate" else max(2, plan.playoff)


def why_not_start(plan: Plan, entries: int) -> Refusal | None:
    if entries < fewest(plan):
        return Conflict("too_few_entries", least=fewest(plan), count=entries)
    if plan.format == "swiss" and (plan.rounds or 0) > round_robin.round_count(entries):
        return Conflict(
            "too_many_rounds", rounds=plan.rounds, count=entries, most=round_robin.round_count(entries)
        )
    return None
