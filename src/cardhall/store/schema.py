"""The database as the latest migration leaves it. Times are seconds since the epoch.

`events` and `archives` are the truth about a table. `tables` and `seats` repeat enough to find one
without a replay.
A feature adds its own tables to `metadata`. No key comes from a sequence, so that rows can be copied between
databases as they are.
"""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    delete,
    exists,
    false,
    update,
)

metadata = MetaData()


def player_column(name: str = "player_id", **options: Any) -> Column[str]:
    """A row with this column goes when its player is deleted."""
    key = ForeignKey("players.id", ondelete="CASCADE")
    return Column(name, Text, key, nullable=False, **options)


def mention_column(name: str) -> Column[str]:
    """It is emptied when its player is deleted, and the row stays."""
    return Column(name, Text, ForeignKey("players.id", ondelete="SET NULL"))


def table_column() -> Column[str]:
    """A row with this column goes when its table is purged."""
    return Column("table_id", Text, primary_key=True)


def hand_over(connection: Connection, among: Iterable[Table], guest_id: str, account_id: str) -> None:
    """Every row of the guest's becomes the account's, or goes if the account has such a row already."""
    for column in (key.parent for table in among for key in table.foreign_keys if key.references(players)):
        table, moved = column.table, [column == guest_id]
        if column.primary_key:
            own = table.alias()
            same_key = (own.c[k.name] == (account_id if k is column else k) for k in table.primary_key)
            moved.append(~exists().where(*same_key))
        connection.execute(update(table).where(*moved).values({column: account_id}))
        connection.execute(delete(table).where(column == guest_id))


players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    # Both null for a guest.
    Column("name_key", Text),
    Column("password_hash", Text),
    Column("created_at", Double, nullable=False),
    Column("banned", Boolean, nullable=False, default=False),
    # Every seat shows its player's rating, so the figures of rated play stand in this row.
    Column("rating", Double, nullable=False, default=0),
    Column("mu", Double, nullable=False, default=25),
    Column("sigma", Double, nullable=False, default=25 / 3),
    Column("rated_played", Integer, nullable=False, default=0),
    Column("rated_won", Integer, nullable=False, default=0),
    Column("rated_streak", Integer, nullable=False, default=0),
    Column("queue_after", Double, nullable=False, default=0),
    Column("banned_at", Double),
    Column("muted_until", Double),
    Column("operator", Boolean, nullable=False, server_default=false()),
    Column("avatar", Text),
    Index("players_by_ban", "banned_at"),
    Index("players_by_name", "name_key", unique=True),
    Index("players_by_rating", "rating"),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", Text, primary_key=True),
    player_column(),
    Column("created_at", Double, nullable=False),
    Index("sessions_by_player", "player_id"),
)

# An account's own code has no end. One in an operator's link has.
recovery_codes = Table(
    "recovery_codes",
    metadata,
    Column("code_hash", Text, primary_key=True),
    player_column(),
    Column("created_at", Double, nullable=False),
    Column("expires_at", Double),
    Index("recovery_codes_by_player", "player_id"),
)


def _ties(name: str) -> Table:
    """From one player to another."""
    keys = player_column(primary_key=True), player_column("other_id", primary_key=True)
    return Table(name, metadata, *keys, Column("at", Double, nullable=False), Index(f"{name}_to", "other_id"))


# A row is a request, and two players are friends when each has one for the other.
friendships = _ties("friendships")
blocks = _ties("blocks")

# The role is "organiser", "member", or "asking" for someone who waits to be let in.
memberships = Table(
    "memberships",
    metadata,
    Column("club_id", Text, primary_key=True),
    player_column(primary_key=True),
    Column("role", Text, nullable=False),
    Column("at", Double, nullable=False),
    Index("memberships_by_player", "player_id"),
)

# A guest who signs in to an account stays, for the places where both took part, and goes with that account.
merged_guests = Table(
    "merged_guests",
    metadata,
    Column("guest_id", Text, primary_key=True),
    player_column(),
    Index("merged_guests_by_player", "player_id"),
)

# Those who have been banned, until a node has freed their seats.
evictions = Table("evictions", metadata, player_column(primary_key=True))

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("due_at", Double),
    Column("lease_until", Double, nullable=False),
    Column("chat_lines", Integer, nullable=False),
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("unaided", Boolean, nullable=False),
    # JSON: what a list shows of the table, as `listing` writes it.
    Column("summary", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("decided_at", Double),
    Column("kind", Text, nullable=False, server_default="game"),
    # Who typed the setup. The names in it go when they are deleted.
    Column("maker_id", Text),
    Column("club_id", Text),
    Index("tables_by_club", "club_id"),
    Index("tables_by_maker", "maker_id"),
    Index("tables_by_due", "due_at"),
    Index("tables_in_lobby", "listed"),
)

seats = Table(
    "seats",
    metadata,
    table_column(),
    Column("seat", Integer, primary_key=True),
    # No foreign key: like the log, a seat keeps the bare id of an account that has been deleted.
    Column("player_id", Text),
    Column("bot", Text),
    Column("outcome", Text),
    Index("seats_by_player", "player_id"),
)

events = Table(
    "events",
    metadata,
    table_column(),
    Column("seq", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

archives = Table(
    "archives",
    metadata,
    table_column(),
    # The last of the events that `store.archive` has packed into the body.
    Column("seq", Integer, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

# A cache: a migration that changes a game's record format empties it, and nodes fill it in again.
records = Table("records", metadata, table_column(), Column("body", LargeBinary, nullable=False))

visits = Table("visits", metadata, player_column(primary_key=True), Column("at", Double, nullable=False))

chat = Table(
    "chat",
    metadata,
    table_column(),
    Column("number", Integer, primary_key=True),
    player_column(),
    Column("seat", Integer),
    Column("text", Text),
    Column("phrase", Text),
    Column("at", Double, nullable=False),
    Index("chat_by_player", "player_id"),
)

titles = Table(
    "titles",
    metadata,
    table_column(),
    player_column(),
    Column("title", Text, nullable=False),
    Index("titles_by_player", "player_id"),
)

nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("beat_at", Double, nullable=False),
    Column("steady_since", Double, nullable=False),
)

sightings = Table(
    "sightings",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("node_id", Text, primary_key=True),
    Column("at", Double, nullable=False),
    Column("connected", Boolean, nullable=False),
)

restores = Table("restores", metadata, Column("at", Double, primary_key=True))

# What running nodes tell each other, which a backup leaves out. By name, since it needs no feature's code.
TRANSIENT = {"queue", "nodes", "sightings", "restores"}
