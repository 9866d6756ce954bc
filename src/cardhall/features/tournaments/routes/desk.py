"""What the routes share: who may see or direct a tournament, and the names of its people."""

from collections.abc import Iterable

from cardhall.features.tournaments.rules.acts import Doer
from cardhall.features.tournaments.rules.model import Tournament
from cardhall.features.tournaments.service import Command, Keeper
from cardhall.hall.errors import Forbidden
from cardhall.hall.players import Player
from cardhall.server.feature import Services


class Desk:
    def __init__(self, services: Services, keeper: Keeper) -> None:
        self._services, self._keeper, self._store = services, keeper, keeper.store
        self._players, self._clock = services.store.players, services.clock

    async def _to_see(self, tournament_id: str, reader: Player | None) -> Tournament:
        tournament = (await self._store.get(tournament_id)).tournament
        is_in = reader and (reader.id == tournament.director or tournament.entry_of(reader.id))
        if tournament.plan.members_only and not is_in:
            await self._players.require_member(tournament.club, reader)
        return tournament

    async def _directs(self, tournament: Tournament, player: Player | None) -> bool:
        is_maker = player is not None and player.id == tournament.director
        return is_maker or await self._players.role_in(tournament.club, player) == "organiser"

    async def _to_direct(self, tournament_id: str, me: Player) -> Tournament:
        tournament = (await self._store.get(tournament_id)).tournament
        if not await self._directs(tournament, me):
            raise Forbidden("director_only")
        return tournament

    async def _direct(self, tournament_id: str, me: Player, command: Command) -> Tournament:
        await self._to_direct(tournament_id, me)
        return await self._keeper.change(tournament_id, command)

    async def _names(self, tournaments: Iterable[Tournament], *others: Player) -> dict[str, str]:
        known = await self._players.by_id({player for each in tournaments for player in each.players})
        return {player.id: player.name for player in (*known.values(), *others)}

    def _by(self, me: Player) -> Doer:
        return Doer(me.id, self._clock())
