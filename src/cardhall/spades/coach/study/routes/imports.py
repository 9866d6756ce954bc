"""Importing a record, so that each game is in a player's list once."""

import hashlib
import time
from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Request

from cardhall.hall.adapter import Json
from cardhall.hall.errors import Conflict
from cardhall.hall.players import Player
from cardhall.i18n import Refusal
from cardhall.i18n.files import decode
from cardhall.server.context import Context, Me, Services
from cardhall.spades.coach.routes.common import reviews_of
from cardhall.spades.coach.study.review import checked_seat
from cardhall.spades.coach.study.routes.studies import IMPORT_PREFIX, import_key, open_study
from cardhall.spades.coach.study.statistics import COUNTED_GAMES, tally
from cardhall.spades.coach.study.storage import GameKey
from cardhall.spades.coach.wire import RecordSummary
from cardhall.spades.rules import Game, write_record
from cardhall.spades.rules.record import Record, parse_record

router = APIRouter(prefix="/api/coach")

MAX_IMPORTS = 200

GAMES_COMPARED = 10
"""Of each kind, how many games are opened to see whether a record is one of them."""

SeatQuery = Annotated[int | None, Query(ge=0)]


@router.post("/records", response_model=None)
async def check_record(request: Request, context: Context, me: Me) -> RecordSummary:
    """The body is a record's file, as it was saved. Nothing is kept."""
    context.rates.tables.charge(me.id)
    return _summary(await context.background.thread(_read_upload, await request.body()))


@router.post("/games")
async def import_record(request: Request, context: Context, me: Me, seat: SeatQuery = None) -> Json:
    context.rates.tables.charge(me.id)
    record = await context.background.thread(_read_upload, await request.body())
    seat = None if seat is None else checked_seat(record.game.rules, seat)
    if table_id := await _own_table(context, me, record.game):
        return {"id": table_id}
    named, row = await context.background.thread(_new_import, record, seat)
    game_id = await _earlier_import(context, me, record.game) or named
    if not await reviews_of(context).add_import(GameKey(me.id, game_id), row, MAX_IMPORTS):
        raise Conflict("too_many_imports", most=MAX_IMPORTS)
    return {"id": game_id}


@router.delete("/games/{game_id}")
async def delete_import(game_id: str, context: Context, me: Me) -> Json:
    await reviews_of(context).delete_game(import_key(me, game_id))
    return {}


def _read_upload(data: bytes) -> Record:
    game, names = parse_record(decode(data))
    if not game.hands:
        raise Refusal("no_finished_hand")
    shown = ("".join(filter(str.isprintable, name)).strip() or "?" for name in names)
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


async def _own_table(services: Services, player: Player, game: Game) -> str | None:
    """The table that this is a record of, whole or saved along the way, if the player sat there."""
    past = await services.store.games.past(player.id, "spades", limit=COUNTED_GAMES)
    if game.over:
        totals = set(game.standing.scores)
        likely = [one["id"] for one in past if set(one["scores"] or ()) == totals][:GAMES_COMPARED]
    else:
        running = await services.store.games.unfinished(player.id, GAMES_COMPARED)
        likely = [one["id"] for one in (*running, *past[:GAMES_COMPARED]) if one["game"] == "spades"]
    for table_id in likely:
        table = await services.hall.table_of(table_id, player)
        if table.state is not None and table.state.game.hands[: len(game.hands)] == game.hands:
            return table.id
    return None


async def _earlier_import(services: Services, player: Player, game: Game) -> str | None:
    """The same game may have come before with other names in it."""
    likely = [
        row["game_id"]
        for row in await reviews_of(services).studies(player.id)
        if row["summary"] and row["summary"]["scores"] == list(game.standing.scores)
    ]
    for game_id in likely[:GAMES_COMPARED]:
        earlier = await open_study(services, player, game_id)
        if await services.background.thread(game.__eq__, earlier.game):
            return str(game_id)
    return None
