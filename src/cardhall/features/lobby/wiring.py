"""The lobby as the hall installs it."""

from pathlib import Path

from typing_extensions import TypedDict

from cardhall.api.home import Lines
from cardhall.features.lobby import storage
from cardhall.features.lobby.routes import LobbyRoutes
from cardhall.hall.players import Player
from cardhall.hall.timing import DAY_S
from cardhall.server.feature import Feature, Services


class Front(TypedDict):
    visible: bool


class News(TypedDict):
    invitations: list[storage.Invitation]


class Lobby(Feature):
    web = Path(__file__).with_name("web")
    tables = (storage.visible, storage.invitations)
    table_changed = staticmethod(storage.forget_invitations)

    def routes(self, services: Services) -> list[object]:
        return [LobbyRoutes(services)]

    async def front(self, services: Services, player: Player) -> Front:
        return {"visible": await storage.LobbyStore(services.database).is_visible(player.id)}

    async def news(self, services: Services, player: Player) -> News:
        store, now = storage.LobbyStore(services.database), services.clock()
        await store.note_online(player.id, now)
        return {"invitations": await store.invitations_to(player.id, now - DAY_S)}

    async def export(self, services: Services, player: Player) -> Lines:
        invitations = await storage.LobbyStore(services.database).invitations_concerning(player.id)
        return {**await self.front(services, player), "invitations": invitations}
