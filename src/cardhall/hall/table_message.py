"""What one person is shown of a table: a part that is the same for everyone, and a part of their own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NotRequired, TypeVar

from typing_extensions import TypedDict

from cardhall.hall import clocks, commands, events
from cardhall.hall.adapter import Json, side_of
from cardhall.hall.node import Node
from cardhall.hall.players import Avatar, Player
from cardhall.hall.storage import Awards, SeatRating
from cardhall.hall.table import Admits, Seat, Status, Table
from cardhall.hall.timing import Pace

View = TypeVar("View")


class Cause(TypedDict):
    """Why a message was sent: what kind of thing happened, never what was chosen or dealt."""

    type: str
    """The kind of an event, or `sync` for a first look, or `presence` when someone went or came back."""
    seat: NotRequired[int]
    by: NotRequired[events.Mover]
    level: NotRequired[str]
    """The weaker bot that made this move for a bot."""
    seats: NotRequired[list[int]]


class SeatInfo(TypedDict):
    kind: Literal["open", "person", "bot"]
    side: int
    player: str | None
    name: str | None
    guest: bool
    rating: float | None
    avatar: Avatar | None
    bot: str | None
    """Its level."""
    host: bool
    left: bool
    """A bot has taken over from the player named."""
    removed: bool
    leaves_at: float | None
    """While that person is away, when they will lose the seat."""
    away: bool
    """At a waiting table, that person has no page of the hall open."""
    arrived_at: float | None
    """With assigned seats, when that person last looked in."""
    kept_for: str | None
    """The name of the only account that may take this open seat."""


class FinalScores(TypedDict):
    winners: Sequence[int]
    scores: Sequence[int]


class _PublicFields(TypedDict):
    type: Literal["table"]
    id: str
    game: str
    kind: str
    title: str | None
    deal_set: str | None
    """The id of the fixed deals that this table plays."""
    seq: int
    """The number of the table's last event."""
    now: float
    """The server's time, against which `deadline` and `leaves_at` are counted."""
    cause: Cause
    status: Status
    over: bool
    rules: Any
    pace: Pace
    public: bool
    watchers: bool
    admits: Admits
    host_starts: bool
    club: str | None
    contest: str | None
    time_called: bool
    rated: bool
    help: bool
    assisted: bool
    practice: bool
    share_url: str
    rematch: str | None
    """A table on offer that can still be joined."""
    clock: float | None
    """Seconds for each turn."""
    seats: list[SeatInfo]
    to_act: list[int]
    deadline: float | None
    ahead: int
    """While a bot is late, how many people the hall serves first."""
    result: FinalScores | None
    ratings: list[SeatRating] | None


class You(TypedDict):
    player: str
    seats: list[int]
    host: bool
    can_undo: bool
    can_finish: bool
    can_return: bool


class _OwnFields(TypedDict):
    you: You
    turn: str | None
    """The name of the first turn that this person owes, which a move must quote."""
    turns: dict[str, str]
    """All such names, by seat."""
    request: Json | None
    """That first turn as a program is asked it. Sent over HTTP only."""
    achievements: list[str]


class TableMessage(_PublicFields, _OwnFields, Generic[View]):
    view: View
    """The game's own, or None until play starts."""


class PublicPart(_PublicFields):
    view: Json | None


class OwnPart(_OwnFields):
    view: Json | None


SYNC = Cause(type="sync")
PRESENCE = Cause(type="presence")


@dataclass(slots=True)
class PublicInfo:
    """What everyone may know about a table that is not in its log."""

    sides: Sequence[int]
    """By seat. Kept, since a game may read its rules afresh to tell."""
    players: Mapping[str, Player] = field(default_factory=dict)
    title: str | None = None
    leaves_at: Mapping[str, float] = field(default_factory=dict)
    awards: Awards = field(default_factory=Awards)
    ahead: int = 0

    @classmethod
    def of(cls, table: Table) -> "PublicInfo":
        sides = table.sides
        return cls([side_of(sides, seat) for seat in range(len(table.seats))])


