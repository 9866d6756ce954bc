"""Rated play as the hall installs it."""

from functools import partial
from pathlib import Path

from typing_extensions import TypedDict

from cardhall.api.home import Lines
from cardhall.features.rated.routes import RatedRoutes
from cardhall.features.rated.service import RatedGame, seat_queue
from cardhall.features.rated.storage import ledger, queue
from cardhall.hall.commands import EXPIRIES_TO_LEAVE
from cardhall.hall.maintenance import Routine
from cardhall.hall.players import Player
from cardhall.server.feature import Feature, Services
from cardhall.store.games import GRAPH_POINTS


class RatedTerms(TypedDict):
    game: str
    clock_s: float
    away_s: float
    missed_turns: int
    ticket_s: float
    seats: int
    waiting: int


class News(TypedDict):
    queue_size: int


class Offer(TypedDict):
    rated: RatedTerms


class Rated(Feature):
    web = Path(__file__).with_name("web")
    tables = (queue.queue, ledger.ratings)
    table_opened = staticmethod(queue.take_tickets)
    game_decided = staticmethod(ledger.settle)
    # Or they would be seated at a table that they cannot see.
    signed_out = staticmethod(queue.leave)
    add_awards = staticmethod(ledger.add_awards)
    add_to_past_games = staticmethod(ledger.add_to_past_games)

    def __init__(self, game: RatedGame) -> None:
        self._game = game

    def routes(self, services: Services) -> list[object]:
        return [RatedRoutes(services, self._game.ticket_s)]

    def routines(self, services: Services) -> list[Routine]:
        return [Routine(partial(seat_queue, services.hall, queue.QueueStore(services.database), self._game))]

    async def offer(self, services: Services) -> Offer:
        name, _, seats, clock_s, ticket_s = self._game
        terms = RatedTerms(
            game=name,
            clock_s=clock_s,
            away_s=services.settings.timing.away_s,
            missed_turns=EXPIRIES_TO_LEAVE,
            ticket_s=ticket_s,
            seats=seats or services.games[name].seat_counts[-1],
            waiting=await self._waiting(services),
        )
        return {"rated": terms}

    async def news(self, services: Services, player: Player) -> News:
        return {"queue_size": await self._waiting(services)}

    async def _waiting(self, services: Services) -> int:
        return await queue.QueueStore(services.database).size(services.clock() - self._game.ticket_s)

    async def profile(self, services: Services, player: Player, own: bool) -> ledger.Career:
        return await ledger.career(services.database, player.id, GRAPH_POINTS)

    async def export(self, services: Services, player: Player) -> Lines:
        return {"player": await ledger.career(services.database, player.id, graph_points=None)}
