"""The routes by which a director runs a tournament."""

from functools import partial
from typing import Annotated, TypeAlias

from annotated_types import Interval, MaxLen

from cardhall.api.routes import route
from cardhall.features.tournaments.routes.desk import Desk
from cardhall.features.tournaments.routes.making import Moment, Rounds
from cardhall.features.tournaments.rules import directing
from cardhall.features.tournaments.rules.model import Cards
from cardhall.hall.players import Player

Scores: TypeAlias = Annotated[list[Annotated[int, Interval(ge=-(10**6), le=10**6)]], MaxLen(16)]


class DirectingRoutes(Desk):
    @route("POST /api/tournaments/{tournament_id}/start", public=True, needs="account")
    async def start(self, me: Player, tournament_id: str) -> None:
        await self._direct(
            tournament_id, me, partial(directing.start, zone=self._services.settings.time_zone)
        )

    @route("POST /api/tournaments/{tournament_id}/matches/{match_id}/result", public=True, needs="account")
    async def record(
        self,
        me: Player,
        tournament_id: str,
        match_id: str,
        *,
        scores: Scores | None = None,
        winner: int | None = None,
    ) -> None:
        """A forfeit has `winner` alone. Sent again, it corrects the result."""
        await self._direct(
            tournament_id, me, lambda now: directing.record(now, self._by(me), match_id, scores, winner)
        )

    @route("DELETE /api/tournaments/{tournament_id}/matches/{match_id}/claims", needs="account")
    async def dismiss_claims(self, me: Player, tournament_id: str, match_id: str) -> None:
        await self._direct(tournament_id, me, partial(directing.dismiss_claims, match_id=match_id))

    @route("POST /api/tournaments/{tournament_id}/matches/{match_id}/cards", needs="account")
    async def set_cards(self, me: Player, tournament_id: str, match_id: str, *, cards: Cards) -> None:
        await self._direct(tournament_id, me, partial(directing.set_cards, match_id=match_id, cards=cards))

    @route("POST /api/tournaments/{tournament_id}/rounds", needs="account")
    async def set_rounds(self, me: Player, tournament_id: str, *, rounds: Rounds) -> None:
        await self._direct(tournament_id, me, partial(directing.set_rounds, rounds=rounds))

    @route("POST /api/tournaments/{tournament_id}/hold", needs="account")
    async def hold(self, me: Player, tournament_id: str, *, held: bool) -> None:
        await self._direct(tournament_id, me, partial(directing.hold, held=held))

    @route("POST /api/tournaments/{tournament_id}/date", needs="account")
    async def move_date(
        self, me: Player, tournament_id: str, *, at: Moment, round: int | None = None
    ) -> None:
        await self._direct(tournament_id, me, lambda now: directing.move_date(now, self._by(me), round, at))

    @route("POST /api/tournaments/{tournament_id}/cancel", needs="account")
    async def cancel(self, me: Player, tournament_id: str) -> None:
        await self._direct(tournament_id, me, partial(directing.cancel, by=self._by(me)))
