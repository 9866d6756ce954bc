"""What a feature gives the server, and what it is given. `cardhall.app` lists the features."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection

from cardhall.api.home import Lines
from cardhall.hall.adapter import Adapter
from cardhall.hall.maintenance import Routine
from cardhall.hall.node import Node
from cardhall.hall.organiser import Organiser
from cardhall.hall.players import Player
from cardhall.server.limits import Rates
from cardhall.server.metrics import Metrics
from cardhall.server.scheduler import Scheduler
from cardhall.server.served_hall import ServedHall
from cardhall.server.settings import Settings
from cardhall.store import Store
from cardhall.store.database import Database
from cardhall.store.hooks import Hooks

T = TypeVar("T")


class Services:
    def __init__(
        self,
        settings: Settings,
        games: Mapping[str, Adapter[Any]],
        features: Sequence["Feature"],
        database: Database,
        share_url: str,
    ) -> None:
        self.settings, self.games, self.features = settings, games, features
        self.database, self.share_url, self.clock = database, share_url, settings.clock
        self.store = Store(database, features)
        self.rates = Rates(settings.limits)
        self.visitors: set[str] = set()
        """Those who have asked for anything, until that is written down."""
        self.scheduler = Scheduler(settings.nodes, settings.cluster)
        self.metrics = Metrics()
        node = Node(
            self.store, games, settings.timing, f"{share_url}/t/", settings.random, self.clock, self.scheduler
        )
        self.hall = ServedHall(node, self.store.games, settings.limits, self.metrics)
        for feature in features:
            node.organisers |= feature.organisers(self)

    async def read_at_length(self, work: Callable[[Connection], T]) -> T:
        """For a query over thousands of rows, which counts against the caller's share."""

        def read() -> T:
            with self.database.reading() as connection:
                return work(connection)

        return await self.scheduler.think(read)


class Feature(Hooks):
    """A feature overrides what it needs, of these and of the store's `Hooks`."""

    web: Path | None = None
    """Its pages. The `index.js` there joins the browser's shell."""

    def routes(self, services: Services) -> Sequence[object]:
        """Objects whose methods are marked with `route`."""
        return ()

    def routines(self, services: Services) -> Sequence[Routine]:
        return ()

    def organisers(self, services: Services) -> Mapping[str, Organiser]:
        """By the kind of table that each runs."""
        return {}

    async def offer(self, services: Services) -> Lines:
        """What every page is told, in `/api/hall`."""
        return {}

    async def front(self, services: Services, player: Player) -> Lines:
        """Its lines for the front page, in `/api/me`."""
        return {}

    async def news(self, services: Services, player: Player) -> Lines:
        """What an account's open pages ask for every few seconds, in `/api/news`."""
        return {}

    async def admit_stranger(self, services: Services) -> None:
        """It may refuse someone with no token, at any route but a `door`."""

    async def profile(self, services: Services, player: Player, own: bool) -> Lines:
        return {}

    async def club(self, services: Services, club_id: str) -> Lines:
        """Its part of a club's page, which only members see."""
        return {}

    async def superseded(
        self, services: Services, guest_id: str, account_id: str
    ) -> Sequence[tuple[str, str]]:
        """Each table that is to be left when these two become one player, with who leaves it."""
        return ()

    async def export(self, services: Services, player: Player) -> Lines:
        """All that it holds about the player. What it gives under `player` is added to that object."""
        return {}
