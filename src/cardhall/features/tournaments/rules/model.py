"""What a tournament is. It is stored as the JSON of these classes, so a new field needs a default."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from cardhall.hall.adapter import Setup, ranks_by_score
from cardhall.hall.errors import Missing

Format: TypeAlias = Literal["round_robin", "swiss", "knockout", "double_knockout", "duplicate", "mixer"]
Cards: TypeAlias = Literal["online", "real"]
State: TypeAlias = Literal["open", "running", "over", "cancelled"]
Stage: TypeAlias = Literal["round", "upper", "lower", "final", "second_final"]
"""Any but `round` is part of a bracket. The `lower` one is for those who have lost once."""
Deed: TypeAlias = Literal["correct", "forfeit", "replace", "withdraw", "add", "move_date", "cancel"]

KNOCKOUTS = ("knockout", "double_knockout")
DRAWN_EACH_ROUND = ("swiss", "duplicate", "mixer")


@dataclass(frozen=True, slots=True)
class Plan:
    """What its director chose, and what its game needs."""

    format: Format
    sides: tuple[tuple[int, ...], ...]
    """The seats of each side, at a table of the usual size."""
    any_size: bool = False
    """A mixer's tables may be smaller or larger, since everyone plays for themselves."""
    cards: Cards = "online"
    rounds: int | None = None
    playoff: int = 0
    """How many go on from a round robin to a knockout."""
    parts: int = 4
    """The hands of a duplicate round."""
    round_minutes: float | None = None
    wait_minutes: float = 5
    absent: Literal["forfeit", "bot"] = "forfeit"
    clock: float = 60
    every_days: int | None = None
    """Between the rounds of a league."""
    weekly: bool = False
    members_only: bool = False

    @property
    def entry_size(self) -> int:
        return 1 if self.format == "mixer" else len(self.sides[0])


@dataclass(frozen=True, slots=True)
class Person:
    """An account, or a name that the director typed. With neither, someone who has been deleted."""

    id: str | None = None
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    people: tuple[Person, ...]
    """A pair that was typed as one name has one."""
    team: str | None = None
    withdrawn: bool = False

    @property
    def accounts(self) -> list[str]:
        return [person.id for person in self.people if person.id]

    @property
    def is_online(self) -> bool:
        return all(person.id for person in self.people)


@dataclass(frozen=True, slots=True)
class Result:
    ranks: tuple[int, ...]
    """By side, how many sides beat it. If nobody came, no side has 0."""
    scores: tuple[int, ...] | None = None
    """None for a forfeit."""
    walkover: bool = False
    """It follows from a withdrawal, so it may be worked out again."""
    parts: tuple[int, ...] = ()
    """At a duplicate table, what the first side gained on the second in each hand."""
    digests: tuple[dict[str, Any], ...] = ()

    @classmethod
    def of(cls, scores: Sequence[int], winner: int | None = None) -> "Result":
        ranks = ranks_by_score([(side == winner, score) for side, score in enumerate(scores)])
        return cls(tuple(ranks), tuple(scores))

    @classmethod
    def forfeit(cls, sides: int, winner: int | None, walkover: bool = False) -> "Result":
        return cls(tuple(int(side != winner) for side in range(sides)), walkover=walkover)

    @property
    def winner(self) -> int | None:
        return self.ranks.index(0) if self.ranks.count(0) == 1 else None


@dataclass(frozen=True, slots=True)
class Match:
    round: int
    entries: tuple[str, ...]
    """By side, or in a mixer by seat."""
    stage: Stage = "round"
    number: int = 0
    """Of its table in the room."""
    result: Result | None = None
    claims: tuple[Result, ...] = ()
    """What the players with real cards have sent in."""
    absent: tuple[str, ...] = ()
    """In a mixer the others play on, and these entries get nothing."""
    cards: Cards | None = None
    """Where the director has overruled the usual way."""
    table: str | None = None
    wait_until: float | None = None
    started: bool = False
    ends_at: float | None = None
    time_called: bool = False

    @property
    def id(self) -> str:
        """It names the entries, so a result for a pairing that has since changed finds no match."""
        return "-".join([str(self.round), *self.entries])

    @property
    def is_live(self) -> bool:
        return self.table is not None and self.result is None

    @property
    def is_played(self) -> bool:
        """Or is being played."""
        return self.started or bool(self.claims) or (self.result is not None and not self.result.walkover)


@dataclass(frozen=True, slots=True)
class Act:
    """Something that changed the course of the tournament, which everyone is shown."""

    at: float
    by: str | None
    deed: Deed
    entries: tuple[str, ...] = ()
    round: int | None = None
    people: tuple[Person, ...] = ()
    """Who was replaced, and by whom."""
    scores: tuple[tuple[int, ...] | None, ...] = ()
    """Before a correction, and after it."""


@dataclass(frozen=True, slots=True)
class Tournament:
    id: str
    game: str
    title: str | None
    """None once its director has been deleted."""
    director: str | None
    setup: Setup
    plan: Plan
    secret: str
    """From which each table's key is made."""
    club: str | None = None
    series: str | None = None
    starts_at: float | None = None
    start_tried: bool = False
    """Its time came while it could not start, so it waits for its director."""
    state: State = "open"
    entries: tuple[Entry, ...] = ()
    """In the order of seeding."""
    entered: int = 0
    asks: Mapping[str, str] = field(default_factory=dict)
    """By player, whom they have named as their partner."""
    round: int = 0
    """The latest that has been called."""
    held: bool = False
    dates: tuple[float, ...] = ()
    """Of a league's rounds."""
    matches: tuple[Match, ...] = ()
    byes: tuple[tuple[int, str], ...] = ()
    """A round, and an entry that sat it out, in the formats that are drawn each round."""
    reserve: tuple[tuple[tuple[str, str], ...], ...] = ()
    """One way to pair the rounds that a Swiss has left."""
    acts: tuple[Act, ...] = ()

    @property
    def active(self) -> list[str]:
        return [entry.id for entry in self.entries if not entry.withdrawn]

    @property
    def players(self) -> set[str]:
        """Every account that it names."""
        groups = [entry.people for entry in self.entries] + [act.people for act in self.acts]
        people = (person.id for group in groups for person in group)
        others = self.director, *self.asks, *self.asks.values(), *(act.by for act in self.acts)
        return set(filter(None, (*people, *others)))

    def entry(self, entry_id: str) -> Entry:
        for entry in self.entries:
            if entry.id == entry_id:
                return entry
        raise Missing("no_such_entry")

    def entry_of(self, player_id: str) -> Entry | None:
        return next((entry for entry in self.entries if player_id in entry.accounts), None)

    def match(self, match_id: str) -> Match:
        for match in self.matches:
            if match.id == match_id:
                return match
        raise Missing("no_such_match")

    def seats_by_side(self, match: Match) -> Sequence[Sequence[int]]:
        return [(seat,) for seat in range(len(match.entries))] if self.plan.any_size else self.plan.sides

    def entries_by_side(self, match: Match) -> list[tuple[str, ...]]:
        if self.plan.format != "mixer":
            return [(entry,) for entry in match.entries]
        return [tuple(match.entries[seat] for seat in side) for side in self.seats_by_side(match)]

    def with_matches(self, *changed: Match) -> "Tournament":
        by_id = {match.id: match for match in changed}
        return replace(self, matches=tuple(by_id.get(match.id, match) for match in self.matches))

    def with_entry(self, changed: Entry) -> "Tournament":
        return replace(self, entries=tuple(changed if e.id == changed.id else e for e in self.entries))
