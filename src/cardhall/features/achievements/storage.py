"""Each player's achievements."""

from sqlalchemy import Column, Connection, Double, Index, Table, Text, func, insert, select
from typing_extensions import TypedDict

from cardhall.features.achievements import rules
from cardhall.hall import table as hall_table
from cardhall.hall.storage import Awards
from cardhall.store.database import Database
from cardhall.store.schema import metadata, player_column, players, seats, tables

achievements = Table(
    "achievements",
    metadata,
    player_column(primary_key=True),
    Column("name", Text, primary_key=True),
    Column("table_id", Text, nullable=False),
    Column("at", Double, nullable=False),
    Index("achievements_by_table", "table_id"),
)


class Earned(TypedDict):
    id: str
    at: float


def grant(connection: Connection, table: hall_table.Table) -> None:
    wins = (
        select(func.count())
        .select_from(seats.join(tables, tables.c.id == seats.c.table_id))
        .where(seats.c.player_id == players.c.id, seats.c.outcome == "won", tables.c.unaided)
        .scalar_subquery()
    )
    careers = select(players.c.id, wins, players.c.rating, players.c.rated_streak)
    sat_here = players.c.id.in_({seat.player for seat in table.seats if seat.player})
    for player_id, *career in connection.execute(careers.where(sat_here)).all():
        held = connection.scalars(select(achievements.c.name).filter_by(player_id=player_id))
        if new := rules.earned(table, table.seats_of(player_id)[0], rules.Career(*career)).difference(held):
            row = {"player_id": player_id, "table_id": table.id, "at": table.decided_at}
            connection.execute(insert(achievements), [row | {"name": name} for name in new])


def add_awards(connection: Connection, table_id: str, awards: Awards) -> None:
    for row in connection.execute(select(achievements).filter_by(table_id=table_id).order_by("name")):
        awards.achievements.setdefault(row.player_id, []).append(row.name)


async def earned_by(database: Database, player_id: str) -> list[Earned]:
    query = select(achievements.c.name.label("id"), achievements.c.at).filter_by(player_id=player_id)
    return await database.rows(query.order_by(achievements.c.at))
