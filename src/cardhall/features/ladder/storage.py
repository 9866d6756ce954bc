"""The solo ladder: each account's rating at each game, and the games behind it."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NotRequired

from sqlalchemy import (
    Column,
    Connection,
    Double,
    Index,
    Integer,
    Row,
    Table,
    Text,
    func,
    insert,
    select,
    update,
)
from typing_extensions import TypedDict

from cardhall.features.ladder import rules
from cardhall.hall import table as hall_table
from cardhall.hall.adapter import Strengths
from cardhall.hall.errors import LostRace
from cardhall.store.database import Database, upsert
from cardhall.store.games import GRAPH_POINTS, LEADERS
from cardhall.store.schema import metadata, player_column, players, table_column, tables

solo_ratings = Table(
    "solo_ratings",
    metadata,
    player_column(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("played", Integer, nullable=False),
    # One game at a time, so that a losing one cannot be left unfinished while others are played.
    Column("open_table", Text),
    Index("solo_ratings_by_rating", "game", "rating"),
    Index("solo_ratings_by_table", "open_table"),
)

solo_games = Table(
    "solo_games",
    metadata,
    table_column(),
    player_column(),
    Column("game", Text, nullable=False),
    Column("level", Text, nullable=False),
    Column("points", Double, nullable=False),
    Column("at", Double, nullable=False),
    Column("change", Double, nullable=False),
    Column("rating", Double, nullable=False),
    Index("solo_games_by_player", "player_id", "game", "at"),
)

_ON_THE_BOARD = solo_ratings.c.played >= rules.PROVISIONAL_GAMES, ~players.c.banned


class LevelRecord(TypedDict):
    won: int
    drawn: int
    lost: int
    ceiling: float | None
    """Wins against this level lift a rating no higher."""


class SoloGame(TypedDict):
    at: float
    rating: float
    change: float
    level: str
    table: NotRequired[str]
    """Told to its player only."""


class Solo(TypedDict):
    rating: float
    provisional: bool
    played: int
    rank: int | None
    table: str | None
    """The unfinished game, told to its player only."""
    levels: dict[str, LevelRecord]
    history: list[SoloGame]


class Leader(TypedDict):
    rank: int
    name: str
    rating: float
    played: int


class LadderStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def open_table(self, player_id: str, game: str) -> str | None:
        query = select(solo_ratings.c.open_table).filter_by(player_id=player_id, game=game)
        return await self._database.value(query)

    async def idle_tables(self, moved_before: float) -> list[str]:
        is_open = tables.c.id.in_(
            select(solo_ratings.c.open_table).where(solo_ratings.c.open_table.is_not(None))
        )
        query = select(tables.c.id).where(is_open, tables.c.updated_at < moved_before).limit(LEADERS)
        return await self._database.read(lambda connection: list(connection.scalars(query)))

    async def leaderboard(self, game: str) -> list[Leader]:
        best_first = solo_ratings.c.rating.desc()
        rank = func.rank().over(order_by=best_first).label("rank")
        query = select(rank, players.c.name, solo_ratings.c.rating, solo_ratings.c.played).join(players)
        on_board = query.where(solo_ratings.c.game == game, *_ON_THE_BOARD)
        return await self._database.rows(on_board.order_by(best_first, players.c.created_at).limit(LEADERS))

    async def of(
        self,
        player_id: str,
        ladders: Mapping[str, Strengths],
        own: bool,
        graph_points: int | None = GRAPH_POINTS,
    ) -> dict[str, Solo]:
        """By game, for those that the player has tried."""

        def work(connection: Connection) -> dict[str, Solo]:
            rows = connection.execute(select(solo_ratings).filter_by(player_id=player_id)).all()
            read = partial(_solo, connection, own=own, graph_points=graph_points)
            return {row.game: read(row, ladders[row.game]) for row in rows if row.game in ladders}

        return await self._database.read(work)


def begin(connection: Connection, table: hall_table.Table) -> None:
    """Keeps the table from opening if its player has another to finish first."""
    if table.kind != rules.KIND or not (ladder := table.game.strengths):
        return
    first = rules.newcomer(ladder)._asdict() | {"played": 0, "open_table": table.id}
    add = upsert(connection, solo_ratings).values(player_id=table.host, game=table.game_name, **first)
    add = add.on_conflict_do_update(
        index_elements=["player_id", "game"],
        set_={"open_table": table.id},
        where=solo_ratings.c.open_table.is_(None),
    )
    if not connection.scalar(add.returning(solo_ratings.c.open_table)):
        raise LostRace


def settle(connection: Connection, table: hall_table.Table) -> None:
    """It finds no row if the account has been deleted."""
    if table.kind != rules.KIND:
        return
    own = solo_ratings.c.open_table == table.id
    row, ladder = connection.execute(select(solo_ratings).where(own)).first(), table.game.strengths
    if row is None or ladder is None:
        return
    after = rules.rate_table(rules.SoloRating(row.rating, row.deviation), table, ladder)
    played = insert(solo_games).values(
        table_id=table.id,
        player_id=row.player_id,
        game=row.game,
        level=rules.level_at(table),
        points=rules.points_at(table),
        at=table.decided_at,
        change=after.rating - row.rating,
        rating=after.rating,
    )
    connection.execute(played)
    connection.execute(
        update(solo_ratings).where(own).values(**after._asdict(), played=row.played + 1, open_table=None)
    )


def _solo(
    connection: Connection,
    row: Row[*tuple[Any, ...]],
    ladder: Strengths,
    own: bool,
    graph_points: int | None,
) -> Solo:
    theirs = solo_games.c.player_id == row.player_id, solo_games.c.game == row.game
    points = solo_games.c.points
    counts = (func.count().filter(outcome) for outcome in (points > 0.5, points == 0.5, points < 0.5))
    tally = select(solo_games.c.level, *counts).where(*theirs).group_by(solo_games.c.level)
    by_level = {level: outcomes for level, *outcomes in connection.execute(tally)}
    levels: dict[str, LevelRecord] = {}
    for level in ladder.ratings:
        won, drawn, lost = by_level.get(level, (0, 0, 0))
        levels[level] = {"won": won, "drawn": drawn, "lost": lost, "ceiling": rules.ceiling(ladder, level)}

    history: list[SoloGame] = []
    latest = select(solo_games).where(*theirs).order_by(solo_games.c.at.desc()).limit(graph_points)
    for game in reversed(connection.execute(latest).all()):
        history.append({"at": game.at, "rating": game.rating, "change": game.change, "level": game.level})
        if own:
            history[-1]["table"] = game.table_id

    better = solo_ratings.c.game == row.game, solo_ratings.c.rating > row.rating
    above = select(func.count()).select_from(solo_ratings.join(players)).where(*better, *_ON_THE_BOARD)
    provisional = row.played < rules.PROVISIONAL_GAMES
    return {
        "rating": row.rating,
        "provisional": provisional,
        "played": row.played,
        "rank": None if provisional else connection.execute(above).scalar_one() + 1,
        "table": row.open_table if own else None,
        "levels": levels,
        "history": history,
    }
