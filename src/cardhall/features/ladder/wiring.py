"""The solo ladder as the hall installs it."""

from functools import partial
from pathlib import Path

from typing_extensions import TypedDict

from cardhall.features.ladder import storage
from cardhall.features.ladder.routes import LadderRoutes
from cardhall.features.ladder.storage import LadderStore, Solo
from cardhall.hall import commands
from cardhall.hall.adapter import Strengths
from cardhall.hall.maintenance import Routine
from cardhall.hall.players import Player
from cardhall.hall.timing import DAY_S
from cardhall.server.feature import Feature, Services

TICKS_PER_SWEEP = 30
RETURN_S = 60 * 60
"""After a hall has been shut, people have this long to come back to their games."""


class Offer(TypedDict):
    ladder_games: list[str]


class Careers(TypedDict):
    solo: dict[str, Solo]
    """By game, for those that the player has tried."""


class Ladder(Feature):
    web = Path(__file__).with_name("web")
    tables = (storage.solo_ratings, storage.solo_games)
    table_opened = staticmethod(storage.begin)
    game_decided = staticmethod(storage.settle)

    def __init__(self, idle_s: float = 3 * DAY_S) -> None:
        """A game with no move for `idle_s` has been abandoned."""
        self._idle_s = idle_s

    def routes(self, services: Services) -> list[object]:
        return [LadderRoutes(services.hall, LadderStore(services.database), _ladders(services), self._idle_s)]

    def routines(self, services: Services) -> list[Routine]:
        return [Routine(partial(self._close_abandoned, services), TICKS_PER_SWEEP)]

    async def offer(self, services: Services) -> Offer:
        return {"ladder_games": list(_ladders(services))}

    async def profile(self, services: Services, player: Player, own: bool) -> Careers:
        return {"solo": await LadderStore(services.database).of(player.id, _ladders(services), own)}

    async def export(self, services: Services, player: Player) -> Careers:
        store = LadderStore(services.database)
        return {"solo": await store.of(player.id, _ladders(services), own=True, graph_points=None)}

    async def _close_abandoned(self, services: Services) -> None:
        hall, now = services.hall, services.clock()
        if now - hall.node.presence.steady_since > min(self._idle_s, RETURN_S):
            for table_id in await LadderStore(services.database).idle_tables(now - self._idle_s):
                room = await hall.room(table_id)
                await room.commit(lambda table: commands.leave(table, str(table.host)))


def _ladders(services: Services) -> dict[str, Strengths]:
    return {name: game.strengths for name, game in services.games.items() if game.strengths}
