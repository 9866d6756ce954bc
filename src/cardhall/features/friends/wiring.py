"""Friends as the hall installs them."""

from pathlib import Path

from typing_extensions import TypedDict

from cardhall.api.home import Lines
from cardhall.features.friends import storage
from cardhall.features.friends.routes import FriendRoutes
from cardhall.hall.players import Player
from cardhall.server.feature import Feature, Services


class News(TypedDict):
    friends: list[storage.Friend]
    friend_requests: list[storage.Person]


class Friends(Feature):
    web = Path(__file__).with_name("web")
    tables = (storage.last_seen,)
    guest_merged = staticmethod(storage.merge)

    def routes(self, services: Services) -> list[object]:
        return [FriendRoutes(services)]

    async def news(self, services: Services, player: Player) -> News:
        now = services.clock()
        friends, asking = await services.database.read(
            lambda c: (storage.friends(c, player.id, now), storage.asking(c, player.id))
        )
        if friends:
            await storage.note_online(services.database, player.id, now)
        return {"friends": friends, "friend_requests": asking}

    async def export(self, services: Services, player: Player) -> Lines:
        return await services.database.read(lambda c: storage.export(c, player.id, services.clock()))
