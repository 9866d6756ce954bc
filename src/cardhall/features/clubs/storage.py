"""Clubs and their members. `memberships` is in the store's own schema, since other features heed it."""

import secrets

from sqlalchemy import Boolean, Column, Connection, Double, Table, Text, delete, func, insert, select, update
from typing_extensions import TypedDict

from cardhall.hall.adapter import Games
from cardhall.hall.errors import Conflict, Forbidden, Missing
from cardhall.store.database import rows_of, upsert
from cardhall.store.players import MEMBERS, Role
from cardhall.store.schema import memberships, metadata, players, seats, tables

NAME_LENGTH, NOTICE_LENGTH = 40, 500
MOST_MEMBERS, MOST_CLUBS = 1000, 30
"""Of one club and of one player, each with the requests that have not been answered."""

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("notice", Text),
    # In the link that its members pass round.
    Column("key", Text, nullable=False),
    # Whether even those with the link wait for an organiser.
    Column("by_approval", Boolean, nullable=False),
    Column("created_at", Double, nullable=False),
)


class Club(TypedDict):
    id: str
    name: str
    notice: str | None
    key: str
    by_approval: bool


class Membership(TypedDict):
    id: str
    name: str
    role: Role


class Member(Membership):
    played: int
    won: int


def find(connection: Connection, club_id: str, hold: bool = False) -> Club:
    """With `hold`, other changes to it wait for this transaction."""
    query = select(*clubs.c["id", "name", "notice", "key", "by_approval"]).filter_by(id=club_id)
    found: list[Club] = (
        rows_of(connection, query.with_for_update() if hold else query) if club_id.isalnum() else []
    )
    if not found:
        raise Missing("no_such_club")
    return found[0]


def role_of(connection: Connection, club_id: str, player_id: str) -> Role | None:
    own = select(memberships.c.role).filter_by(club_id=club_id, player_id=player_id)
    role: Role | None = connection.scalar(own) if player_id.isalnum() else None
    return role


def hold_as_organiser(connection: Connection, club_id: str, player_id: str) -> None:
    find(connection, club_id, hold=True)
    if role_of(connection, club_id, player_id) != "organiser":
        raise Forbidden("organiser_only")


def found(connection: Connection, club_id: str, player_id: str, name: str, now: float) -> None:
    row = {"id": club_id, "name": name, "key": new_key(), "by_approval": False, "created_at": now}
    connection.execute(insert(clubs), row)
    _add(connection, club_id, player_id, "organiser", now)


def new_key() -> str:
    return secrets.token_hex(8)


def change(connection: Connection, club_id: str, **values: object) -> None:
    connection.execute(update(clubs).filter_by(id=club_id).values(values))


def join(connection: Connection, club_id: str, player_id: str, key: str | None, now: float) -> Role:
    club, role = find(connection, club_id, hold=True), role_of(connection, club_id, player_id)
    if role is None or role == "asking":
        has_link = secrets.compare_digest((key or "").encode(), club["key"].encode())
        role = "member" if has_link and not club["by_approval"] else "asking"
        _add(connection, club_id, player_id, role, now)
    return role


def _add(connection: Connection, club_id: str, player_id: str, role: Role, now: float) -> None:
    in_club, is_theirs = memberships.c.club_id == club_id, memberships.c.player_id == player_id
    for code, others, most in (
        ("club_full", in_club & ~is_theirs, MOST_MEMBERS),
        ("too_many_clubs", is_theirs & ~in_club, MOST_CLUBS),
    ):
        if connection.execute(select(func.count()).where(others)).scalar_one() >= most:
            raise Conflict(code, most=most)
    row = upsert(connection, memberships).values(club_id=club_id, player_id=player_id, role=role, at=now)
    connection.execute(
        row.on_conflict_do_update(index_elements=["club_id", "player_id"], set_={"role": role})
    )


def set_role(connection: Connection, club_id: str, player_id: str, role: Role | None) -> None:
    """None takes them out. The last member to leave takes the club with them."""
    if role_of(connection, club_id, player_id) is None:
        raise Missing("not_in_club")
    own = memberships.c.club_id == club_id, memberships.c.player_id == player_id
    connection.execute((update(memberships).values(role=role) if role else delete(memberships)).where(*own))
    if _longest_serving(connection, club_id, "organiser") is None:
        if _longest_serving(connection, club_id, "member"):
            raise Conflict("last_organiser")
        connection.execute(delete(memberships).filter_by(club_id=club_id))
        connection.execute(delete(clubs).filter_by(id=club_id))


def forget(connection: Connection, player_id: str, games: Games, now: float) -> None:
    """A club that loses its last organiser passes to its longest-serving member."""
    own = select(memberships.c.club_id).filter_by(player_id=player_id, role="organiser").order_by("club_id")
    for club_id in connection.scalars(own).all():
        find(connection, club_id, hold=True)
        others = memberships.c.player_id != player_id
        organisers = (
            select(memberships.c.player_id).filter_by(club_id=club_id, role="organiser").where(others)
        )
        if not connection.scalar(organisers) and (heir := _longest_serving(connection, club_id, "member")):
            set_role(connection, club_id, heir, "organiser")
        set_role(connection, club_id, player_id, None)


def _longest_serving(connection: Connection, club_id: str, role: Role) -> str | None:
    query = select(memberships.c.player_id).filter_by(club_id=club_id, role=role).order_by(memberships.c.at)
    return connection.scalars(query).first()


def clubs_of(connection: Connection, player_id: str) -> list[Membership]:
    query = select(clubs.c.id, clubs.c.name, memberships.c.role).join(
        memberships, memberships.c.club_id == clubs.c.id
    )
    return rows_of(connection, query.where(memberships.c.player_id == player_id).order_by(clubs.c.name))


def count_members(connection: Connection, club_id: str) -> int:
    counted = select(func.count()).where(memberships.c.club_id == club_id, memberships.c.role.in_(MEMBERS))
    return connection.execute(counted).scalar_one()


def members(connection: Connection, club_id: str) -> list[Member]:
    """Each with their record at the club's tables, the most wins first."""
    played = func.count().filter(seats.c.outcome.in_(("won", "lost", "left"))).label("played")
    won = func.count().filter(seats.c.outcome == "won").label("won")
    at_its_tables = select(seats.c.player_id, played, won).join(tables, tables.c.id == seats.c.table_id)
    records = at_its_tables.where(tables.c.club_id == club_id).group_by(seats.c.player_id).subquery()
    counts = (func.coalesce(records.c[name], 0).label(name) for name in ("played", "won"))
    query = (
        select(players.c.id, players.c.name, memberships.c.role, *counts)
        .join(memberships)
        .outerjoin(records, records.c.player_id == players.c.id)
        .where(memberships.c.club_id == club_id, ~players.c.banned)
    )
    return sorted(rows_of(connection, query), key=lambda row: (-row["won"], row["name"]))
