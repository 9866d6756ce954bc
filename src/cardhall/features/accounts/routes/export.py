"""Everything that the hall holds about one player, as a file."""

from collections.abc import AsyncIterator, Sequence
from functools import partial

import orjson
from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from cardhall.features.duplicate.storage import standings
from cardhall.hall import credits, records
from cardhall.hall.adapter import Json
from cardhall.hall.listing import PastGame
from cardhall.hall.players import Player
from cardhall.server.context import Context, Me, Services
from cardhall.server.replies import as_file

router = APIRouter(prefix="/api")

GAMES_AT_A_TIME = 25
"""The event loop encodes this many between other work."""


@router.get("/me/export")
async def export(context: Context, me: Me) -> StreamingResponse:
    context.rates.exports.charge(me.id)
    parts = _with_games(
        context, await _all_but_games(context, me), await context.store.games.past(me.id, limit=None)
    )
    return StreamingResponse(parts, headers=as_file("cardhall-export.json"), media_type="application/json")


async def _all_but_games(services: Services, player: Player) -> Json:
    store = services.store
    parts = await services.read_at_length(partial(standings.parts_of_player, player_id=player.id))
    exported = {
        "format": "cardhall-export",
        "version": 1,
        "player": player.to_json() | await store.games.profile(player.id, graph_points=None),
        "unfinished": await store.games.unfinished(player.id, limit=None),
        "chat": await store.games.remarks(player.id),
        "attempts": [
            _attempt(row, parts[row["table_id"]]) for row in await store.deal_sets.attempts_of(player.id)
        ],
        "challenges": await store.deal_sets.challenges_of(player.id, services.clock(), limit=None),
        "solo": await store.solo.of(player.id, services.ladders, own=True, graph_points=None),
        "visible": await store.people.is_visible(player.id),
        "invitations": await store.people.invitations_concerning(player.id),
    }
    for game in services.settings.games:
        exported |= await game.export(services, player.id) if game.export else {}
    return exported


def _attempt(row: Json, parts: list[int]) -> Json:
    names = {"deal_set": row["set_id"], "game": row["game"], "date": row["day"], "table": row["table_id"]}
    return names | {key: row[key] for key in ("state", "in_time", "score")} | {"parts": parts}


async def _with_games(services: Services, rest: Json, games: Sequence[PastGame]) -> AsyncIterator[bytes]:
    yield orjson.dumps(rest).removesuffix(b"}") + b',"games":['
    for start in range(0, len(games), GAMES_AT_A_TIME):
        page = games[start : start + GAMES_AT_A_TIME]
        unnamed = await records.of(services.hall.node, [game["id"] for game in page])
        written = (orjson.dumps({**game, "record": _named(unnamed[game["id"]], game)}) for game in page)
        yield b"," * bool(start) + b",".join(written)
    yield b"]}"


def _named(record: Json, game: PastGame) -> Json:
    names = [
        credits.NAMELESS if seat["deleted"] else seat["name"] or str(seat["bot"]) for seat in game["seats"]
    ]
    return credits.named(record, names)
