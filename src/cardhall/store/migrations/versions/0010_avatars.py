"""Lets a player choose an avatar."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("players", sa.Column("avatar", sa.Text))
