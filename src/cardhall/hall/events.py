"""The events of a table's log, and their stored form. They name players by id only."""

from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

from cardhall.hall.adapter import Json

VERSION = 1

Mover = Literal["person", "bot", "clock", "finish"]


@dataclass(frozen=True, slots=True)
class Opened:
    game: str
    terms: Json
    setup: Json
    seats: list[Json]
    host: str | None


@dataclass(frozen=True, slots=True)
class Seated:
    """The whole seating of a waiting table. Unless its host starts it, play starts when no seat is open."""

    seats: list[Json]
    host: str | None


@dataclass(frozen=True, slots=True)
class Started:
    pass


@dataclass(frozen=True, slots=True)
class Arrived:
    player: str


@dataclass(frozen=True, slots=True)
class TimeCalled:
    """The hand or round in play is the last, unless it leaves the lead level."""


@dataclass(frozen=True, slots=True)
class Admitting:
    admits: Any


@dataclass(frozen=True, slots=True)
class Removed:
    """The host sent someone away, for good."""

    player: str


@dataclass(frozen=True, slots=True)
class Chance:
    """A deal or a flip, as it fell."""

    outcome: Json


@dataclass(frozen=True, slots=True)
class Move:
    seat: int
    move: Any
    by: Mover
    command: str | None = None
    level: str | None = None
    """The bot that chose the move, where that is not the seat's own."""


@dataclass(frozen=True, slots=True)
class Undo:
    pass


@dataclass(frozen=True, slots=True)
class Helped:
    pass


@dataclass(frozen=True, slots=True)
class Left:
    seats: list[int]
    bot: str
    by_choice: bool = False


@dataclass(frozen=True, slots=True)
class Returned:
    seats: list[int]


@dataclass(frozen=True, slots=True)
class Paced:
    pace: Any


@dataclass(frozen=True, slots=True)
class Rematch:
    table: str


@dataclass(frozen=True, slots=True)
class RematchEnded:
    """The table that was offered has started or closed."""


@dataclass(frozen=True, slots=True)
class Claimed:
    """A guest signed in, so their seats are that account's."""

    guest: str
    account: str


@dataclass(frozen=True, slots=True)
class Renamed:
    """The table or someone at it goes by a new name, which every node must read again."""


@dataclass(frozen=True, slots=True)
class Redacted:
    """The table's maker was deleted, and their names taken out of its first event. Every node must replay."""


@dataclass(frozen=True, slots=True)
class Closed:
    pass


Event = (
    Opened
    | Seated
    | Started
    | Arrived
    | TimeCalled
    | Admitting
    | Removed
    | Chance
    | Move
    | Undo
    | Helped
    | Left
    | Returned
    | Paced
    | Rematch
    | RematchEnded
    | Claimed
    | Renamed
    | Redacted
    | Closed
)

# The stored kinds are the class names in lower case: renaming a class needs a new version.
KINDS: dict[type, str] = {cls: cls.__name__.lower() for cls in get_args(Event)}
_CLASSES = {kind: cls for cls, kind in KINDS.items()}
_DEFAULTS = {cls: {field.name: field.default for field in fields(cls)} for cls in KINDS}


@dataclass(frozen=True, slots=True)
class Entry:
    seq: int
    at: float
    event: Event


def encode(event: Event) -> Json:
    cls = type(event)
    values = ((name, getattr(event, name), default) for name, default in _DEFAULTS[cls].items())
    given = {name: value for name, value, default in values if value is not default}
    return {"v": VERSION, "kind": KINDS[cls]} | given


def decode(stored: Json) -> Event:
    values = dict(stored)
    version = values.pop("v")
    if version != VERSION:
        raise ValueError(f"An event of version {version} needs a later release of Cardhall.")
    event: Event = _CLASSES[values.pop("kind")](**values)
    return event
