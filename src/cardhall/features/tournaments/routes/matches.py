"""The routes for one match: its page for a table with real cards, and a league's match played early."""

import secrets
from typing import Any

from typing_extensions import TypedDict

from cardhall.api.company import qr_code
from cardhall.api.routes import Created, File, Short, route
from cardhall.features.tournaments.routes.desk import Desk
from cardhall.features.tournaments.routes.directing import Scores
from cardhall.features.tournaments.rules import directing, views
from cardhall.features.tournaments.rules.acts import require_unfinished
from cardhall.features.tournaments.rules.model import Match, State, Tournament
from cardhall.hall.errors import Conflict, Forbidden
from cardhall.hall.players import Player


class MatchPage(TypedDict):
    title: str | None
    state: State
    game: str
    rules: Any
    match: views.MatchView
    entries: list[views.EntryView]
    seats: list[list[int]]
    """Of each side."""
    now: float


class MatchRoutes(Desk):
    @route("GET /api/tournaments/{tournament_id}/matches/{match_id}", polled=True, door=True)
    async def page(self, tournament_id: str, match_id: str, key: Short) -> MatchPage:
        """For whoever has the table's code, since they need no account."""
        tournament, match = await self._with_key(tournament_id, match_id, key)
        names, entries = await self._names([tournament]), {entry.id: entry for entry in tournament.entries}
        return {
            "title": tournament.title,
            "state": tournament.state,
            "game": tournament.game,
            "rules": tournament.setup.rules,
            "match": views.match_view(tournament, match, entries, None),
            "entries": [views.entry_view(entries[entry], names) for entry in match.entries],
            "seats": [list(side) for side in tournament.seats_by_side(match)],
            "now": self._clock(),
        }

    @route("POST /api/tournaments/{tournament_id}/matches/{match_id}/claims", rate="tables", door=True)
    async def claim(
        self, tournament_id: str, match_id: str, *, key: Short, scores: Scores, winner: int | None = None
    ) -> None:
        await self._with_key(tournament_id, match_id, key)
        await self._keeper.change(tournament_id, lambda now: directing.claim(now, match_id, scores, winner))

    @route("GET /api/tournaments/{tournament_id}/matches/{match_id}/qr.svg")
    async def link(self, me: Player | None, tournament_id: str, match_id: str) -> File[bytes]:
        tournament = await self._to_see(tournament_id, me)
        key = views.key_of(tournament, tournament.match(match_id))
        return await self._services.scheduler.think(
            qr_code, f"{self._services.share_url}/m/{tournament_id}/{match_id}/{key}"
        )

    @route("POST /api/tournaments/{tournament_id}/matches/{match_id}/table", needs="account", rate="tables")
    async def play_early(self, me: Player, tournament_id: str, match_id: str) -> Created:
        def check(tournament: Tournament) -> Tournament:
            own = tournament.entry_of(me.id)
            if own is None or own.id not in tournament.match(match_id).entries:
                raise Forbidden("not_seated")
            require_unfinished(tournament)
            if not tournament.dates:
                raise Conflict("round_not_called")
            return tournament

        match = (await self._keeper.change(tournament_id, check, early=[match_id])).match(match_id)
        if not match.is_live:
            raise Conflict("match_decided" if match.result else "match_real")
        return {"id": str(match.table)}

    async def _with_key(self, tournament_id: str, match_id: str, key: str) -> tuple[Tournament, Match]:
        tournament = (await self._store.get(tournament_id)).tournament
        match = tournament.match(match_id)
        if not secrets.compare_digest(key.encode(), views.key_of(tournament, match).encode()):
            raise Forbidden("wrong_key")
        return tournament, match
