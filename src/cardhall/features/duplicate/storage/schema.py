"""The tables for sets of deals."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from cardhall.store.schema import metadata, player_column


def _set() -> Column[str]:
    return Column("set_id", Text, primary_key=True)


deal_sets = Table(
    "deal_sets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    # As in 2031-12-31, and null for a challenge.
    Column("day", Text),
    Column("setup", Text, nullable=False),
    Column("parts", Integer, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("closes_at", Double),
    Column("club_id", Text),
    Index("deal_sets_by_club", "club_id"),
)

# Apart from the set, which stays for those who played it when its owner is deleted.
challenges = Table(
    "challenges",
    metadata,
    _set(),
    player_column(),
    Column("title", Text, nullable=False),
    Index("challenges_by_player", "player_id"),
)

attempts = Table(
    "attempts",
    metadata,
    _set(),
    player_column(primary_key=True),
    Column("table_id", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("in_time", Boolean, nullable=False),
    Column("score", Integer, nullable=False),
    Column("updated_at", Double, nullable=False),
    # As closed standings list them, where the player has since changed. Otherwise null.
    Column("name", Text),
    Column("guest", Boolean),
    Index("attempts_by_player", "player_id"),
    Index("attempts_by_score", "set_id", "in_time", "score"),
    UniqueConstraint("table_id", name="attempts_by_table"),
    sqlite_with_rowid=False,
)

part_scores = Table(
    "part_scores",
    metadata,
    Column("table_id", Text, ForeignKey("attempts.table_id", ondelete="CASCADE"), primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("set_id", Text, nullable=False),
    Column("score", Integer, nullable=False),
    # What the part is compared by: its score, or what it did to the game's outlook. Null until that is known.
    Column("gain", Integer),
    Index("part_scores_by_gain", "set_id", "part", "gain"),
    sqlite_with_rowid=False,
)

bot_moves = Table(
    "bot_moves",
    metadata,
    _set(),
    # A hash of the position's name.
    Column("position", BigInteger, primary_key=True),
    Column("move", Text, nullable=False),
    sqlite_with_rowid=False,
)

bot_scores = Table(
    "bot_scores",
    metadata,
    _set(),
    Column("level", Text, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("score", Integer, nullable=False),
    Column("gain", Integer),
)
