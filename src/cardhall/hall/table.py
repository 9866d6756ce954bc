"""A table as an immutable value: the fold of its log."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import pairwise
from typing import Any, Literal, NamedTuple, TypeAlias, assert_never

from cardhall.hall import events
from cardhall.hall.adapter import Adapter, Json, Result, Setup, Sides
from cardhall.hall.events import Entry
from cardhall.hall.timing import Pace

Status: TypeAlias = Literal["waiting", "playing", "over", "closed"]
Admits: TypeAlias = Literal["anyone", "accounts", "friends", "members"]


@dataclass(frozen=True, slots=True)
class Terms:
    """How a table is run, apart from its game's rules."""

    pace: Pace = "normal"
    clock: float | None = None
    public: bool = False
    watchers: bool = False
    help: bool = False
    rated: bool = False
    queued_together: Sequence[int] = ()
    """Seats whose player joined the queue with their partner."""
    rematch_of: str | None = None
    offline: bool = False
    """Played on a device and sent here finished, so the hall cannot vouch for it."""
    kind: str = "game"
    """Anything else is a contest, named by the feature that opened it, with no help and no rematch."""
    deal_set: str | None = None
    """The id of the fixed deals that this table plays, which others play too."""
    maker: str | None = None
    """Who typed the setup, where that is not whoever opened this table."""
    host_starts: bool = False
    """A full table waits for its host's word."""
    admits: Admits = "anyone"
    """Who may sit down. `friends` are the host's, and `members` the club's."""
    removed: Sequence[str] = ()
    """Those whom a host has sent away, from here or from the table that this is a rematch of."""
    club: str | None = None
    contest: str | None = None
    """The id of whatever assigned its seats. It has no host, and starts when its people have all arrived."""


@dataclass(frozen=True, slots=True)
class Seat:
    player: str | None = None
    bot: str | None = None
    expiries: int = 0
    """Turns running on which the clock ran out."""
    left_by_choice: bool = False
    kept_for: str | None = None
    """The only player who may take it while it is open."""

    @property
    def is_open(self) -> bool:
        return self.player is None and self.bot is None

    @property
    def has_left(self) -> bool:
        return self.player is not None and self.bot is not None

    def to_json(self) -> Json:
        return {"player": self.player, "bot": self.bot} | (
            {"kept_for": self.kept_for} if self.kept_for else {}
        )


@dataclass(frozen=True, slots=True)
class Turn:
    """A decision that one seat owes. Named for the event that opened it, so no name is used twice."""

    name: str
    at: float
    pause: float


class StoodIn(NamedTuple):
    """A move that was not made by the person or the level that its seat is named for."""

    seat: int
    move: int
    """Which of the seat's moves, counted from 1."""
    level: str


