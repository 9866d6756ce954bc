"""The replies to which every feature may add its lines."""

from collections.abc import Awaitable, Callable, Sequence
from typing import cast

from typing_extensions import TypedDict

from cardhall.api.home import HomeRoutes, Lines
from cardhall.api.routes import route
from cardhall.hall.players import Player
from cardhall.hall.slow import ASKER
from cardhall.server.feature import Feature, Services

RECENT_GAMES = 5


class News(TypedDict):
    """Each feature adds its own."""

    now: float


class Place(TypedDict):
    ahead: int
    """People who are served before the caller's next slow job."""


class ServedHome(HomeRoutes):
    def __init__(self, services: Services, screens: Sequence[str]) -> None:
        offline = services.settings.offline
        super().__init__(services.hall, screens, offline.size if offline else None)
        self._services = services

    async def offers(self) -> Lines:
        return await self._from_each(lambda feature: feature.offer(self._services))

    async def front_lines(self, player: Player) -> Lines:
        recent = await self._services.store.games.past(player.id, limit=RECENT_GAMES, practice=False)
        return {
            "recent": recent,
            **await self._from_each(lambda feature: feature.front(self._services, player)),
        }

    @route("GET /api/news", polled=True, needs="account")
    async def news(self, me: Player) -> News:
        lines = await self._from_each(lambda feature: feature.news(self._services, me))
        return cast(News, {**lines, "now": self._services.clock()})

    @route("GET /api/place", polled=True, door=True)
    async def place(self) -> Place:
        return {"ahead": self._services.scheduler.ahead_of(ASKER.get().name)}

    async def _from_each(self, ask: Callable[[Feature], Awaitable[Lines]]) -> Lines:
        parts = [await ask(feature) for feature in self._services.features]
        return {key: line for part in parts for key, line in part.items()}
