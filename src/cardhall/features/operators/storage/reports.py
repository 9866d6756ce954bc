"""What players report of each other. A report points at its table's chat, which nobody can edit."""

import secrets

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Double,
    Index,
    Table,
    Text,
    func,
    insert,
    select,
    update,
)
from typing_extensions import TypedDict

from cardhall.hall.chat import Line
from cardhall.hall.errors import Missing
from cardhall.store import talk
from cardhall.store.database import rows_of
from cardhall.store.players import lock_player
from cardhall.store.schema import chat, metadata, player_column, players

REASON_LENGTH = 500
PAGE = 50

reports = Table(
    "reports",
    metadata,
    Column("id", Text, primary_key=True),
    player_column(),
    player_column("about_id"),
    # Not `table_id`, since the report outlives a table that is purged.
    Column("at_table", Text),
    Column("reason", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("settled_at", Double),
    Index("reports_by_player", "player_id"),
    Index("reports_by_member", "about_id"),
)

IS_OPEN = reports.c.settled_at.is_(None)


class Report(TypedDict):
    id: str
    reporter: str
    about_id: str
    about: str
    table: str | None
    reason: str
    at: float
    settled_at: float | None


def add(
    connection: Connection, player_id: str, about_id: str, table_id: str | None, reason: str, now: float
) -> None:
    if not lock_player(connection, about_id):
        raise Missing("player_gone")
    row = {"player_id": player_id, "about_id": about_id, "at_table": table_id, "reason": reason, "at": now}
    connection.execute(insert(reports), row | {"id": secrets.token_hex(8)})


def listed(connection: Connection, which: ColumnElement[bool], limit: int | None = PAGE) -> list[Report]:
    """Newest first."""
    reporter, about = players.alias(), players.alias()
    names = reporter.c.name.label("reporter"), about.c.name.label("about"), reports.c.at_table.label("table")
    query = (
        select(*reports.c["id", "about_id", "reason", "at", "settled_at"], *names)
        .join(reporter, reporter.c.id == reports.c.player_id)
        .join(about, about.c.id == reports.c.about_id)
    )
    return rows_of(connection, query.where(which).order_by(reports.c.at.desc()).limit(limit))


def count_open(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(reports).where(IS_OPEN)).scalar_one()


def chat_of(connection: Connection, report: Report) -> list[Line]:
    """The last lines before it was made."""
    return talk.last_lines(connection, report["table"], chat.c.at <= report["at"]) if report["table"] else []


def settle(connection: Connection, which: ColumnElement[bool], now: float) -> list[str]:
    """Gives whom each was about."""
    settled = update(reports).where(which, IS_OPEN).values(settled_at=now)
    return list(connection.scalars(settled.returning(reports.c.about_id)))
