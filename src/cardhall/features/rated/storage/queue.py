"""The rated queue, which every node serves."""

from collections import defaultdict
from functools import partial
from typing import Literal

from sqlalchemy import (
    Column,
    Connection,
    Double,
    ForeignKey,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
    update,
)
from typing_extensions import TypedDict

from cardhall.features.rated.rules.matchmaking import Ticket
from cardhall.hall import table as hall_table
from cardhall.hall.errors import Forbidden, LostRace
from cardhall.store.database import Database
from cardhall.store.players import blocked_by
from cardhall.store.schema import blocks, metadata, player_column, players, seats, tables

queue = Table(
    "queue",
    metadata,
    player_column(primary_key=True),
    # Whoever waited for a deleted partner would wait for ever.
    Column("partner_id", Text, ForeignKey("players.id", ondelete="CASCADE")),
    Column("since", Double, nullable=False),
    Column("asked_at", Double, nullable=False),
)


class QueueStatus(TypedDict):
    state: Literal["idle", "waiting", "matched"]
    lapsed: bool
    """The player's place ran out, because their page stopped asking."""
    waiting: int
    others: int
    since: float | None
    partner: str | None
    partner_blocked_until: float | None
    partner_ready: bool
    invitations: list[str]
    """Those who have queued with this player as their partner."""
    table: str | None
    blocked_until: float | None
    now: float


class QueueStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def tickets(self, asked_after: float) -> list[Ticket]:
        query = (
            select(queue.c.player_id, players.c.mu, queue.c.since, queue.c.partner_id)
            .join(players, players.c.id == queue.c.player_id)
            .where(queue.c.asked_at > asked_after)
        )
        queued = select(queue.c.player_id)
        among = select(blocks).where(blocks.c.player_id.in_(queued), blocks.c.other_id.in_(queued))

        def work(connection: Connection) -> list[Ticket]:
            rows, blocked = connection.execute(query).all(), defaultdict(set)
            for block in connection.execute(among) if rows else ():
                blocked[block.player_id].add(block.other_id)
            return [Ticket(*row, frozenset(blocked[row[0]])) for row in rows]

        return await self._database.read(work)

    async def size(self, asked_after: float) -> int:
        return await self._database.read(partial(_size, asked_after=asked_after))

    async def join(self, player_id: str, partner_id: str | None, now: float) -> None:
        """Does nothing for someone whose rated game is still running."""

        def work(connection: Connection) -> None:
            own_row = select(players.c.queue_after).where(players.c.id == player_id)
            wait_s = (connection.scalar(own_row.with_for_update(key_share=True)) or 0) - now
            if wait_s > 0:
                raise Forbidden("leaver_wait", count=int(wait_s // 60) + 1)
            # Deleting first waits for any node that is seating this very ticket.
            leave(connection, player_id)
            if _running_game(connection, player_id) is None:
                ticket = {"player_id": player_id, "partner_id": partner_id, "since": now, "asked_at": now}
                connection.execute(insert(queue), ticket)

        await self._database.write(work)

    async def leave(self, player_id: str) -> None:
        await self._database.write(partial(leave, player_id=player_id))

    async def status(self, player_id: str, now: float, ticket_s: float) -> QueueStatus:
        """Where the player stands. Asking keeps their ticket alive."""
        status, asked_at = await self._database.read(lambda c: _status(c, player_id, now, now - ticket_s))
        if asked_at and asked_at < now - ticket_s / 4:
            renew = update(queue).where(queue.c.player_id == player_id).values(asked_at=now)
            await self._database.execute(renew)
        return status


def leave(connection: Connection, player_id: str) -> None:
    connection.execute(delete(queue).filter_by(player_id=player_id))


def take_tickets(connection: Connection, table: hall_table.Table) -> None:
    """Every node matches, so a rated table opens only if its people are all still in the queue."""
    if table.terms.rated:
        seated = connection.execute(delete(queue).where(queue.c.player_id.in_(table.people)))
        if seated.rowcount != len(table.people):
            raise LostRace


def _size(connection: Connection, asked_after: float) -> int:
    return connection.execute(select(func.count()).where(queue.c.asked_at > asked_after)).scalar_one()


def _running_game(connection: Connection, player_id: str) -> str | None:
    query = select(tables.c.id).join(seats, seats.c.table_id == tables.c.id)
    at_stake = seats.c.player_id == player_id, tables.c.rated, tables.c.decided_at.is_(None)
    table_id: str | None = connection.scalar(query.where(*at_stake))
    return table_id


def _status(
    connection: Connection, player_id: str, now: float, asked_after: float
) -> tuple[QueueStatus, float | None]:
    live = (
        select(queue, players.c.name)
        .join(players, players.c.id == queue.c.player_id)
        .where(queue.c.asked_at > asked_after)
    )
    # The ticket is read before the table, so that being seated meanwhile never looks like being idle.
    ticket = connection.execute(select(queue).where(queue.c.player_id == player_id)).first()
    own = ticket if ticket and ticket.asked_at > asked_after else None
    table_id = _running_game(connection, player_id)
    asking = live.where(queue.c.partner_id == player_id, queue.c.player_id.not_in(blocked_by(player_id)))
    inviting = {row.player_id: row.name for row in connection.execute(asking)}
    partner_id = own.partner_id if own else None
    both = select(players).where(players.c.id.in_((player_id, partner_id or "")))
    known = {row.id: row for row in connection.execute(both)}
    blocked_until = {row.id: row.queue_after for row in known.values() if row.queue_after > now}
    waiting = _size(connection, asked_after)
    status: QueueStatus = {
        "state": "matched" if table_id else "waiting" if own else "idle",
        "lapsed": ticket is not None and own is None,
        "waiting": waiting,
        "others": max(0, waiting - (own is not None)),
        "since": own.since if own else None,
        "partner": known[partner_id].name if partner_id in known else None,
        "partner_blocked_until": blocked_until.get(partner_id),
        "partner_ready": partner_id in inviting,
        "invitations": sorted(name for other, name in inviting.items() if other != partner_id),
        "table": table_id,
        "blocked_until": blocked_until.get(player_id),
        "now": now,
    }
    return status, own.asked_at if own else None
