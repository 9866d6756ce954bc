"""Adds playtests."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def _owner(name: str, table: str, key: bool = False) -> sa.Column[str]:
    return sa.Column(
        name, sa.Text, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, primary_key=key
    )


def upgrade() -> None:
    op.create_table(
        "playtests",
        sa.Column("id", sa.Text, primary_key=True),
        _owner("player_id", "players"),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "playtest_games",
        sa.Column("id", sa.Text, primary_key=True),
        _owner("playtest_id", "playtests"),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table(
        "playtest_remarks",
        _owner("game_id", "playtest_games", key=True),
        _owner("player_id", "players", key=True),
        sa.Column("fun", sa.Integer),
        sa.Column("comment", sa.Text),
    )
    op.create_index("playtests_by_player", "playtests", ["player_id"])
    op.create_index("playtest_games_by_playtest", "playtest_games", ["playtest_id"])
    op.create_index("playtest_remarks_by_player", "playtest_remarks", ["player_id"])