class UndoPoint(NamedTuple):
    state: Any
    moves_made: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    game_name: str
    game: Adapter[Any]
    setup: Setup
    terms: Terms
    created_at: float
    maker: str | None = None
    seq: int = 0
    status: Status = "waiting"
    host: str | None = None
    seats: tuple[Seat, ...] = ()
    people: frozenset[str] = frozenset()
    """Those who are seated and have not left."""
    state: Any = None
    turns: Mapping[int, Turn] = field(default_factory=dict)
    pause: float = 0.0
    moves_made: tuple[int, ...] = ()
    """By seat."""
    stand_ins: tuple[StoodIn, ...] = ()
    undo_points: tuple[UndoPoint, ...] = ()
    assisted: bool = False
    part_totals: tuple[Sequence[int], ...] = ()
    """With a set of deals, every seat's score after each hand or round."""
    result: Result | None = None
    forfeit: Sequence[int] = ()
    """The seats whose leaving settled a rated game."""
    started_at: float | None = None
    decided_at: float | None = None
    rematch: str | None = None
    """The latest table offered as a rematch."""
    rematch_open: bool = False
    arrived: Mapping[str, float] = field(default_factory=dict)
    """With assigned seats, when each person last looked in before the start."""
    time_called: bool = False
    has_title: bool = False
    """It may have one, so a store must be asked."""

    @property
    def kind(self) -> str:
        return "practice" if self.setup.practice else "offline" if self.terms.offline else self.terms.kind

    @property
    def at_stake(self) -> bool:
        return self.terms.rated and self.decided_at is None

    @property
    def clock(self) -> float | None:
        keeps_others_waiting = self.status == "waiting" or len(self.people) > 1 or self.terms.contest
        return self.terms.clock if keeps_others_waiting else None

    @property
    def is_solo(self) -> bool:
        """One person has this game to themselves, and nobody can come back to it."""
        return len({seat.player for seat in self.seats if seat.player}) == 1 and self.status != "waiting"

    @property
    def allows_help(self) -> bool:
        is_contest = self.terms.rated or self.terms.kind != "game"
        return not is_contest and (self.terms.help or self.is_solo)

    @property
    def sides(self) -> Sides:
        return self.game.sides(self.setup, len(self.seats))

    @property
    def part_scores(self) -> list[int]:
        """With a set of deals, what seat 0 gained in each hand or round, less its best rival's gain."""
        rivals = [seat for side in self.sides if 0 not in side for seat in side]
        return [
            after[0] - before[0] - max((after[seat] - before[seat] for seat in rivals), default=0)
            for before, after in pairwise([[0] * len(self.seats), *self.part_totals])
        ]

    def seats_of(self, player_id: str) -> list[int]:
        """Every seat that the player took, whether or not they have left it since."""
        return [number for number, seat in enumerate(self.seats) if seat.player == player_id]

    def admits(self, player_id: str) -> bool:
        """Whether they may look."""
        is_open = self.terms.watchers or self.status == "waiting" or bool(self.seats_of(player_id))
        return is_open and player_id not in self.terms.removed

    def after(self, entry: Entry) -> "Table":
        """The table one event later. An illegal move raises the game's `Refusal`."""
        return replace(self, seq=entry.seq, **_changes(self, entry))


def replay(table_id: str, entries: Sequence[Entry], games: Mapping[str, Adapter[Any]]) -> Table:
    opened = entries[0].event
    assert isinstance(opened, events.Opened)
    setup, terms = Setup(**opened.setup), Terms(**opened.terms)
    table = Table(
        table_id, opened.game, games[opened.game], setup, terms, entries[0].at, terms.maker or opened.host
    )
    return reduce(Table.after, entries, table)


def _changes(table: Table, entry: Entry) -> Json:
    match event := entry.event:
        case events.Move():
            return _moved(table, entry, event)
        case events.Chance():
            state = table.game.apply_chance(table.state, event.outcome)
            pause = table.pause + table.game.pause(table.state, state)
            return _position(table, entry, state, pause, table.turns) | {"undo_points": ()}
        case events.Opened() | events.Seated():
            return _seated(table, entry, event)
        case events.Started():
            return _started(table, entry, len(table.seats))
        case events.Arrived():
            return {"arrived": {**table.arrived, event.player: entry.at}}
        case events.TimeCalled():
            return {"state": table.game.call_time(table.state), "time_called": True}
        case events.Admitting():
            return {"terms": replace(table.terms, admits=event.admits)}
        case events.Removed():
            return {"terms": replace(table.terms, removed=(*table.terms.removed, event.player))}
        case events.Undo():
            return _undone(table, entry)
        case events.Helped():
            return {"assisted": True}
        case events.Left():
            settles = {"forfeit": event.seats, "decided_at": entry.at} if table.at_stake else {}
            return _handed_over(table, event.seats, event.bot, event.by_choice) | settles
        case events.Returned():
            turns = {seat: Turn(turn.name, entry.at, 0.0) for seat, turn in table.turns.items()}
            return _handed_over(table, event.seats, None) | {"turns": turns}
        case events.Paced():
            return {"terms": replace(table.terms, pace=event.pace)}
        case events.Rematch():
            return {"rematch": event.table, "rematch_open": True}
        case events.RematchEnded():
            return {"rematch_open": False}
        case events.Claimed():
            seats = (replace(s, player=event.account) if s.player == event.guest else s for s in table.seats)
            roles = (role for role in ("host", "maker") if getattr(table, role) == event.guest)
            return _seating(seats) | dict.fromkeys(roles, event.account)
        case events.Renamed():
            return {"has_title": True}
        case events.Redacted():
            return {}
        case events.Closed():
            # Giving up loses, unless there is nobody to lose to, or a contest has its own rules for that.
            is_lost = table.terms.kind != "game" and not (table.terms.deal_set or table.terms.contest)
            lost = {"decided_at": entry.at} if is_lost else {}
            return {"status": "closed", "turns": {}, "undo_points": ()} | lost
        case _:
            assert_never(event)


