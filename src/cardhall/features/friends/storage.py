"""Writes friendships and blocks, which are in the store's own schema since several features heed them."""

from collections import defaultdict
from collections.abc import Collection
from typing import Literal, TypeAlias

import orjson
from sqlalchemy import Column, ColumnElement, Connection, Double, Select, Table, delete, func, select
from typing_extensions import TypedDict

from cardhall.features.friends.rules import Meeting, Record, record_of
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Conflict, Missing
from cardhall.store.database import Database, rows_of, upsert
from cardhall.store.players import IS_GUEST, blocked_by, friends_of, lock_player
from cardhall.store.schema import (
    blocks,
    friendships,
    hand_over,
    metadata,
    player_column,
    players,
    seats,
    tables,
)

MOST_FRIENDS = 500
"""With the requests that have not been answered."""
MOST_BLOCKS = 1000
ONLINE_S = 60

Tie: TypeAlias = Literal["none", "asked", "asking", "friends", "blocked"]
"""`asked` is by the reader, and `asking` by the other."""

# Only someone who has a friend has a row.
last_seen = Table(
    "last_seen", metadata, player_column(primary_key=True), Column("at", Double, nullable=False)
)


class Person(TypedDict):
    id: str
    name: str
    guest: bool


class Friend(Person):
    online: bool


def _row(table: Table, player_id: str, other_id: str) -> ColumnElement[bool]:
    return (table.c.player_id == player_id) & (table.c.other_id == other_id)


def tie(connection: Connection, player_id: str, other_id: str) -> Tie:
    def has(table: Table, one: str, other: str) -> bool:
        return connection.scalar(select(table.c.at).where(_row(table, one, other))) is not None

    if has(blocks, player_id, other_id):
        return "blocked"
    if has(friendships, player_id, other_id):
        return "friends" if has(friendships, other_id, player_id) else "asked"
    return "asking" if has(friendships, other_id, player_id) else "none"


def ask(connection: Connection, player_id: str, other_id: str, now: float) -> None:
    """Accepts too. A request to someone who has blocked the sender is stored, and never shown."""
    _lock_both(connection, player_id, other_id)
    if tie(connection, player_id, other_id) == "blocked":
        raise Conflict("you_blocked")
    _add(connection, friendships, MOST_FRIENDS, player_id, other_id, now)


def part(connection: Connection, player_id: str, other_id: str) -> None:
    """Declines, takes back a request, or ends a friendship."""
    either = _row(friendships, player_id, other_id) | _row(friendships, other_id, player_id)
    connection.execute(delete(friendships).where(either))


def block(connection: Connection, player_id: str, other_id: str, now: float) -> None:
    _lock_both(connection, player_id, other_id)
    _add(connection, blocks, MOST_BLOCKS, player_id, other_id, now)
    part(connection, player_id, other_id)


def unblock(connection: Connection, player_id: str, other_id: str) -> None:
    if connection.execute(delete(blocks).where(_row(blocks, player_id, other_id))).rowcount:
        part(connection, player_id, other_id)


def _lock_both(connection: Connection, player_id: str, other_id: str) -> None:
    """In order of id, so that a block and a request between the two take turns."""
    both = select(players.c.id).where(players.c.id.in_([player_id, other_id])).order_by(players.c.id)
    if len(connection.scalars(both.with_for_update(key_share=True)).all()) < 2:
        raise Conflict("yourself") if player_id == other_id else Missing("player_gone")


def _add(connection: Connection, table: Table, most: int, player_id: str, other_id: str, now: float) -> None:
    others = select(func.count()).where(table.c.player_id == player_id, table.c.other_id != other_id)
    if connection.execute(others).scalar_one() >= most:
        raise Conflict(f"too_many_{table.name}", most=most)
    row = {"player_id": player_id, "other_id": other_id, "at": now}
    connection.execute(upsert(connection, table).values(row).on_conflict_do_nothing())


