"""Importing a record, so that each game is in a player's list once."""

import hashlib
import time
from operator import eq
from typing import Annotated, TypeAlias

import orjson
from annotated_types import Ge

from cardhall.api.routes import Created, route
from cardhall.cards import names
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Conflict
from cardhall.hall.players import Player
from cardhall.i18n import Refusal
from cardhall.i18n.files import decode
from cardhall.spades.coach.study.review import checked_seat
from cardhall.spades.coach.study.statistics import COUNTED_GAMES, tally
from cardhall.spades.coach.study.storage import GameKey
from cardhall.spades.coach.study.studies import IMPORT_PREFIX, Studies, Study, import_key
from cardhall.spades.coach.study.wire import RecordSummary
from cardhall.spades.rules import Game, write_record
from cardhall.spades.rules.record import Record, parse_record

MAX_IMPORTS = 200

GAMES_COMPARED = 10
"""Of each kind, how many games are opened to see whether a record is one of them."""

SeatNumber: TypeAlias = Annotated[int, Ge(0)]


class ImportRoutes:
    def __init__(self, studies: Studies) -> None:
        self._studies, self._store, self._aside = studies, studies.store, studies.aside

    @route("POST /api/coach/records", rate="tables")
    async def check_record(self, me: Player, file: bytes) -> RecordSummary:
        """Nothing is kept."""
        return _summary(await self._aside(_read_upload, file))

    @route("POST /api/coach/games", public=True, rate="tables")
    async def import_record(self, me: Player, file: bytes, seat: SeatNumber | None = None) -> Created:
        """The body is a record's file. Without `seat` it is not the player's own game."""
        record = await self._aside(_read_upload, file)
        seat = None if seat is None else checked_seat(record.game.rules, seat)
        if table_id := await self._own_table(me, record.game):
            return {"id": table_id}
        earlier = await self._earlier_import(me, record.game)
        if earlier:
            seat = earlier.seat if seat is None else seat
            if len(earlier.game.hands) >= len(record.game.hands):
                record = Record(earlier.game, tuple(str(player["name"]) for player in earlier.players))
        named, row = await self._aside(_new_import, record, seat)
        game_id = earlier.key.game_id if earlier else named
        if not await self._store.add_import(GameKey(me.id, game_id), row, MAX_IMPORTS):
            raise Conflict("too_many_imports", most=MAX_IMPORTS)
        return {"id": game_id}

    @route("DELETE /api/coach/games/{game_id}", public=True)
    async def delete_import(self, me: Player, game_id: str) -> None:
        await self._store.delete_game(import_key(me, game_id))

    async def _own_table(self, player: Player, game: Game) -> str | None:
        """The table that this is a record of, whole or saved along the way, if the player sat there."""
        past = await self._studies.games.past(player.id, "spades", limit=COUNTED_GAMES)
        if game.over:
            totals = set(game.standing.scores)
            likely = [one["id"] for one in past if set(one["scores"] or ()) == totals][:GAMES_COMPARED]
        else:
            running = await self._studies.games.unfinished(player.id, GAMES_COMPARED)
            likely = [one["id"] for one in (*running, *past[:GAMES_COMPARED]) if one["game"] == "spades"]
        for table_id in likely:
            table = await self._studies.hall.table_of(table_id, player)
            if table.state is not None and table.state.game.hands[: len(game.hands)] == game.hands:
                return table.id
        return None

    async def _earlier_import(self, player: Player, game: Game) -> Study | None:
        """The same game may have come before, with other names in it, or saved at another point."""
        first_deal = [names(cards) for cards in game.hands[0].deal]
        for game_id in await self._store.imports_with(player.id, first_deal, GAMES_COMPARED):
            study = await self._studies.open(player, game_id)
            if await self._aside(all, map(eq, game.hands, study.game.hands)):
                return study
        return None


def _read_upload(data: bytes) -> Record:
    game, players = parse_record(decode(data))
    if not game.hands:
        raise Refusal("no_finished_hand")
    shown = ("".join(filter(str.isprintable, name)).strip() or "?" for name in players)
    return Record(game, tuple(shown))


def _summary(record: Record) -> RecordSummary:
    return {
        "players": [{"name": name, "bot": None} for name in record.players],
        "hands": len(record.game.hands),
        "scores": record.game.standing.scores,
        "winner": record.game.winner,
    }


def _new_import(record: Record, seat: int | None) -> tuple[str, Json]:
    """Its id, which is a hash of its content, and its row."""
    written = write_record(*record)
    counts = {} if seat is None else tally(record.game, seat)
    row = {"at": time.time(), "seat": seat, "record": written, "summary": _summary(record), "tally": counts}
    return IMPORT_PREFIX + hashlib.sha256(orjson.dumps(written)).hexdigest()[:20], row
