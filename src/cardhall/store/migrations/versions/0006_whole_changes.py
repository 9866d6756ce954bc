"""Notes who made each table, keeps merged guests and closed standings, and mends half-made games."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _player(key: bool = False) -> sa.Column[str]:
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.Text, player, nullable=False, primary_key=key)


def upgrade() -> None:
    op.create_table("merged_guests", sa.Column("guest_id", sa.Text, primary_key=True), _player())
    op.create_index("merged_guests_by_player", "merged_guests", ["player_id"])
    op.create_table("evictions", _player(key=True))
    op.execute("INSERT INTO evictions SELECT id FROM players WHERE banned")
    op.add_column("attempts", sa.Column("name", sa.Text))
    op.add_column("attempts", sa.Column("guest", sa.Boolean))

    # Release 0.2.0 began these in two writes, and a crash could leave only the first.
    op.execute("DELETE FROM attempts WHERE state = 'playing' AND table_id NOT IN (SELECT id FROM tables)")
    op.execute("UPDATE solo_ratings SET open_table = NULL WHERE open_table NOT IN (SELECT id FROM tables)")

    is_sqlite = op.get_bind().dialect.name == "sqlite"
    host = "json_extract(summary, '$.host')" if is_sqlite else "CAST(summary AS json) ->> 'host'"
    owner = (
        "SELECT challenges.player_id FROM challenges JOIN attempts USING (set_id) WHERE table_id = tables.id"
    )
    op.add_column("tables", sa.Column("maker_id", sa.Text))
    op.execute(f"UPDATE tables SET maker_id = CASE kind WHEN 'challenge' THEN ({owner}) ELSE {host} END")
    op.create_index("tables_by_maker", "tables", ["maker_id"])

    for name in ("part_scores", "bot_scores"):
        op.add_column(name, sa.Column("gain", sa.Integer))
        op.execute(
            f"UPDATE {name} SET gain = score WHERE set_id IN (SELECT id FROM deal_sets WHERE game = 'spades')"
        )
    op.drop_index("part_scores_by_score")
    op.create_index("part_scores_by_gain", "part_scores", ["set_id", "part", "gain"])

    same = (
        "other.table_id = seats.table_id AND other.player_id = seats.player_id AND other.seat != seats.seat"
    )
    op.execute(
        "UPDATE seats SET outcome = 'shared' "
        f"WHERE outcome IN ('won', 'lost') AND EXISTS (SELECT 1 FROM seats AS other WHERE {same})"
    )
