"""Tournaments as the hall installs them."""

from pathlib import Path

from typing_extensions import TypedDict

from cardhall.api.home import Lines
from cardhall.features.tournaments import service, storage
from cardhall.features.tournaments.routes.directing import DirectingRoutes
from cardhall.features.tournaments.routes.entering import EnteringRoutes
from cardhall.features.tournaments.routes.files import FileRoutes
from cardhall.features.tournaments.routes.following import Call, FollowingRoutes
from cardhall.features.tournaments.routes.making import MakingRoutes
from cardhall.features.tournaments.routes.matches import MatchRoutes
from cardhall.features.tournaments.rules import views
from cardhall.features.tournaments.rules.entries import title_of
from cardhall.features.tournaments.rules.model import Tournament
from cardhall.features.tournaments.rules.tables import KINDS
from cardhall.hall.maintenance import Routine
from cardhall.hall.players import Player
from cardhall.server.feature import Feature, Services
from cardhall.store.players import clubs_of

ROUTES = (MakingRoutes, EnteringRoutes, DirectingRoutes, MatchRoutes, FollowingRoutes, FileRoutes)


class News(TypedDict):
    tournaments: list[Call]


class Front(TypedDict):
    open_tournaments: list[storage.Listed]
    """Those of the player's clubs that are taking entries."""


class ClubPart(TypedDict):
    tournaments: list[storage.Listed]


class Tournaments(Feature):
    web = Path(__file__).with_name("web")
    tables = (storage.tournaments, storage.concerned, storage.followed)
    uncounted_kinds = ("duplicate_match",)
    table_changed = staticmethod(storage.note_news)
    player_deleted = staticmethod(storage.forget)

    def organisers(self, services: Services) -> dict[str, service.MatchTables]:
        """The server asks for these first, and once."""
        self._keeper = service.Keeper(services)
        return dict.fromkeys(KINDS, service.MatchTables(self._keeper.store))

    def routes(self, services: Services) -> list[object]:
        return [routes(services, self._keeper) for routes in ROUTES]

    def routines(self, services: Services) -> list[Routine]:
        return [Routine(self._keeper.attend)]

    async def news(self, services: Services, player: Player) -> News:
        return {"tournaments": await FollowingRoutes(services, self._keeper).calls_for(player)}

    async def front(self, services: Services, player: Player) -> Front:
        columns = storage.tournaments.c
        is_open = columns.club_id.in_(clubs_of(player.id)) & (columns.state == "open")
        return {"open_tournaments": [] if player.guest else await self._keeper.store.listed(is_open)}

    async def club(self, services: Services, club_id: str) -> ClubPart:
        return {"tournaments": await self._keeper.store.listed(storage.tournaments.c.club_id == club_id)}

    async def export(self, services: Services, player: Player) -> Lines:
        own = await self._keeper.store.where(storage.is_of(player.id), limit=None)
        known = await services.store.players.by_id({other for each in own for other in each.players})
        names = {other.id: other.name for other in known.values()}
        return {
            "tournaments": await services.scheduler.think(
                lambda: [_exported(each, player, names) for each in own]
            )
        }


def _exported(tournament: Tournament, player: Player, names: dict[str, str]) -> Lines:
    titles, own = (
        {entry.id: title_of(entry, names) for entry in tournament.entries},
        tournament.entry_of(player.id),
    )
    return {
        "id": tournament.id,
        "title": tournament.title,
        "directed": tournament.director == player.id,
        "entry": own.id if own else None,
        "standings": views.standing_views(tournament, titles),
        "acts": views.act_views(tournament, names),
    }
