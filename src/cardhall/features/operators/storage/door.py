"""The hall's name and notice, whether it is by invitation only, and its invitations."""

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    Integer,
    Table,
    Text,
    delete,
    insert,
    select,
    update,
)
from typing_extensions import TypedDict

from cardhall.hall.errors import Forbidden
from cardhall.hall.timing import DAY_S
from cardhall.store import codes
from cardhall.store.database import rows_of, upsert
from cardhall.store.schema import metadata

NAME_LENGTH, NOTICE_LENGTH = 30, 300
PASS_LIFE_S = 14 * DAY_S

# One row at most.
signboard = Table(
    "signboard",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", Text),
    Column("notice", Text),
    Column("by_invitation", Boolean, nullable=False),
)

passes = Table(
    "passes",
    metadata,
    Column("code_hash", Text, primary_key=True),
    Column("uses_left", Integer, nullable=False),
    Column("expires_at", Double, nullable=False),
)


class Signboard(TypedDict):
    name: str | None
    notice: str | None
    by_invitation: bool


class Pass(TypedDict):
    id: str
    uses_left: int
    expires_at: float


def read(connection: Connection) -> Signboard:
    rows: list[Signboard] = rows_of(connection, select(*signboard.c["name", "notice", "by_invitation"]))
    return rows[0] if rows else Signboard(name=None, notice=None, by_invitation=False)


def write(connection: Connection, board: Signboard) -> None:
    row = upsert(connection, signboard).values(id=1, **board)
    connection.execute(row.on_conflict_do_update(index_elements=["id"], set_=dict(board)))


def new_pass(connection: Connection, uses: int, now: float) -> str:
    code = codes.new()
    connection.execute(delete(passes).where((passes.c.expires_at < now) | (passes.c.uses_left == 0)))
    row = {"code_hash": codes.hashed(code), "uses_left": uses, "expires_at": now + PASS_LIFE_S}
    connection.execute(insert(passes), row)
    return code


def live_passes(connection: Connection, now: float) -> list[Pass]:
    query = select(passes.c.code_hash.label("id"), *passes.c["uses_left", "expires_at"])
    live = query.where(passes.c.expires_at > now, passes.c.uses_left > 0)
    return rows_of(connection, live.order_by(passes.c.expires_at.desc()))


def revoke(connection: Connection, pass_id: str) -> bool:
    return pass_id.isalnum() and bool(
        connection.execute(delete(passes).filter_by(code_hash=pass_id)).rowcount
    )


def admit(connection: Connection, invitation: str | None, now: float) -> None:
    if not read(connection)["by_invitation"]:
        return
    if not invitation:
        raise Forbidden("by_invitation")
    live = passes.c.code_hash == codes.hashed(invitation), passes.c.expires_at > now, passes.c.uses_left > 0
    if not connection.execute(update(passes).where(*live).values(uses_left=passes.c.uses_left - 1)).rowcount:
        raise Forbidden("invitation_spent")