def cause_of(event: events.Event) -> Cause:
    if isinstance(event, events.Move):
        moved: Cause = {"type": "move", "seat": event.seat, "by": event.by}
        return moved | {"level": event.level} if event.level else moved
    if isinstance(event, events.Left | events.Returned):
        return {"type": events.KINDS[type(event)], "seats": event.seats}
    return {"type": events.KINDS[type(event)]}


def public_part(node: Node, table: Table, info: PublicInfo, cause: Cause) -> PublicPart:
    terms, result = table.terms, table.result
    return {
        "type": "table",
        "id": table.id,
        "game": table.game_name,
        "kind": table.kind,
        "title": info.title,
        "deal_set": terms.deal_set,
        "seq": table.seq,
        "now": node.clock(),
        "cause": cause,
        "status": table.status,
        "over": table.status in ("over", "closed"),
        "rules": table.setup.rules,
        "pace": terms.pace,
        "public": terms.public,
        "watchers": terms.watchers,
        "admits": terms.admits,
        "host_starts": terms.host_starts,
        "club": terms.club,
        "contest": terms.contest,
        "time_called": table.time_called,
        "rated": terms.rated,
        "help": table.allows_help,
        "assisted": table.assisted,
        "practice": table.setup.practice,
        "share_url": node.share_prefix + table.id,
        "rematch": table.rematch if table.rematch_open else None,
        "clock": table.clock,
        "seats": [_seat(table, seat, side, info) for seat, side in zip(table.seats, info.sides, strict=True)],
        "to_act": list(table.turns),
        "deadline": clocks.deadline(table, node.presence.steady_since),
        "ahead": info.ahead,
        "result": {"winners": result.winners, "scores": result.scores} if result else None,
        "ratings": info.awards.ratings if table.decided_at else None,
        "view": None if table.state is None else table.game.public_view(table.state),
    }


def own_part(table: Table, info: PublicInfo, player_id: str, with_request: bool = False) -> OwnPart:
    # Someone who has left only watches, as they might be talking to the people who play on.
    seats = table.seats_of(player_id) if player_id in table.people else []
    owed = commands.own_turns(table, player_id)
    return {
        "you": {
            "player": player_id,
            "seats": seats,
            "host": player_id == table.host,
            "can_undo": bool(seats and table.undo_points),
            "can_finish": bool(owed and commands.certain_ending(table, player_id)),
            "can_return": commands.can_return(table, player_id),
        },
        "turn": table.turns[owed[0]].name if owed else None,
        "turns": {str(seat): table.turns[seat].name for seat in owed},
        "request": table.game.request(table.state, owed[0]) if owed and with_request else None,
        "view": None if table.state is None else table.game.view(table.state, seats),
        "achievements": info.awards.achievements.get(player_id, []) if table.decided_at else [],
    }


def whole(public: PublicPart, own: OwnPart) -> TableMessage[Any]:
    view = None if own["view"] is None else {**(public["view"] or {}), **own["view"]}
    return {**public, **own, "view": view}


def _seat(table: Table, seat: Seat, side: int, info: PublicInfo) -> SeatInfo:
    player = info.players.get(seat.player or "")
    is_here = table.status == "playing" and seat.player in table.people
    return {
        "kind": "bot" if seat.bot else "person" if seat.player else "open",
        "side": side,
        "player": seat.player,
        "name": player.name if player else None,
        "guest": bool(player and player.guest),
        "rating": player.rating if player and player.has_rating else None,
        "avatar": player.avatar if player else None,
        "bot": seat.bot,
        "host": seat.player is not None and seat.player == table.host,
        "left": seat.has_left,
        "removed": seat.player in table.terms.removed,
        "leaves_at": info.leaves_at.get(seat.player or "") if is_here else None,
        "away": table.status == "waiting" and seat.player in info.leaves_at,
        "arrived_at": table.arrived.get(seat.player or ""),
        "kept_for": kept.name if (kept := info.players.get(seat.kept_for or "")) else None,
    }
