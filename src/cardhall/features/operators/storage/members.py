"""Players as an operator finds and changes them."""

from sqlalchemy import ColumnElement, Connection, func, or_, select, update
from typing_extensions import TypedDict

from cardhall.hall.errors import Forbidden, Missing
from cardhall.hall.players import name_key
from cardhall.store.database import rows_of
from cardhall.store.players import IS_GUEST
from cardhall.store.schema import merged_guests, players

PAGE = 30


class Member(TypedDict):
    id: str
    name: str
    guest: bool
    operator: bool
    banned: bool
    muted_until: float | None
    created_at: float


def _listed(connection: Connection, which: ColumnElement[bool]) -> list[Member]:
    columns = players.c["id", "name", "operator", "banned", "muted_until", "created_at"]
    query = select(*columns, IS_GUEST.label("guest")).where(which)
    return rows_of(connection, query.order_by(IS_GUEST, players.c.created_at.desc()).limit(PAGE))


def search(connection: Connection, typed: str) -> list[Member]:
    """Accounts first, and the newest of each kind first."""
    is_like = players.c.name.icontains(typed, autoescape=True)
    is_own = players.c.id.not_in(select(merged_guests.c.guest_id))
    return _listed(connection, or_(is_like, players.c.name_key == name_key(typed)) & is_own)


def one(connection: Connection, player_id: str) -> Member:
    """For a guest who has signed in since, the account."""
    account = select(merged_guests.c.player_id).filter_by(guest_id=player_id).scalar_subquery()
    if player_id.isalnum() and (
        found := _listed(connection, players.c.id == func.coalesce(account, player_id))
    ):
        return found[0]
    raise Missing("player_gone")


def hold(connection: Connection, player_id: str) -> None:
    """Locks their row. One operator has no power over another, which only the terminal has."""
    is_operator = connection.scalar(select(players.c.operator).filter_by(id=player_id).with_for_update())
    if is_operator is None:
        raise Missing("player_gone")
    if is_operator:
        raise Forbidden("is_operator")


def change(connection: Connection, player_id: str, **values: object) -> None:
    connection.execute(update(players).filter_by(id=player_id).values(values))
