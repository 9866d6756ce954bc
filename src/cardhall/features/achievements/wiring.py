"""Achievements as the hall installs them."""

from pathlib import Path

from typing_extensions import TypedDict

from cardhall.api.home import Lines
from cardhall.features.achievements import rules, storage
from cardhall.hall.players import Player
from cardhall.server.feature import Feature, Services


class Offer(TypedDict):
    achievements: list[str]


class Profile(TypedDict):
    achievements: list[storage.Earned]


class Achievements(Feature):
    web = Path(__file__).with_name("web")
    tables = (storage.achievements,)
    game_decided = staticmethod(storage.grant)
    add_awards = staticmethod(storage.add_awards)

    async def offer(self, services: Services) -> Offer:
        of_games = (name for game in services.games.values() for name in game.achievements)
        return {"achievements": [*rules.ACHIEVEMENTS, *of_games]}

    async def profile(self, services: Services, player: Player, own: bool) -> Profile:
        return {"achievements": await storage.earned_by(services.database, player.id)}

    async def export(self, services: Services, player: Player) -> Lines:
        return {"player": await self.profile(services, player, own=True)}
