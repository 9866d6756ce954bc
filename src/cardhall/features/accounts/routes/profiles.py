"""The routes for a player's profile and past games."""

from typing import cast

from pydantic import FiniteFloat
from typing_extensions import TypedDict

from cardhall.api.routes import route
from cardhall.hall.listing import PastGame
from cardhall.hall.players import Player, Who
from cardhall.server.feature import Services
from cardhall.store.accounts import AccountStore


class Figures(Who):
    joined_at: float
    played: int
    won: int
    lost: int
    """With those that were left. A game round one device is played, and neither won nor lost."""


class PastGames(TypedDict):
    games: list[PastGame]


class Profile(Figures, PastGames):
    """Each feature adds its own part."""


class ProfileRoutes:
    def __init__(self, services: Services) -> None:
        self._services, self._games = services, services.store.games

    @route("GET /api/me/profile")
    async def own(self, me: Player) -> Profile:
        return await self._profile(me, own=True)

    @route("GET /api/players/{name:path}")
    async def public(self, name: str) -> Profile:
        return await self._profile(await self._services.store.players.by_name(name), own=False)

    @route("GET /api/me/games")
    async def past_games(
        self, me: Player, game: str | None = None, before: FiniteFloat | None = None, practice: bool = True
    ) -> PastGames:
        if game is not None:
            self._services.hall.game_named(game)
        return {"games": await self._games.past(me.id, game, before, practice=practice)}

    async def _profile(self, player: Player, own: bool) -> Profile:
        # An unrated table's id is its invitation, so only rated games are listed for strangers.
        games = await self._games.past(player.id, rated_only=not own)
        profile = {**await figures_of(self._services, player), "games": games}
        for feature in self._services.features:
            profile |= await feature.profile(self._services, player, own)
        return cast(Profile, profile)


async def figures_of(services: Services, player: Player) -> Figures:
    joined_at = await AccountStore(services.store, services.clock).joined_at(player.id)
    outcomes = await services.store.games.outcomes(player.id)
    won, lost = outcomes["won"], outcomes["lost"] + outcomes["left"]
    played = won + lost + outcomes["shared"]
    return Figures(**player.to_json(), joined_at=joined_at, played=played, won=won, lost=lost)
