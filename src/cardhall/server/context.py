"""The services that routes use, and the dependencies that hand them over."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, Annotated, TypeVar

from fastapi import Depends
from sqlalchemy import Connection
from starlette.requests import HTTPConnection

from cardhall.features.accounts.service import Accounts, token_hash
from cardhall.features.duplicate.rules.days import day_at
from cardhall.features.duplicate.service import DealSets
from cardhall.hall.errors import Unidentified
from cardhall.hall.hall import Hall
from cardhall.hall.node import Node
from cardhall.hall.players import Player
from cardhall.server.background import Background
from cardhall.server.limits import Rates
from cardhall.server.metrics import Metrics
from cardhall.server.refusals import language_of
from cardhall.server.settings import Settings
from cardhall.server.shares import CALLER
from cardhall.server.tokens import offered_tokens
from cardhall.store import Store

if TYPE_CHECKING:
    from cardhall.server.outbox import Outbox

T = TypeVar("T")

POLLED = "polled"
"""Tags a route that pages ask by themselves. Asking it does not show that a player is at their table."""


class Services:
    def __init__(self, settings: Settings, store: Store, share_url: str) -> None:
        self.settings = settings
        self.store = store
        self.games = {game.name: game.adapter() for game in settings.games}
        self.share_url = share_url
        self.clock = settings.clock
        self.hall = Hall(
            Node(store, self.games, settings.timing, f"{share_url}/t/", settings.random, self.clock)
        )
        self.deal_sets = DealSets(self.hall.node)
        self.ladders = {name: game.solo_ladder for name, game in self.games.items() if game.solo_ladder}
        self.accounts = Accounts(store.players, settings.hasher)
        self.rates = Rates(settings.limits)
        self.background = Background()
        self.metrics = Metrics()
        self.sockets: dict[str, set[Outbox]] = defaultdict(set)
        """By player."""

    async def read_at_length(self, work: Callable[[Connection], T]) -> T:
        """For a query over thousands of rows, which counts against the caller's share."""

        def read() -> T:
            with self.store.database.reading() as connection:
                return work(connection)

        return await self.background.thread(read)

    def today(self) -> date:
        return day_at(self.clock(), self.settings.time_zone)


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def token_of(connection: HTTPConnection) -> str | None:
    """The token by which `identify` knew the player."""
    return getattr(connection.state, "token", None)


async def identify(connection: HTTPConnection) -> Player | None:
    """Who is asking, if anyone. The request counts against their rate, and as their presence."""
    services, player = services_of(connection), None
    for token in offered_tokens(connection):
        if player := await services.store.players.by_token(token_hash(token)):
            connection.state.token = token
            break
    if player and POLLED not in getattr(connection.scope.get("route"), "tags", ()):
        services.hall.node.presence.touch(player.id)
    caller = player.id if player else address_of(connection)
    services.rates.requests.charge(caller)
    CALLER.set(caller)
    return player


def require(player: Player | None) -> Player:
    if player is None:
        raise Unidentified("sign_in_needed")
    return player


# FastAPI would run a plain function on a thread.
async def _services(connection: HTTPConnection) -> Services:
    return services_of(connection)


async def _language(connection: HTTPConnection) -> str:
    return language_of(connection)


async def _me(player: Annotated[Player | None, Depends(identify)]) -> Player:
    return require(player)


Context = Annotated[Services, Depends(_services)]
Language = Annotated[str, Depends(_language)]
Anyone = Annotated[Player | None, Depends(identify)]
Me = Annotated[Player, Depends(_me)]
