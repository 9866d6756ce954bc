"""Who a record says played."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, cast

from typing_extensions import TypedDict

from cardhall.hall.adapter import Json
from cardhall.hall.table import Table

NAMELESS = "?"
"""Stands for someone who has been deleted."""


class Record(TypedDict):
    """A game's finished hands or rounds. The other keys are the game's own."""

    format: str
    version: int
    rules: Any
    players: list[str]


def distinct(names: Sequence[str]) -> list[str]:
    """A name that several seats go by is numbered: `strong 1`, `strong 2`."""
    counts, taken, told = Counter(names), set(names), []
    for name in names:
        numbered = (f"{name} {number}" for number in range(1, 2 * len(names)))
        told.append(name if counts[name] == 1 else next(each for each in numbered if each not in taken))
        taken.add(told[-1])
    return told


def named(record: Json, names: Sequence[str]) -> Record:
    """Fills in the record's blanks. A game may know better, as when people name the seats of one device."""
    players = distinct([own or name for own, name in zip(record["players"], names, strict=True)])
    return cast(Record, record | {"players": players})


def stand_ins(table: Table) -> Json:
    """The record's key for moves that were not made by whoever it names, if there were any."""
    moves = defaultdict(list)
    for stood in table.stand_ins:
        moves[stood.seat, stood.level].append(stood.move)
    listed = [{"seat": seat, "level": level, "moves": made} for (seat, level), made in sorted(moves.items())]
    return {"stand_ins": listed} if listed else {}