def _seating(seats: Iterable[Seat]) -> Json:
    seats = tuple(seats)
    return {"seats": seats, "people": frozenset(s.player for s in seats if s.player and not s.bot)}


def _seated(table: Table, entry: Entry, event: events.Opened | events.Seated) -> Json:
    seats = [Seat(**seat) for seat in event.seats]
    changes = _seating(seats) | {"host": event.host, "moves_made": (0,) * len(seats)}
    waits = table.terms.host_starts or table.terms.contest or any(seat.is_open for seat in seats)
    return changes if waits else changes | _started(table, entry, len(seats))


def _started(table: Table, entry: Entry, seats: int) -> Json:
    return {"status": "playing", "started_at": entry.at} | _position(
        table, entry, table.game.start(table.setup, seats)
    )


def _handed_over(table: Table, numbers: Sequence[int], bot: str | None, by_choice: bool = False) -> Json:
    return _seating(
        Seat(seat.player, bot, left_by_choice=by_choice) if number in numbers else seat
        for number, seat in enumerate(table.seats)
    )


def _moved(table: Table, entry: Entry, move: events.Move) -> Json:
    state = table.game.apply(table.state, move.seat, move.move)
    # Where seats choose at once, one answer leaves the others' turns as they were.
    unchanged = {seat: turn for seat, turn in table.turns.items() if seat != move.seat}
    changes = _position(table, entry, state, table.game.pause(table.state, state), unchanged)

    seat, made = table.seats[move.seat], list(table.moves_made)
    made[move.seat] += 1
    changes["moves_made"] = tuple(made)
    if move.level or (seat.player and move.by in ("bot", "clock")):
        level = move.level or seat.bot or table.game.default_level
        changes["stand_ins"] = (*table.stand_ins, StoodIn(move.seat, made[move.seat], level))
    if move.by == "clock" or seat.expiries:
        seats = list(table.seats)
        seats[move.seat] = replace(seat, expiries=seat.expiries + 1 if move.by == "clock" else 0)
        changes["seats"] = tuple(seats)
    if len(table.people) == 1 and table.is_solo and table.allows_help:
        changes["undo_points"] = () if "result" in changes else _undo_points(table, state, move)
    return changes


def _undo_points(table: Table, state: Any, move: events.Move) -> tuple[UndoPoint, ...]:
    own_seats = (number for number, seat in enumerate(table.seats) if seat.player)
    if not all(table.game.undoable(table.state, state, seat) for seat in own_seats):
        return ()
    if move.by != "person":
        return table.undo_points
    return *table.undo_points, UndoPoint(table.state, table.moves_made)


def _undone(table: Table, entry: Entry) -> Json:
    state, made = table.undo_points[-1]
    return _position(table, entry, state) | {
        "undo_points": table.undo_points[:-1],
        "moves_made": made,
        "stand_ins": tuple(stood for stood in table.stand_ins if stood.move <= made[stood.seat]),
        "assisted": True,
    }


def _position(
    table: Table, entry: Entry, state: Any, pause: float = 0.0, unchanged: Mapping[int, Turn] | None = None
) -> Json:
    turns = {
        seat: (unchanged or {}).get(seat) or Turn(f"{entry.seq}.{seat}", entry.at, pause)
        for seat in table.game.to_act(state)
    }
    changes = {"state": state, "turns": turns, "pause": pause}
    if not turns and (result := table.game.result(state)):
        changes |= {"status": "over", "result": result, "decided_at": table.decided_at or entry.at}
    if table.terms.deal_set and table.state is not None:
        before, after = table.game.progress(table.state), table.game.progress(state)
        if "result" in changes or before["step"] != after["step"]:
            changes["part_totals"] = (*table.part_totals, after["scores"])
    return changes
