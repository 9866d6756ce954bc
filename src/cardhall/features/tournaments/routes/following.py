"""The routes that show a tournament, a duplicate round, a series, and a player's own."""

from typing import Any

from typing_extensions import TypedDict

from cardhall.api.routes import route
from cardhall.features.tournaments import storage
from cardhall.features.tournaments.routes.desk import Desk
from cardhall.features.tournaments.rules import plans, progress, series, views
from cardhall.features.tournaments.rules.model import Plan, State, Tournament
from cardhall.hall.errors import Conflict, Missing
from cardhall.hall.players import Player

SERIES_WEEKS = 104


class Reader(TypedDict):
    directs: bool
    entry: str | None
    next: views.NextSeat | None
    asked: str | None
    """Whom they have named as their partner."""
    asked_by: list[str]


class TournamentPage(TypedDict):
    id: str
    over: bool
    matches: list[views.MatchView]
    """Every match whose entries are known."""
    standings: list[views.StandingView]
    title: str | None
    game: str
    rules: Any
    plan: Plan
    state: State
    director: str | None
    club: str | None
    series: str | None
    starts_at: float | None
    why_not_start: str | None
    entry_size: int
    round: int
    rounds: int
    held: bool
    dates: list[float]
    entries: list[views.EntryView]
    byes: list[tuple[int, str]]
    acts: list[views.ActView]
    share_url: str
    now: float
    you: Reader


class Call(TypedDict):
    """What an account is told, on any page, of a tournament that it is in or is asked into."""

    id: str
    title: str | None
    next: views.NextSeat | None
    asked_by: list[str]
    tonight: bool
    """Its next round may be called at any moment."""


class Listings(TypedDict):
    tournaments: list[storage.Listed]


class Round(TypedDict):
    tables: list[views.TableOfRound]


class Series(Listings):
    standings: list[series.SeriesRow]


class FollowingRoutes(Desk):
    @route("GET /api/tournaments", needs="account")
    async def own(self, me: Player) -> Listings:
        return {"tournaments": await self._store.listed(storage.is_of(me.id))}

    @route("GET /api/tournaments/{tournament_id}", public=True, polled=True, large=True)
    async def page(self, me: Player | None, language: str, tournament_id: str) -> TournamentPage:
        """Anyone with the id may, unless it is for a club's members."""
        shown = await self._to_see(tournament_id, me)
        names, directs = await self._names([shown]), await self._directs(shown, me)
        playing = [str(match.table) for match in shown.matches if match.is_live and match.started]
        listings = await self._services.store.games.by_id(playing) if playing else {}
        askers = await self.askers(shown, me) if me else []

        def build() -> TournamentPage:
            entries = {entry.id: entry for entry in shown.entries}
            listed = [views.entry_view(entry, names) for entry in shown.entries]
            own = shown.entry_of(me.id) if me else None
            refusal = plans.why_not_start(shown.plan, len(entries)) if shown.state == "open" else None
            return {
                "id": shown.id,
                "over": shown.state in ("over", "cancelled"),
                "matches": [
                    views.match_view(shown, m, entries, listings.get(m.table or "")) for m in shown.matches
                ],
                "standings": views.standing_views(shown, {entry["id"]: entry["name"] for entry in listed}),
                "title": shown.title,
                "game": shown.game,
                "rules": self._services.games[shown.game].summary(shown.setup.rules),
                "plan": shown.plan,
                "state": shown.state,
                "director": names.get(shown.director or ""),
                "club": shown.club,
                "series": shown.series,
                "starts_at": shown.starts_at,
                "why_not_start": refusal.message(language) if refusal else None,
                "entry_size": shown.plan.entry_size,
                "round": shown.round,
                "rounds": max([progress.round_count(shown), *(match.round for match in shown.matches)]),
                "held": shown.held,
                "dates": list(shown.dates),
                "entries": listed,
                "byes": list(shown.byes),
                "acts": views.act_views(shown, names),
                "share_url": f"{self._services.share_url}/tournaments/{shown.id}",
                "now": self._clock(),
                "you": {
                    "directs": directs,
                    "entry": own.id if own else None,
                    "next": views.next_seat(shown, own, me.id, names) if own and me else None,
                    "asked": names.get(shown.asks.get(me.id, "")) if me else None,
                    "asked_by": [names[asker] for asker in askers if asker in names],
                },
            }

        return await self._services.scheduler.think(build)

    @route("GET /api/tournaments/{tournament_id}/rounds/{number}")
    async def round(self, me: Player | None, tournament_id: str, number: int) -> Round:
        tables = views.tables_of_round(await self._to_see(tournament_id, me), number)
        if tables is None:
            raise Conflict("round_unfinished")
        return {"tables": tables}

    @route("GET /api/series/{series_id}")
    async def series(self, me: Player | None, series_id: str) -> Series:
        its_own = storage.tournaments.c.series_id == series_id
        if not series_id.isalnum() or not (weeks := await self._store.where(its_own, SERIES_WEEKS)):
            raise Missing("no_such_tournament")
        await self._to_see(weeks[0].id, me)
        table = await self._services.scheduler.think(series.table, weeks, await self._names(weeks))
        return {"tournaments": await self._store.listed(its_own), "standings": table}

    async def askers(self, tournament: Tournament, player: Player) -> list[str]:
        """Those who have named this player as their partner, and whom the player has not blocked."""
        asking = [one for one, other in tournament.asks.items() if other == player.id]
        return [one for one in asking if not (await self._players.ties(one, [player.id])).blocked_by]

    async def calls_for(self, player: Player) -> list[Call]:
        calls = []
        for each in await self._store.unfinished_of(player.id):
            own, askers = each.entry_of(player.id), await self.askers(each, player)
            match = views.next_match(each, own.id) if own else None
            near = [each.entry(entry) for entry in match.entries] if match else [own] if own else []
            known = await self._players.by_id({*askers, *(id for entry in near for id in entry.accounts)})
            names = {id: other.name for id, other in known.items()}
            if own or askers:
                seat = views.next_seat(each, own, player.id, names) if own else None
                is_tonight = each.state == "running" and not each.dates and each.plan.cards == "online"
                calls.append(
                    Call(
                        id=each.id,
                        title=each.title,
                        next=seat,
                        asked_by=[names[a] for a in askers if a in names],
                        tonight=is_tonight,
                    )
                )
        return calls
