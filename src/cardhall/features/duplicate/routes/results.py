"""The results on a set of deals, which the daily deal and challenges show alike."""

from datetime import date
from typing import Annotated, TypeAlias

from annotated_types import Interval
from sqlalchemy import Connection

from cardhall.api.routes import route
from cardhall.features.duplicate.rules import comparison, days
from cardhall.features.duplicate.rules.comparison import DealSet
from cardhall.features.duplicate.rules.deals import Deals
from cardhall.features.duplicate.service import DealSets
from cardhall.features.duplicate.storage import standings
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Missing
from cardhall.hall.players import Player
from cardhall.i18n import Phrase, text
from cardhall.server.feature import Services

Top: TypeAlias = Annotated[int, Interval(ge=0, lt=2**31)]


def today_at(services: Services) -> date:
    return days.day_at(services.clock(), services.settings.time_zone)


def days_played(attempts: list[Json], game: str) -> set[date]:
    """Those on which the daily deal was finished that same day."""
    own = (attempt for attempt in attempts if attempt["game"] == game and attempt["in_time"])
    return {date.fromisoformat(attempt["day"]) for attempt in own if attempt["day"]}


class Results:
    def __init__(self, services: Services, sets: DealSets) -> None:
        self._services, self._sets = services, sets

    @route("GET /api/deal-sets/{set_id}", polled=True, large=True)
    async def of_any_set(
        self, me: Player | None, language: str, set_id: str, top: Top | None = None
    ) -> DealSet:
        return await self.of(await self.stored(set_id), me, language, top)

    async def stored(self, set_id: str) -> Deals:
        if deals := await self._sets.store.get(set_id):
            return deals
        raise Missing("no_such_deals")

    def share_url(self, deals: Deals) -> str:
        if not deals.day:
            return f"{self._services.share_url}/c/{deals.id}"
        past = "" if deals.day == today_at(self._services) else f"?date={deals.day}"
        return f"{self._services.share_url}/daily/{deals.game}{past}"

    async def of(self, deals: Deals, reader: Player | None, language: str, top: int | None) -> DealSet:
        services, store, now = self._services, self._sets.store, self._services.clock()
        made = None if deals.day else await store.challenge(deals.id)
        scored = await store.bot_scores(deals.id)
        bots = {level: scored.get(level, []) for level in self._sets.duplicate_of(deals.game).levels}
        played = (
            days_played(await store.attempts_of(reader.id), deals.game) if reader and deals.day else set()
        )

        def gather(connection: Connection) -> DealSet:
            own = standings.attempt(connection, deals, reader.id) if reader else None
            rows = comparison.standings(standings.finishers(connection, deals, top), own)
            return {
                "id": deals.id,
                "game": deals.game,
                "kind": deals.kind,
                "date": deals.day.isoformat() if deals.day else None,
                "title": made.title if made else None,
                "owner": made.owner if made else None,
                "own": bool(made and reader and made.owner_id == reader.id),
                "rules": services.games[deals.game].summary(deals.setup.rules),
                "share_url": self.share_url(deals),
                "parts": deals.parts,
                "closes_at": deals.closes_at,
                "open": deals.is_open(now),
                "now": now,
                "finished": len(rows) if top is None else standings.count_finished(connection, deals),
                "playing": standings.count_playing(connection, deals),
                "standings": rows,
                "me": comparison.own_result(own, reader.guest, bots, deals.is_open(now))
                if own and reader
                else None,
            }

        shown = await services.read_at_length(gather)
        if mine := shown["me"]:
            mine["streak"] = days.streak(played, today_at(services))
            mine["share"] = _to_share(shown, mine, language) if mine["state"] == "finished" else None
            # The node that began the bots' games may have stopped.
            if any(len(scores) < deals.parts for scores in bots.values()):
                self._sets.start_bots(deals)
        return shown


def _to_share(shown: DealSet, own: comparison.OwnResult, language: str) -> str:
    heading = text(
        language,
        f"hall.share.{shown['kind']}",
        game=Phrase(f"game.{shown['game']}"),
        name=shown["date"] or shown["title"] or "",
    )
    score = text(language, "hall.share.score", score=own["score"])
    return f"{heading.strip()}\n{comparison.squares(own['parts'])} {score}\n{shown['share_url']}"
