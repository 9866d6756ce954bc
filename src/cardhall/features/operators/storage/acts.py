"""The log of what operators have done. Each line is written in the transaction of its act."""

import secrets
from typing import Literal, TypeAlias

from sqlalchemy import Column, ColumnElement, Connection, Double, Index, Table, Text, insert, select, update
from typing_extensions import TypedDict

from cardhall.hall.adapter import Games
from cardhall.store.database import rows_of
from cardhall.store.schema import mention_column, metadata, players

PAGE = 50

Deed: TypeAlias = Literal[
    "appoint", "dismiss", "mute", "unmute", "ban", "unban", "rename", "reset", "close_table", "settle_report",
    "name_hall", "post_notice", "open_hall", "close_hall", "invite", "revoke",
]  # fmt: skip

acts = Table(
    "operator_acts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", Double, nullable=False),
    Column("deed", Text, nullable=False),
    # "page" or "terminal". A terminal names no operator.
    Column("source", Text, nullable=False),
    mention_column("operator_id"),
    mention_column("about_id"),
    Column("detail", Text),
    Index("operator_acts_by_time", "at"),
    Index("operator_acts_by_operator", "operator_id"),
    Index("operator_acts_by_member", "about_id"),
)


class Act(TypedDict):
    at: float
    deed: Deed
    source: Literal["page", "terminal"]
    operator: str | None
    about: str | None
    detail: str | None


def note(
    connection: Connection,
    operator_id: str | None,
    deed: Deed,
    now: float,
    about_id: str | None = None,
    detail: str | None = None,
) -> None:
    who = {"source": "page" if operator_id else "terminal", "operator_id": operator_id, "about_id": about_id}
    connection.execute(
        insert(acts), who | {"id": secrets.token_hex(8), "at": now, "deed": deed, "detail": detail}
    )


def listed(connection: Connection, which: ColumnElement[bool], limit: int | None = PAGE) -> list[Act]:
    """Newest first."""
    operator, about = players.alias(), players.alias()
    names = operator.c.name.label("operator"), about.c.name.label("about")
    query = (
        select(*acts.c["at", "deed", "source", "detail"], *names)
        .outerjoin(operator, operator.c.id == acts.c.operator_id)
        .outerjoin(about, about.c.id == acts.c.about_id)
    )
    return rows_of(connection, query.where(which).order_by(acts.c.at.desc()).limit(limit))


def forget(connection: Connection, player_id: str, games: Games, now: float) -> None:
    """A detail may be a name that they had."""
    connection.execute(update(acts).filter_by(about_id=player_id).values(detail=None))
