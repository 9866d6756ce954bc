"""Adds clubs and tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _player() -> sa.Column[str]:
    return sa.Column("player_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


def _tournament(key: bool) -> sa.Column[str]:
    owner = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
    return sa.Column("tournament_id", sa.Text, owner, nullable=False, primary_key=key)


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("notice", sa.Text),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("by_approval", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "memberships",
        sa.Column("club_id", sa.Text, primary_key=True),
        _player(),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_index("memberships_by_player", "memberships", ["player_id"])
    for name in ("tables", "deal_sets"):
        op.add_column(name, sa.Column("club_id", sa.Text))
        op.create_index(f"{name}_by_club", name, ["club_id"])

    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("body", "state", "game", "format")),
        *(sa.Column(name, sa.Text) for name in ("title", "club_id", "series_id")),
        *(sa.Column(name, sa.Double) for name in ("due_at", "starts_at")),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    for name, column in {"due": "due_at", "club": "club_id", "series": "series_id"}.items():
        op.create_index(f"tournaments_by_{name}", "tournaments", [column])
    op.create_table("tournament_players", _tournament(key=True), _player())
    op.create_index("tournament_players_by_player", "tournament_players", ["player_id"])
    op.create_table(
        "tournament_tables",
        sa.Column("at_table", sa.Text, primary_key=True),
        _tournament(key=False),
        sa.Column("sealed", sa.Boolean, nullable=False),
        sa.Column("changed_seq", sa.Integer, nullable=False),
        sa.Column("seen_seq", sa.Integer, nullable=False),
    )
    op.create_index("tournament_tables_by_tournament", "tournament_tables", ["tournament_id"])
