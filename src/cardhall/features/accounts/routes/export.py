"""Everything that the hall holds about one player, as a file."""

from collections.abc import AsyncIterator, Sequence

import orjson

from cardhall.api.routes import File, route
from cardhall.features.accounts.routes.profiles import figures_of
from cardhall.hall import credits, records
from cardhall.hall.adapter import Json
from cardhall.hall.listing import PastGame
from cardhall.hall.players import Player
from cardhall.server.feature import Services
from cardhall.store.accounts import AccountStore

GAMES_AT_A_TIME = 25
"""The event loop encodes this many between other work."""


class ExportRoutes:
    def __init__(self, services: Services) -> None:
        self._services = services

    @route("GET /api/me/export", rate="exports")
    async def export(self, me: Player) -> File[AsyncIterator[bytes]]:
        services, games = self._services, self._services.store.games
        exported: Json = {
            "format": "cardhall-export",
            "version": 1,
            "player": await figures_of(services, me),
            "unfinished": await games.unfinished(me.id, limit=None),
            **await AccountStore(services.store, services.clock).export(me.id),
        }
        for feature in services.features:
            for key, part in (await feature.export(services, me)).items():
                exported[key] = exported[key] | part if key in exported else part
        past = await games.past(me.id, limit=None)
        return File(_with_games(services, exported, past), name="cardhall-export.json")


async def _with_games(services: Services, rest: Json, games: Sequence[PastGame]) -> AsyncIterator[bytes]:
    yield orjson.dumps(rest).removesuffix(b"}") + b',"games":['
    for start in range(0, len(games), GAMES_AT_A_TIME):
        page = games[start : start + GAMES_AT_A_TIME]
        unnamed = await records.of(services.hall.node, [game["id"] for game in page])
        for organiser in services.hall.node.organisers.values():
            for table_id in await organiser.sealed(list(unnamed)):
                del unnamed[table_id]
        written = (orjson.dumps({**game, "record": _named(unnamed.get(game["id"]), game)}) for game in page)
        yield b"," * bool(start) + b",".join(written)
    yield b"]}"


def _named(record: Json | None, game: PastGame) -> credits.Record | None:
    names = [
        credits.NAMELESS if seat["deleted"] else seat["name"] or str(seat["bot"]) for seat in game["seats"]
    ]
    return credits.named(record, names) if record else None
