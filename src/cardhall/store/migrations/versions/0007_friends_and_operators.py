"""Adds friends, blocks, tables' titles, recovery codes, and all that an operator's page keeps."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _player(name: str = "player_id", key: bool = False) -> sa.Column[str]:
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column(name, sa.Text, player, nullable=False, primary_key=key)


def _time(name: str = "at") -> sa.Column[float]:
    return sa.Column(name, sa.Double, nullable=False)


def _key(name: str = "id") -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=True)


def upgrade() -> None:
    op.add_column("players", sa.Column("banned_at", sa.Double))
    op.add_column("players", sa.Column("muted_until", sa.Double))
    op.add_column("players", sa.Column("operator", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("players_by_ban", "players", ["banned_at"])

    # A place in the queue lasts for seconds, so none outlives an upgrade.
    op.drop_table("queue")
    partner = sa.Column("partner_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"))
    op.create_table("queue", _player(key=True), partner, _time("since"), _time("asked_at"))

    for name in ("friendships", "blocks"):
        op.create_table(name, _player(key=True), _player("other_id", key=True), _time())
        op.create_index(f"{name}_to", name, ["other_id"])
    op.create_table("last_seen", _player(key=True), _time())
    op.create_table("titles", _key("table_id"), _player(), sa.Column("title", sa.Text, nullable=False))
    op.create_table(
        "recovery_codes",
        _key("code_hash"),
        _player(),
        _time("created_at"),
        sa.Column("expires_at", sa.Double),
    )
    op.create_table(
        "reports",
        _key(),
        _player(),
        _player("about_id"),
        sa.Column("at_table", sa.Text),
        sa.Column("reason", sa.Text, nullable=False),
        _time(),
        sa.Column("settled_at", sa.Double),
    )
    for name in ("titles", "recovery_codes", "reports"):
        op.create_index(f"{name}_by_player", name, ["player_id"])
    op.create_index("reports_by_member", "reports", ["about_id"])

    op.create_table(
        "operator_acts",
        _key(),
        _time(),
        sa.Column("deed", sa.Text, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("operator_id", sa.Text, sa.ForeignKey("players.id", ondelete="SET NULL")),
        sa.Column("about_id", sa.Text, sa.ForeignKey("players.id", ondelete="SET NULL")),
        sa.Column("detail", sa.Text),
    )
    for name, column in {"time": "at", "operator": "operator_id", "member": "about_id"}.items():
        op.create_index(f"operator_acts_by_{name}", "operator_acts", [column])
    op.create_table(
        "signboard",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text),
        sa.Column("notice", sa.Text),
        sa.Column("by_invitation", sa.Boolean, nullable=False),
    )
    op.create_table(
        "passes", _key("code_hash"), sa.Column("uses_left", sa.Integer, nullable=False), _time("expires_at")
    )
