"""Clubs as the hall installs them."""

from functools import partial
from pathlib import Path

from cardhall.api.home import Lines
from cardhall.features.clubs import storage
from cardhall.features.clubs.routes import ClubRoutes
from cardhall.hall.players import Player
from cardhall.server.feature import Feature, Services
from cardhall.store.schema import memberships


class Clubs(Feature):
    web = Path(__file__).with_name("web")
    tables = (storage.clubs, memberships)
    player_deleted = staticmethod(storage.forget)

    def routes(self, services: Services) -> list[object]:
        return [ClubRoutes(services)]

    async def export(self, services: Services, player: Player) -> Lines:
        return {"clubs": await services.database.read(partial(storage.clubs_of, player_id=player.id))}
