"""Playtests, their games, and what players said of them."""

import hashlib
from dataclasses import replace
from typing import Any

import orjson
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
)

from cardhall.burst.playtests.results import Played, sheet_of
from cardhall.burst.rules.game import Game
from cardhall.burst.rules.ruleset import About
from cardhall.burst.rules.ruleset_file import read_ruleset
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Conflict, Missing
from cardhall.hall.table import Table as HallTable
from cardhall.store.database import rows_of
from cardhall.store.schema import metadata, player_column

MOST_PLAYTESTS = 30
MOST_GAMES = 1000

playtests = Table(
    "playtests",
    metadata,
    Column("id", Text, primary_key=True),
    player_column(),
    Column("rules", Text, nullable=False),
    Column("closed", Boolean, nullable=False),
    Column("created_at", Double, nullable=False),
    Index("playtests_by_player", "player_id"),
)

games = Table(
    "playtest_games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("playtest_id", Text, ForeignKey("playtests.id", ondelete="CASCADE"), nullable=False),
    Column("body", Text, nullable=False),
    Column("at", Double, nullable=False),
    Index("playtest_games_by_playtest", "playtest_id"),
)

remarks = Table(
    "playtest_remarks",
    metadata,
    Column("game_id", Text, ForeignKey("playtest_games.id", ondelete="CASCADE"), primary_key=True),
    player_column(primary_key=True),
    Column("fun", Integer),
    Column("comment", Text),
    Index("playtest_remarks_by_player", "player_id"),
)


def game_id(source: str) -> str:
    """Not a table's own id, which would let the designer in."""
    return hashlib.sha256(source.encode()).hexdigest()[:24]


def find(connection: Connection, playtest_id: str) -> Json:
    rows = rows_of(connection, select(playtests).filter_by(id=playtest_id)) if playtest_id.isalnum() else []
    if not rows:
        raise Missing("no_such_playtest")
    return {**rows[0], "rules": orjson.loads(rows[0]["rules"])}


def of_designer(connection: Connection, player_id: str) -> list[Json]:
    """Oldest first, each with its games, and each of those with its remarks."""
    own = rows_of(
        connection, select(playtests).filter_by(player_id=player_id).order_by(playtests.c.created_at)
    )
    return [
        row | {"rules": orjson.loads(row["rules"]), "games": _games(connection, row["id"])} for row in own
    ]


def _games(connection: Connection, playtest_id: str) -> list[Json]:
    played = rows_of(
        connection,
        select(*games.c["id", "body", "at"]).filter_by(playtest_id=playtest_id).order_by(games.c.at),
    )
    by_id = {
        row["id"]: {"id": row["id"], "at": row["at"], "remarks": []} | orjson.loads(row["body"])
        for row in played
    }
    said = (
        select(*remarks.c["game_id", "fun", "comment"]).join(games).where(games.c.playtest_id == playtest_id)
    )
    for remark in rows_of(connection, said):
        if game := by_id.get(remark.pop("game_id")):
            game["remarks"].append(remark)
    return list(by_id.values())


def add(connection: Connection, new_id: str, player_id: str, rules: Json, now: float) -> str:
    """The same rules again get the link that they have."""
    row = {"player_id": player_id, "rules": orjson.dumps(rules).decode(), "closed": False}
    if known := connection.scalar(select(playtests.c.id).filter_by(**row)):
        return str(known)
    if _count(connection, playtests, player_id=player_id) >= MOST_PLAYTESTS:
        raise Conflict("too_many_playtests", most=MOST_PLAYTESTS)
    connection.execute(insert(playtests), row | {"id": new_id, "created_at": now})
    return new_id


def takes_games(connection: Connection, playtest: Json) -> bool:
    return not playtest["closed"] and _count(connection, games, playtest_id=playtest["id"]) < MOST_GAMES


def add_game(connection: Connection, own_id: str, playtest_id: str, played: Played, now: float) -> None:
    if not _count(connection, games, id=own_id):
        row = {"id": own_id, "playtest_id": playtest_id, "body": orjson.dumps(played).decode(), "at": now}
        connection.execute(insert(games), row)


def set_remark(
    connection: Connection, own_id: str, player_id: str, fun: int | None, comment: str | None
) -> None:
    if not _count(connection, games, id=own_id):
        raise Conflict("playtest_closed")
    key = {"game_id": own_id, "player_id": player_id}
    connection.execute(delete(remarks).filter_by(**key))
    if fun or comment:
        connection.execute(insert(remarks), key | {"fun": fun, "comment": comment})


def keep_result(connection: Connection, table: HallTable) -> None:
    """Whoever opens a table may name a playtest, so the table counts only if it has that playtest's rules."""
    named = table.setup.private.get("playtest")
    if (
        named is None
        or table.kind != "game"
        or table.result is None
        or not isinstance(game := table.state.game, Game)
    ):
        return
    locked = select(playtests.c.id).filter_by(id=named).with_for_update(read=True, key_share=True)
    if connection.scalar(locked) is None or not takes_games(connection, playtest := find(connection, named)):
        return
    people = [number for number, seat in enumerate(table.seats) if seat.player and not seat.bot]
    if people and replace(read_ruleset(playtest["rules"]), about=About()) == replace(
        game.rules, about=About()
    ):
        ended, started = table.decided_at or 0, table.started_at or 0
        played = Played(
            on_paper=False,
            sheets=[sheet_of(game, seat) for seat in people],
            bots=len(table.seats) - len(people),
            minutes=round((ended - started) / 60, 1),
            assisted=table.assisted,
        )
        add_game(connection, game_id(table.id), named, played, ended)


def export(connection: Connection, player_id: str) -> Json:
    said = (
        select(*remarks.c["game_id", "fun", "comment"])
        .filter_by(player_id=player_id)
        .order_by(remarks.c.game_id)
    )
    return {"playtests": of_designer(connection, player_id), "playtest_remarks": rows_of(connection, said)}


def _count(connection: Connection, table: Table, **columns: Any) -> int:
    return connection.execute(select(func.count()).select_from(table).filter_by(**columns)).scalar_one()
