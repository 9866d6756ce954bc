"""The table of a weekly series. It goes by person, since partners change from week to week."""

from collections.abc import Iterable

from typing_extensions import TypedDict

from cardhall.features.tournaments.rules.entries import Names, name_of
from cardhall.features.tournaments.rules.model import Tournament
from cardhall.features.tournaments.rules.standings import standings


class SeriesRow(TypedDict):
    rank: int
    name: str
    points: int
    played: int
    won: int


def table(weeks: Iterable[Tournament], names: Names) -> list[SeriesRow]:
    """A week is worth 1 for coming, and 1 for each entry that finished lower."""
    rows: dict[str, SeriesRow] = {}
    for week in (week for week in weeks if week.state == "over"):
        finish = standings(week)
        for place in finish:
            for person in (each for each in week.entry(place.entry).people if each.name or each.id in names):
                name = name_of(person, names)
                row = rows.setdefault(
                    name.casefold(), SeriesRow(rank=0, name=name, points=0, played=0, won=0)
                )
                row["points"] += 1 + sum(other.rank > place.rank for other in finish)
                row["played"] += 1
                row["won"] += place.rank == 1
    ranked = sorted(rows.values(), key=lambda row: (-row["points"], row["name"]))
    points = [row["points"] for row in ranked]
    return [{**row, "rank": points.index(row["points"]) + 1} for row in ranked]
