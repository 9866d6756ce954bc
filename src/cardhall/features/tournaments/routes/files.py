"""The routes for a tournament as a file: spreadsheets, a calendar, and the QR code of its link."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal

from cardhall.api.company import qr_code
from cardhall.api.routes import File, route
from cardhall.api.spreadsheets import spreadsheet
from cardhall.features.tournaments.routes.desk import Desk
from cardhall.features.tournaments.rules import views
from cardhall.features.tournaments.rules.entries import Names, title_of
from cardhall.features.tournaments.rules.model import Tournament
from cardhall.hall.errors import Conflict
from cardhall.hall.players import Player
from cardhall.i18n import text

USUAL_MINUTES = 60


class FileRoutes(Desk):
    @route("GET /api/tournaments/{tournament_id}/qr.svg")
    async def link(self, me: Player | None, tournament_id: str) -> File[bytes]:
        return await self._services.scheduler.think(
            qr_code, self._link_to(await self._to_see(tournament_id, me))
        )

    @route("GET /api/tournaments/{tournament_id}/results.csv")
    async def results(
        self, me: Player | None, tournament_id: str, of: Literal["standings", "matches"] = "standings"
    ) -> File[bytes]:
        tournament = await self._to_see(tournament_id, me)
        rows = (_standings if of == "standings" else _matches)(tournament, await self._names([tournament]))
        return await self._services.scheduler.think(
            spreadsheet, f"cardhall-{of}-{tournament_id[:8]}.csv", rows
        )

    @route("GET /api/tournaments/{tournament_id}/dates.ics")
    async def calendar(self, me: Player | None, language: str, tournament_id: str) -> File[bytes]:
        """For someone who is in it, each round names their opponents."""
        tournament = await self._to_see(tournament_id, me)
        if not (tournament.dates or tournament.starts_at):
            raise Conflict("date_needed")
        events = list(_events(tournament, me.id if me else "", await self._names([tournament]), language))
        written = await self._services.scheduler.think(
            _calendar, tournament, events, self._link_to(tournament), self._clock()
        )
        return File(written, "text/calendar", f"cardhall-{tournament_id[:8]}.ics")

    def _link_to(self, tournament: Tournament) -> str:
        return f"{self._services.share_url}/tournaments/{tournament.id}"


def _standings(tournament: Tournament, names: Names) -> Iterator[Sequence[object]]:
    yield "rank", "name", "points", "played", "margin"
    for row in views.standing_views(tournament, {e.id: title_of(e, names) for e in tournament.entries}):
        yield row["rank"], row["name"], round(row["points"], 2), row["played"], row["margin"]


def _matches(tournament: Tournament, names: Names) -> Iterator[Sequence[object]]:
    """A row for each entry in each match."""
    titles = {entry.id: title_of(entry, names) for entry in tournament.entries}
    yield "round", "table", "side", "name", "score", "place", "forfeit"
    for match in tournament.matches:
        result = match.result
        for side, entries in enumerate(tournament.entries_by_side(match)):
            score = result.scores[side] if result and result.scores else None
            outcome = (result.ranks[side] + 1, int(result.scores is None)) if result else (None, None)
            for entry in entries:
                yield match.round, match.number, side + 1, titles[entry], score, *outcome


def _events(
    tournament: Tournament, player_id: str, names: Names, language: str
) -> Iterator[tuple[float, str]]:
    title, own = tournament.title or text(language, "tournament.untitled"), tournament.entry_of(player_id)
    if not tournament.dates:
        yield tournament.starts_at or 0, title
    for number, date in enumerate(tournament.dates, 1):
        matches = (
            match for match in tournament.matches if match.round == number and own and own.id in match.entries
        )
        others = [
            title_of(tournament.entry(e), names)
            for match in matches
            for e in match.entries
            if own and e != own.id
        ]
        yield date, " · ".join([title, text(language, "tournament.round", number=number), *others])


def _calendar(tournament: Tournament, events: Sequence[tuple[float, str]], link: str, now: float) -> bytes:
    """*Slow* the first time."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.update(version="2.0", prodid="-//Cardhall//EN")
    for number, (at, summary) in enumerate(events, 1):
        event, start = Event(), datetime.fromtimestamp(at, UTC)
        end = start + timedelta(minutes=tournament.plan.round_minutes or USUAL_MINUTES)
        stamps = {"dtstamp": datetime.fromtimestamp(now, UTC), "dtstart": start, "dtend": end}
        for name, value in (
            stamps | {"uid": f"{tournament.id}-{number}", "summary": summary, "url": link}
        ).items():
            event.add(name, value)
        calendar.add_component(event)
    return bytes(calendar.to_ical())
