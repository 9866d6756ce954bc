"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_people()
    _create_tables()
    _create_results()
    _create_coaching()
    _create_coordination()


def _create_people() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text),
        sa.Column("password_hash", sa.Text),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("banned", sa.Boolean, nullable=False),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("rated_played", sa.Integer, nullable=False),
        sa.Column("rated_won", sa.Integer, nullable=False),
        sa.Column("rated_streak", sa.Integer, nullable=False),
        sa.Column("queue_after", sa.Double, nullable=False),
    )
    op.create_index("players_by_name", "players", ["name_key"], unique=True)
    op.create_index("players_by_rating", "players", ["rating"])
    op.create_table(
        "sessions",
        sa.Column("token_hash", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_index("sessions_by_player", "sessions", ["player_id"])


def _create_tables() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("lease_until", sa.Double, nullable=False),
        sa.Column("chat_lines", sa.Integer, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("unaided", sa.Boolean, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("decided_at", sa.Double),
    )
    op.create_index("tables_by_due", "tables", ["due_at"])
    op.create_index("tables_in_lobby", "tables", ["listed"])
    op.create_table(
        "seats",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player_id", sa.Text),
        sa.Column("bot", sa.Text),
        sa.Column("outcome", sa.Text),
    )
    op.create_index("seats_by_player", "seats", ["player_id"])
    op.create_table(
        "events",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "chat",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Column("seat", sa.Integer),
        sa.Column("text", sa.Text),
        sa.Column("phrase", sa.Text),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_index("chat_by_player", "chat", ["player_id"])


def _create_results() -> None:
    op.create_table(
        "ratings",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("change", sa.Double, nullable=False),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("opponents", sa.Text, nullable=False),
        sa.Column("has_left", sa.Boolean, nullable=False),
    )
    op.create_index("ratings_by_player", "ratings", ["player_id", "at"])
    op.create_table(
        "achievements",
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("table_id", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_index("achievements_by_table", "achievements", ["table_id"])


def _create_coaching() -> None:
    def key() -> tuple[sa.Column[str], ...]:
        player = sa.ForeignKey("players.id", ondelete="CASCADE")
        return (
            sa.Column("player_id", sa.Text, player, primary_key=True),
            sa.Column("game_id", sa.Text, primary_key=True),
        )

    op.create_table(
        "studies",
        *key(),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("seat", sa.Integer),
        sa.Column("record", sa.Text),
        sa.Column("summary", sa.Text),
        sa.Column("tally", sa.Text, nullable=False),
    )
    op.create_table(
        "verdicts",
        *key(),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("hand", sa.Integer, primary_key=True),
        sa.Column("mistakes", sa.Integer, nullable=False),
        sa.Column("lost_in_bidding", sa.Double, nullable=False),
        sa.Column("lost_in_play", sa.Double, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "puzzles",
        *key(),
        sa.Column("hand", sa.Integer, primary_key=True),
        sa.Column("step", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("cost", sa.Double, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("tried_at", sa.Double),
        sa.Column("due_at", sa.Double),
    )


def _create_coordination() -> None:
    op.create_table(
        "queue",
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("partner_id", sa.Text),
        sa.Column("since", sa.Double, nullable=False),
        sa.Column("asked_at", sa.Double, nullable=False),
    )
    op.create_table(
        "nodes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("beat_at", sa.Double, nullable=False),
        sa.Column("steady_since", sa.Double, nullable=False),
    )
    op.create_table(
        "sightings",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("node_id", sa.Text, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("connected", sa.Boolean, nullable=False),
    )
    op.create_table("restores", sa.Column("at", sa.Double, primary_key=True))
