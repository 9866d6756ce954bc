"""Who lets it be known that they are online, and invitations to tables."""

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    Index,
    Table,
    case,
    delete,
    select,
    update,
)
from typing_extensions import TypedDict

from cardhall.hall.adapter import Json
from cardhall.hall.players import Avatar
from cardhall.hall.storage import Change
from cardhall.store.database import Database
from cardhall.store.players import IS_GUEST, blocked_by
from cardhall.store.schema import metadata, player_column, players, seats, table_column, tables

ONLINE_S = 60
"""Someone whose page asked within this long is online."""
MOST_ONLINE = 100
MOST_INVITATIONS = 20

# Only an account that has chosen to be seen has a row.
visible = Table(
    "visible",
    metadata,
    player_column(primary_key=True),
    Column("seen_at", Double, nullable=False),
    Index("visible_by_time", "seen_at"),
)

invitations = Table(
    "invitations",
    metadata,
    table_column(),
    player_column(primary_key=True),
    player_column("from_id"),
    Column("at", Double, nullable=False),
    # Kept, so that the same table cannot ask again.
    Column("declined", Boolean, nullable=False),
    Index("invitations_by_player", "player_id"),
    Index("invitations_by_sender", "from_id"),
)


class Invitation(TypedDict):
    table: str
    game: str
    sender: str
    guest: bool
    """Whether the sender is one."""
    at: float


class Online(TypedDict):
    name: str
    rating: float | None
    avatar: Avatar | None


class LobbyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def set_visible(self, player_id: str, wanted: bool, now: float) -> None:
        add = self._database.insert(visible).values(player_id=player_id, seen_at=now).on_conflict_do_nothing()
        remove = delete(visible).filter_by(player_id=player_id)
        await self._database.execute(add if wanted else remove)

    async def is_visible(self, player_id: str) -> bool:
        return bool(await self._database.rows(select(visible).filter_by(player_id=player_id)))

    async def note_online(self, player_id: str, now: float) -> None:
        stale = visible.c.player_id == player_id, visible.c.seen_at < now - ONLINE_S / 2
        if await self._database.rows(select(visible).where(*stale)):
            await self._database.execute(update(visible).where(*stale).values(seen_at=now))

    async def online(self, but_id: str | None, now: float) -> list[Online]:
        shown = visible.c.seen_at > now - ONLINE_S, ~players.c.banned, players.c.id != (but_id or "")
        rating = case((players.c.rated_played > 0, players.c.rating)).label("rating")
        query = select(players.c.name, players.c.avatar, rating).join(visible).where(*shown)
        return await self._database.rows(query.order_by(players.c.name).limit(MOST_ONLINE))

    async def invite(self, table_id: str, player_id: str, from_id: str, now: float) -> bool:
        """Renews any earlier invitation to this table. False if that one was declined."""
        fresh = {"from_id": from_id, "at": now}
        add = self._database.insert(invitations).values(
            table_id=table_id, player_id=player_id, declined=False, **fresh
        )
        add = add.on_conflict_do_update(
            index_elements=["table_id", "player_id"], set_=fresh, where=~invitations.c.declined
        )
        return bool(await self._database.write(lambda c: c.execute(add.returning(invitations.c.at)).all()))

    async def decline(self, table_id: str, player_id: str) -> None:
        declined = update(invitations).filter_by(table_id=table_id, player_id=player_id).values(declined=True)
        await self._database.execute(declined)

    async def invitations_to(self, player_id: str, sent_after: float) -> list[Invitation]:
        """Newest first, to tables that are still waiting and where the player has no seat."""
        seated = select(seats.c.seat).where(seats.c.table_id == tables.c.id, seats.c.player_id == player_id)
        sender = players.c.name.label("sender"), IS_GUEST.label("guest")
        query = (
            select(tables.c.id.label("table"), tables.c.game, *sender, invitations.c.at)
            .join_from(invitations, tables, tables.c.id == invitations.c.table_id)
            .join(players, players.c.id == invitations.c.from_id)
            .where(
                invitations.c.player_id == player_id, invitations.c.at > sent_after, ~invitations.c.declined
            )
            .where(tables.c.status == "waiting", ~seated.exists(), players.c.id.not_in(blocked_by(player_id)))
            .order_by(invitations.c.at.desc())
        )
        return await self._database.rows(query.limit(MOST_INVITATIONS))

    async def invitations_concerning(self, player_id: str) -> list[Json]:
        """Sent or received, for an export."""
        sent = invitations.c.from_id == player_id
        query = select(invitations.c.table_id.label("table"), invitations.c.at, sent.label("sent"))
        return await self._database.rows(query.where(sent | (invitations.c.player_id == player_id)))


def forget_invitations(connection: Connection, change: Change) -> None:
    """Those of anyone who has sat down, and all of them once the table stops waiting."""
    if change.before and change.before.status == "waiting":
        spent = delete(invitations).filter_by(table_id=change.after.id)
        is_waiting = change.after.status == "waiting"
        connection.execute(
            spent.where(invitations.c.player_id.in_(change.after.people)) if is_waiting else spent
        )