def merge(connection: Connection, guest_id: str, account_id: str) -> None:
    """Whoever had blocked the guest has now blocked the account."""
    hand_over(connection, (friendships, blocks, last_seen), guest_id, account_id)
    connection.execute(delete(blocks).where(_row(blocks, account_id, account_id)))
    blockers = select(blocks.c.player_id).filter_by(other_id=account_id)
    for other_id in [*connection.scalars(blockers), *connection.scalars(blocked_by(account_id))]:
        part(connection, account_id, other_id)


def _people(among: Select[str]) -> Select[str, str, bool]:
    query = select(players.c.id, players.c.name, IS_GUEST.label("guest"))
    return query.where(players.c.id.in_(among), ~players.c.banned).order_by(players.c.name)


def friends(connection: Connection, player_id: str, now: float) -> list[Friend]:
    """Those who are online first."""
    online = players.c.id.in_(select(last_seen.c.player_id).where(last_seen.c.at > now - ONLINE_S))
    rows = rows_of(connection, _people(friends_of(player_id)).add_columns(online.label("online")))
    return sorted(rows, key=lambda row: not row["online"])


def asking(connection: Connection, player_id: str) -> list[Person]:
    theirs = select(friendships.c.player_id).filter_by(other_id=player_id)
    answered = select(friendships.c.other_id).filter_by(player_id=player_id)
    unanswered = players.c.id.not_in(answered), players.c.id.not_in(blocked_by(player_id))
    return rows_of(connection, _people(theirs).where(*unanswered).limit(MOST_FRIENDS))


def asked(connection: Connection, player_id: str) -> list[Person]:
    own = select(friendships.c.other_id).filter_by(player_id=player_id)
    return rows_of(connection, _people(own).where(players.c.id.not_in(friends_of(player_id))))


def blocked(connection: Connection, player_id: str) -> list[Person]:
    return rows_of(connection, _people(blocked_by(player_id)))


def records(connection: Connection, player_id: str, others: Collection[str]) -> dict[str, Record]:
    theirs, meetings = seats.alias(), defaultdict(list)
    query = (
        select(
            theirs.c.player_id,
            seats.c.seat,
            theirs.c.seat,
            seats.c.outcome,
            theirs.c.outcome,
            tables.c.summary,
        )
        .join_from(seats, theirs, theirs.c.table_id == seats.c.table_id)
        .join(tables, tables.c.id == seats.c.table_id)
        .where(seats.c.player_id == player_id, theirs.c.player_id.in_(others))
        .where(seats.c.outcome.is_not(None), tables.c.kind != "practice")
    )
    for other_id, seat, their_seat, own, their_outcome, summary in connection.execute(query):
        sides = orjson.loads(summary)["sides"]
        meetings[other_id].append(Meeting(sides[seat] == sides[their_seat], own, their_outcome))
    return {other_id: record_of(meetings[other_id]) for other_id in others}


async def note_online(database: Database, player_id: str, now: float) -> None:
    if (
        await database.value(select(last_seen.c.at).filter_by(player_id=player_id)) or 0
    ) < now - ONLINE_S / 2:
        seen = database.insert(last_seen).values(player_id=player_id, at=now)
        note = seen.on_conflict_do_update(index_elements=["player_id"], set_={"at": now})
        await database.write(
            lambda connection: lock_player(connection, player_id) and connection.execute(note)
        )


def export(connection: Connection, player_id: str, now: float) -> Json:
    """Who has blocked them is the blocker's own affair."""
    return {
        "friends": [{"name": friend["name"]} for friend in friends(connection, player_id, now)],
        "friend_requests": {"sent": asked(connection, player_id), "received": asking(connection, player_id)},
        "blocked": blocked(connection, player_id),
        "seen_by_friends_at": connection.scalar(select(last_seen.c.at).filter_by(player_id=player_id)),
    }
