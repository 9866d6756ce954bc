"""What the coach keeps for each player: imported records, verdicts, tallies and puzzles."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import orjson
from sqlalchemy import ColumnElement, Connection, Table, and_, delete, func, select, update

from cardhall.hall.adapter import Json
from cardhall.spades.coach.analysis.wire import Verdict
from cardhall.spades.coach.study.puzzles import puzzles_from
from cardhall.spades.coach.study.schema import puzzles, studies, verdicts
from cardhall.spades.coach.study.wire import PuzzleCounts
from cardhall.store.database import Database, rows_of
from cardhall.store.players import lock_player

VERSION = 1
"""Of the JSON in a row of `verdicts`."""

SUMS = ("lost_in_bidding", "lost_in_play", "decisions", "marks")
"""What a row of `verdicts` adds to the statistics."""


class GameKey(NamedTuple):
    player_id: str
    game_id: str

    def matches(self, table: Table) -> ColumnElement[bool]:
        return and_(table.c.player_id == self.player_id, table.c.game_id == self.game_id)


def _text(value: object) -> str:
    return orjson.dumps(value).decode()


def _parsed(row: Json, *columns: str) -> Json:
    return row | {column: row[column] and orjson.loads(row[column]) for column in columns}


def read_verdicts(body: str) -> list[Verdict]:
    decisions: list[Verdict] = orjson.loads(body)["decisions"]
    return decisions


class CoachStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_import(self, key: GameKey, study: Json, most: int) -> bool:
        """False if the player has `most` others. A repeat, or more of the same game, keeps its review."""
        own = studies.c.player_id == key.player_id, studies.c.record.is_not(None)
        row = key._asdict() | study | {name: _text(study[name]) for name in ("record", "summary", "tally")}

        def add(connection: Connection) -> bool:
            if not lock_player(connection, key.player_id):
                return False
            if (
                connection.execute(select(func.count()).where(*own, ~key.matches(studies))).scalar_one()
                >= most
            ):
                return False
            seat = connection.scalar(select(studies.c.seat).where(key.matches(studies)))
            new = self._database.insert(studies).values(row)
            again = {name: row[name] for name in ("seat", "record", "summary", "tally")}
            connection.execute(new.on_conflict_do_update(index_elements=list(key._fields), set_=again))
            if study["seat"] != seat:
                _change_seat(connection, key, study["seat"])
            return True

        return await self._database.write(add)

    async def imported(self, key: GameKey) -> Json | None:
        """Its record is left as text."""
        query = select(*studies.c["seat", "at", "record"]).where(
            key.matches(studies), studies.c.record.is_not(None)
        )
        return next(iter(await self._database.rows(query)), None)

    async def imports_with(self, player_id: str, deal: Sequence[Sequence[str]], most: int) -> list[str]:
        """Those in which this deal stands, as a record writes it."""
        has_it = studies.c.record.contains(_text(deal), autoescape=True)
        query = select(studies.c.game_id).where(studies.c.player_id == player_id, has_it).limit(most)
        return [row["game_id"] for row in await self._database.rows(query.order_by(studies.c.at.desc()))]

    async def delete_game(self, key: GameKey) -> None:
        await self._database.write(lambda connection: _delete_game(connection, key))

    async def studies(self, player_id: str) -> list[Json]:
        """Newest first. Only an import has a `summary`."""
        query = select(*studies.c["game_id", "at", "seat", "summary", "tally"])
        query = query.where(studies.c.player_id == player_id).order_by(studies.c.at.desc())
        return [_parsed(row, "summary", "tally") for row in await self._database.rows(query)]

    async def add_tally(self, key: GameKey, at: float, seat: int, tally: Mapping[str, float]) -> None:
        row = key._asdict() | {"at": at, "seat": seat, "tally": _text(tally)}
        new = self._database.insert(studies).values(row)
        add = new.on_conflict_do_update(index_elements=list(key._fields), set_={"tally": row["tally"]})
        await self._database.write(lambda c: lock_player(c, key.player_id) and c.execute(add))

    async def add_verdicts(
        self,
        key: GameKey,
        row: Json,
        decisions: Sequence[Verdict],
        new_puzzles: Sequence[Json],
        imported: bool,
    ) -> None:
        """One seat's hand. Nothing is kept if the player or the import was deleted while it was judged."""
        body = _text({"version": VERSION, "decisions": decisions})

        def add(connection: Connection) -> None:
            if not lock_player(connection, key.player_id):
                return
            if imported and connection.scalar(select(studies.c.at).where(key.matches(studies))) is None:
                return
            for table, values in [(verdicts, row | {"body": body}), *((puzzles, new) for new in new_puzzles)]:
                statement = self._database.insert(table).values(key._asdict() | values)
                connection.execute(statement.on_conflict_do_nothing())

        await self._database.write(add)

    async def verdicts(self, key: GameKey, seat: int, hand: int | None = None) -> dict[int, str]:
        """By hand, as text for `read_verdicts`, since a long game's are slow to read."""
        query = select(*verdicts.c["hand", "body"]).where(key.matches(verdicts), verdicts.c.seat == seat)
        query = query if hand is None else query.where(verdicts.c.hand == hand)
        return {row["hand"]: row["body"] for row in await self._database.rows(query)}

    async def losses(self, player_id: str) -> dict[tuple[str, int], dict[str, float]]:
        """Sums over the reviewed hands, by game and seat."""
        sums = [func.sum(column).label(column.name) for column in verdicts.c["mistakes", *SUMS]]
        query = select(*verdicts.c["game_id", "seat"], func.count().label("hands_reviewed"), *sums)
        query = query.where(verdicts.c.player_id == player_id).group_by(*verdicts.c["game_id", "seat"])
        return {(row.pop("game_id"), row.pop("seat")): row for row in await self._database.rows(query)}

    async def puzzle_counts(self, player_id: str, now: float) -> PuzzleCounts:
        query = select(
            func.count().label("total"),
            func.count().filter(puzzles.c.due_at <= now).label("due"),
            func.count().filter(puzzles.c.due_at.is_(None)).label("learnt"),
            func.min(puzzles.c.due_at).label("next_at"),
        )
        counts: list[PuzzleCounts] = await self._database.rows(query.where(puzzles.c.player_id == player_id))
        return counts[0]

    async def next_puzzle(self, player_id: str, now: float, early: bool) -> Json | None:
        """The costliest of those due or, if `early`, the one that has rested longest."""
        query = select(puzzles).where(puzzles.c.player_id == player_id)
        if early:
            query = query.order_by(puzzles.c.tried_at.nulls_first())
        else:
            query = query.where(puzzles.c.due_at <= now)
        query = query.order_by(puzzles.c.cost.desc()).limit(1)
        return next(iter(await self._database.rows(query)), None)

    async def puzzle(self, key: GameKey, hand: int, step: int) -> Json | None:
        return next(iter(await self._database.rows(select(puzzles).where(*_puzzle(key, hand, step)))), None)

    async def update_puzzle(self, key: GameKey, hand: int, step: int, changes: Json) -> None:
        await self._database.execute(update(puzzles).where(*_puzzle(key, hand, step)).values(changes))

    async def export(self, player_id: str) -> Json:
        def own(connection: Connection, table: Table, *columns: str) -> list[Json]:
            query = select(*table.c[columns]).where(table.c.player_id == player_id)
            return rows_of(connection, query.order_by(*table.primary_key))

        def gather(connection: Connection) -> Json:
            imports = own(connection, studies, "game_id", "at", "seat", "record")
            hands = own(connection, verdicts, "game_id", "seat", "hand", "body")
            return {
                "imports": [_parsed(row, "record") for row in imports if row["record"]],
                "reviews": [orjson.loads(row.pop("body")) | row for row in hands],
                "puzzles": own(connection, puzzles, "game_id", "seat", "hand", "step", "streak", "due_at"),
            }

        return await self._database.read(gather)


def _change_seat(connection: Connection, key: GameKey, seat: int) -> None:
    """Every seat's verdicts stay. The puzzles become this seat's."""
    connection.execute(delete(puzzles).where(key.matches(puzzles)))
    bodies = connection.scalars(select(verdicts.c.body).where(key.matches(verdicts), verdicts.c.seat == seat))
    if rows := [key._asdict() | row for body in bodies for row in puzzles_from(read_verdicts(body))]:
        connection.execute(puzzles.insert(), rows)


def _delete_game(connection: Connection, key: GameKey) -> None:
    for table in (puzzles, verdicts, studies):
        connection.execute(delete(table).where(key.matches(table)))


def _puzzle(key: GameKey, hand: int, step: int) -> tuple[ColumnElement[bool], ...]:
    return key.matches(puzzles), puzzles.c.hand == hand, puzzles.c.step == step
