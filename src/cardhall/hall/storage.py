"""What the hall needs from storage. Any call may raise `Unavailable`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

from typing_extensions import TypedDict

from cardhall.hall.adapter import Json
from cardhall.hall.admission import Ties
from cardhall.hall.chat import Remark, Said
from cardhall.hall.events import Entry
from cardhall.hall.listing import Unfinished
from cardhall.hall.players import Player
from cardhall.hall.table import Table

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Change:
    """Events to store together. Whoever stores them holds the lease on the automatic move that follows."""

    before: Table | None
    after: Table
    entries: Sequence[Entry]
    due_at: float | None
    """When a bot or a clock is next to move."""
    lease_until: float
    """After this, any node may claim that move."""

    @property
    def decides(self) -> bool:
        return bool(self.after.decided_at and not (self.before and self.before.decided_at))


class SeatRating(TypedDict):
    seat: int
    change: float
    rating: float


@dataclass(slots=True)
class Awards:
    """What a decided game gave its players."""

    ratings: list[SeatRating] | None = None
    achievements: dict[str, list[str]] = field(default_factory=dict)
    """By player."""


class Head(NamedTuple):
    """How far a table's log and chat have got."""

    seq: int
    chat_lines: int


class Sighting(NamedTuple):
    """When a node last heard from a player, and whether it holds a socket of theirs."""

    at: float
    connected: bool


class Heartbeat(NamedTuple):
    steady_since: float
    """The latest time at which any node came up, or came back."""
    seen: Mapping[str, float]


class TableLog(Protocol):
    async def open(self, change: Change) -> bool:
        """False if the table exists, or if a feature finds that it must not open."""

    async def append(self, change: Change) -> bool:
        """True once durable, with a decided game settled. False if someone else appended first."""

    async def store(self, changes: Sequence[Change], also: Callable[[Any], T]) -> T:
        """Opens and appends, in one transaction with `also`, which is given it. It may raise `LostRace`."""

    async def entries(self, table_id: str, after: int) -> list[Entry]: ...

    async def records(self, table_ids: Collection[str]) -> dict[str, Json]:
        """Those that are stored, as `records.unnamed` gave them."""

    async def keep_record(self, table_id: str, record: Json) -> None: ...

    async def unrecorded(self) -> list[str]:
        """The finished games whose records are not stored."""

    async def heads(self, table_ids: Collection[str]) -> dict[str, Head]: ...

    async def claim_due(self, now: float, lease_until: float) -> list[str]:
        """Leases the tables that are due to move and whose last lease has run out."""

    async def awards(self, table_id: str) -> Awards: ...

    async def say(self, table_id: str, remark: Remark, at: float) -> None:
        """It refuses someone who is muted."""

    async def chat(self, table_id: str, after: int) -> list[Said]: ...

    async def title(self, table_id: str) -> str | None: ...


class PlayerLookup(Protocol):
    async def by_id(self, player_ids: Collection[str]) -> dict[str, Player]: ...

    async def ties(self, player_id: str, others: Collection[str]) -> Ties: ...


class GameLookup(Protocol):
    async def unfinished(self, player_id: str) -> list[Unfinished]:
        """The last played first."""


class Notice(NamedTuple):
    """What another node says of tables. Any notice may be lost."""

    changed: list[str]
    watched: list[str]
    asked_about: list[str]
    """It wants to know who watches these."""


class Peers(Protocol):
    """The other nodes that serve the same tables."""

    async def heartbeat(
        self, now: float, steady_since: float, news: Mapping[str, Sighting], sought: Collection[str]
    ) -> Heartbeat:
        """Tells them whom this node has seen, and asks when they last saw the players sought."""

    async def seen_since(self, since: float) -> list[str]: ...

    def ask_who_watches(self, table_id: str) -> None: ...

    def say_watching(self, table_id: str) -> None: ...

    def keep_told(self, table_id: str) -> None:
        """Another node watches this table, so its changes are announced, starting now."""

    def keep_only(self, table_ids: Collection[str]) -> None:
        """Forgets who watches any other table."""


class Storage(Protocol):
    @property
    def tables(self) -> TableLog: ...

    @property
    def players(self) -> PlayerLookup: ...

    @property
    def games(self) -> GameLookup: ...

    @property
    def peers(self) -> Peers | None:
        """None where this node is the only one, so that what it holds in memory is current."""
