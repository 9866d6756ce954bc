"""Each rated game's changes, and the ratings that they add up to."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    Table,
    Text,
    and_,
    func,
    insert,
    select,
    update,
)
from typing_extensions import TypedDict

from cardhall.features.rated.rules.rating import (
    MEMORY_S,
    Meeting,
    RatedPlayer,
    RatingChange,
    Skill,
    rate_table,
)
from cardhall.hall import table as hall_table
from cardhall.hall.listing import PastGame
from cardhall.hall.outcomes import is_void, outcome
from cardhall.hall.storage import Awards
from cardhall.store.database import Database, rows_of
from cardhall.store.games import LEADERS
from cardhall.store.schema import metadata, player_column, players, table_column

ratings = Table(
    "ratings",
    metadata,
    table_column(),
    player_column(primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Column("change", Double, nullable=False),
    Column("rating", Double, nullable=False),
    Column("opponents", Text, nullable=False),
    Column("has_left", Boolean, nullable=False),
    Index("ratings_by_player", "player_id", "at"),
)

_ON_THE_BOARD = and_(players.c.rated_played > 0, ~players.c.banned)


class Leader(TypedDict):
    rank: int
    id: str
    name: str
    rating: float
    rated_played: int
    rated_won: int


class RatingAt(TypedDict):
    at: float
    rating: float


class Career(TypedDict):
    rank: int | None
    rated_played: int
    rated_won: int
    history: list[RatingAt]


def settle(connection: Connection, table: hall_table.Table) -> None:
    if not table.terms.rated or is_void(table):
        return
    seated = [str(seat.player) for seat in table.seats]
    # It lacks any account that has been deleted meanwhile.
    known = _before(connection, table, seated)
    changes = rate_table(table, [known.get(player) or RatedPlayer(player) for player in seated])
    for seat, player in enumerate(seated):
        if player in known:
            _write(connection, table, seat, changes[seat])


def add_awards(connection: Connection, table_id: str, awards: Awards) -> None:
    query = select(*ratings.c["seat", "change", "rating"]).filter_by(table_id=table_id).order_by("seat")
    awards.ratings = rows_of(connection, query) or None


def add_to_past_games(connection: Connection, player_id: str, games: Sequence[PastGame]) -> None:
    if rated := {game["id"]: game for game in games if game["rated"]}:
        meanwhile = ratings.c.at.between(games[-1]["ended_at"], games[0]["ended_at"])
        for row in connection.execute(select(ratings).where(ratings.c.player_id == player_id, meanwhile)):
            if row.table_id in rated:
                rated[row.table_id]["rating_change"] = row.change


async def leaders(database: Database) -> list[Leader]:
    rank = func.rank().over(order_by=players.c.rating.desc()).label("rank")
    query = select(rank, *players.c["id", "name", "rating", "rated_played", "rated_won"]).where(_ON_THE_BOARD)
    return await database.rows(query.order_by(players.c.rating.desc(), players.c.created_at).limit(LEADERS))


async def career(database: Database, player_id: str, graph_points: int | None) -> Career:
    def work(connection: Connection) -> Career:
        player = connection.execute(select(players).filter_by(id=player_id)).one()
        above = select(func.count()).where(_ON_THE_BOARD, players.c.rating > player.rating)
        graph = select(ratings.c.at, ratings.c.rating).filter_by(player_id=player_id)
        return {
            "rank": connection.execute(above).scalar_one() + 1 if player.rated_played else None,
            "rated_played": player.rated_played,
            "rated_won": player.rated_won,
            "history": rows_of(connection, graph.order_by(ratings.c.at.desc()).limit(graph_points))[::-1],
        }

    return await database.read(work)


def _before(connection: Connection, table: hall_table.Table, seated: Sequence[str]) -> dict[str, RatedPlayer]:
    assert table.decided_at is not None
    recent: dict[str, list[Meeting]] = defaultdict(list)
    lately = ratings.c.player_id.in_(seated), ratings.c.at > table.decided_at - MEMORY_S
    for game in connection.execute(select(ratings).where(*lately)):
        recent[game.player_id].append(Meeting(game.at, frozenset(game.opponents.split()), game.has_left))
    return {
        row.id: RatedPlayer(row.id, row.rating, Skill(row.mu, row.sigma), recent[row.id])
        for row in connection.execute(select(players).where(players.c.id.in_(seated)))
    }


def _write(connection: Connection, table: hall_table.Table, seat: int, rated: RatingChange) -> None:
    assert table.decided_at is not None
    player_id, ending, streak = table.seats[seat].player, outcome(table, seat), players.c.rated_streak
    line = insert(ratings).values(
        table_id=table.id,
        player_id=player_id,
        seat=seat,
        at=table.decided_at,
        change=rated.change,
        rating=rated.rating,
        opponents=" ".join(sorted(rated.opponents)),
        has_left=ending == "left",
    )
    standing = update(players).values(
        rating=rated.rating,
        mu=rated.skill.mu,
        sigma=rated.skill.sigma,
        rated_played=players.c.rated_played + 1,
        rated_won=players.c.rated_won + int(ending == "won"),
        rated_streak=streak + 1 if ending == "won" else streak if ending == "void" else 0,
        queue_after=table.decided_at + rated.wait_s if rated.wait_s else 0.0,
    )
    connection.execute(line)
    connection.execute(standing.where(players.c.id == player_id))
