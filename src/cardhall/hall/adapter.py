"""What the hall needs from a game. Each game's `hosting/adapter.py` meets this protocol.

A state is immutable, and is rebuilt from a table's log by `start`, `apply_chance` and `apply`, so those are
pure. Whatever the log keeps (a setup, a chance outcome, a move) is plain JSON that every later release reads.

Methods marked *slow* run on a thread, several at once, and return a `Job` for anything that takes more than
some tenths of a second. The rest run on the event loop and must be quick.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from cardhall.hall.slow import Job

Json = dict[str, Any]
State = TypeVar("State")
Seen = TypeVar("Seen", contravariant=True)
Sides = Sequence[Sequence[int]]
"""The seats of each side. Partners win and lose together, and someone who plays alone is a side of one."""


@dataclass(frozen=True, slots=True)
class Setup:
    """All that `start` needs. It holds rules, never a preset's name, so an old game stays as it was."""

    rules: Json
    """Shown to anyone who may see the table."""
    private: Json = field(default_factory=dict)
    """Stored, and never sent."""
    practice: bool = False
    """The cards may be known beforehand, so the game earns no achievements."""


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    """By seat; partners show the same score."""


class StandIn(NamedTuple):
    """A move that another level made, because the one asked for could not answer in time."""

    move: Any
    level: str


@dataclass(frozen=True, slots=True)
class Strengths:
    """How well each level plays under the game's default rules, with one level in all the other seats."""

    seats: int
    ratings: Mapping[str, float]
    """By level. Someone 400 above the level that they play wins ten games to one."""


class Duplicate(Protocol[Seen]):
    """What a game adds so that many people can play the same deals, each in seat 0 of a table of their own.

    Any other seats go to the default bot. A *part* is a hand or a round, and ends when `progress` moves on.
    """

    @property
    def levels(self) -> Sequence[str]:
        """The bots whose results in seat 0 are shown beside people's."""

    @property
    def outlook(self) -> Callable[[Seen], float | Job[float]] | None:
        """*Slow.* The final score to expect between parts. None if a part's own score says how it went."""

    def fix_chance(self, setup: Setup, parts: int | None, random: Random) -> tuple[Setup, int]:
        """A setup under which `chance` needs no randomness, and its number of parts. `parts` is a wish."""

    def digest(self, state: Seen) -> Sequence[Json]:
        """For each finished part, the little that the game's page shows beside other tables' scores."""

    def position(self, state: Seen, seat: int) -> str | None:
        """Names a bot's decision, alike in every release. None where it has no choice."""

    def best_effort(self, state: Seen, level: str) -> Any:
        """*Slow.* The level's own move in seat 0, with no stand-in, however long it takes."""


class Adapter(Protocol[State]):
    @property
    def seat_counts(self) -> range:
        """How many may play, under one set of rules or another."""

    @property
    def levels(self) -> Sequence[str]: ...

    @property
    def default_level(self) -> str:
        """The bot that moves when a clock runs out, and takes a leaver's seat."""

    @property
    def shares_device(self) -> bool:
        """Whether one person may hold several seats."""

    @property
    def achievements(self) -> Sequence[str]:
        """Every name that `earned` can give."""

    @property
    def duplicate(self) -> Duplicate[State] | None:
        """None if its deals cannot be fixed beforehand."""

    @property
    def strengths(self) -> Strengths | None:
        """None if they have not been measured."""

    def setup(self, asked: Mapping[str, Any], seats: int) -> Setup | Job[Setup]:
        """*Slow.* Checks `rules` and the game's own keys in a request for a table, or raises `Refusal`.

        Where a person asks, `asked["seats"]` holds their word for each seat: `me`, `open` or a level.
        """

    def redacted(self, setup: Setup) -> Setup:
        """Without the names of people that its maker typed. The game must replay as before."""

    def summary(self, rules: Json) -> Json:
        """As much of `Setup.rules` as a list of tables shows. It must be small, whatever the rules."""

    def seat_counts_for(self, setup: Setup) -> range:
        """How many may play under these rules. The hall refuses any other number."""

    def sides(self, setup: Setup, seats: int) -> Sides: ...

    def start(self, setup: Setup, seats: int) -> State: ...

    def chance(self, state: State, random: Random) -> Json | None:
        """The deal or flip that is due, or None. The hall asks again after applying each one."""

    def apply_chance(self, state: State, outcome: Json) -> State: ...

    def to_act(self, state: State) -> Sequence[int]:
        """Seats that owe an answer: several if they choose at once, none once play is over.

        A seat that is named while chance is due keeps its turn through it.
        """

    def apply(self, state: State, seat: int, move: Any) -> State:
        """Plays for a seat in `to_act`. `move` is any JSON from outside: a bad one raises `Refusal`."""

    def request(self, state: State, seat: int) -> Json:
        """The question that a program in this seat is to answer."""

    def view(self, state: State, seats: Sequence[int]) -> Json:
        """What a browser draws for the person holding `seats`. A watcher holds none."""

    def public_view(self, state: State) -> Json:
        """Further keys of every view, built once for the whole table. Neither part may gain or lose keys."""

    def pause(self, before: State, after: State) -> float:
        """Seconds that people need, at normal pace, to take in this step. Bots and clocks wait that long."""

    def bot_move(self, state: State, seat: int, level: str, seed: int) -> Any:
        """*Slow.* A move, or a `StandIn`."""

    def hint(self, state: State, seat: int) -> Json | Job[Json]:
        """*Slow.* Advice for a seat in `to_act`, from what that seat may know."""

    def undoable(self, before: State, after: State, seat: int) -> bool:
        """Whether undo by `seat` may cross this move, whoever made it. It never crosses a chance step."""

    def finish(self, state: State, seat: int) -> Sequence[tuple[int, Any]]:
        """The (seat, move) pairs that play out a certain ending, or nothing while the ending is open."""

    def call_time(self, state: State) -> State:
        """Makes the hand or round in play the last, unless it leaves the lead level. No turn changes."""

    def minutes(self, setup: Setup) -> float:
        """About how long people take over a game."""

    def progress(self, state: State) -> Json:
        """`scores` by seat, and `step`, the number of the hand or round in play. Both are public."""

    def result(self, state: State) -> Result | None: ...

    def ranks(self, state: State) -> Sequence[int]:
        """For each side of a finished game, how many sides beat it."""

    def earned(self, state: State, seat: int) -> frozenset[str]:
        """The achievements that this seat's play deserves, in a finished game."""

    def record(self, state: State, names: Sequence[str]) -> Json:
        """The finished hands or rounds, in the game's public format. Names go under `players` only."""


Games: TypeAlias = Mapping[str, Adapter[Any]]


def side_of(sides: Sides, seat: int) -> int:
    return next(number for number, side in enumerate(sides) if seat in side)


def ranks_by_score(scores: Sequence[Any]) -> list[int]:
    """For games that the highest score wins."""
    return [sum(other > score for other in scores) for score in scores]
