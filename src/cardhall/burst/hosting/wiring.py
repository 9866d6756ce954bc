"""What Do Not Burst adds to a server: its own routes, the workshop, and playtests."""

from cardhall.api.home import Lines
from cardhall.burst.hosting.adapter import Burst
from cardhall.burst.hosting.playtests import PlaytestRoutes
from cardhall.burst.hosting.routes import PlayRoutes
from cardhall.burst.hosting.workshop import WorkshopRoutes
from cardhall.burst.playtests import storage
from cardhall.hall.players import Player
from cardhall.server.feature import Feature, Services


class BurstFeature(Feature):
    tables = (storage.playtests, storage.games, storage.remarks)
    game_decided = staticmethod(storage.keep_result)

    def __init__(self, burst: Burst) -> None:
        self._burst = burst

    def routes(self, services: Services) -> list[object]:
        aside = services.scheduler.think
        return [
            PlayRoutes(services.hall, self._burst, aside),
            WorkshopRoutes(aside),
            PlaytestRoutes(services, self._burst),
        ]

    async def export(self, services: Services, player: Player) -> Lines:
        return await services.read_at_length(lambda connection: storage.export(connection, player.id))
