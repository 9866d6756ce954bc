"""The results on a set of deals, which the daily deal and challenges show alike."""

from datetime import date
from typing import Annotated, TypeAlias

from annotated_types import Interval
from sqlalchemy import Connection

from cardhall.api.routes import route
from cardhall.features.duplicate.rules import comparison, days
from cardhall.features.duplicate.rules.comparison import DealSet
from cardhall.features.duplicate.rules.deals import GRACE_S, Deals, daily_id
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
    """Those whose daily deal was finished in time."""
    own = (attempt for attempt in attempts if attempt["game"] == game and attempt["in_time"])
    return {date.fromisoformat(attempt["day"]) for attempt in own if attempt["day"]}


def streak_of(attempts: list[Json], game: str, today: date, now: float) -> int:
    """It stands while yesterday's deal can still be finished in time."""
    yesterday, played = today - days.ONE_DAY, days_played(attempts, game)
    in_grace = any(
        (row["set_id"], row["state"]) == (daily_id(game, yesterday), "playing")
        and row["began_at"] < row["closes_at"] > now - GRACE_S
        for row in attempts
    )
    return days.streak(played, today) or in_grace * days.streak(played, yesterday)


class Results:
    def __init__(self, services: Services, sets: DealSets) -> None:
        self._services, self._sets = services, sets

    @route("GET /api/deal-sets/{set_id}", polled=True, large=True)
    async def of_any_set(
        self, me: Player | None, language: str, set_id: str, top: Top | None = None
    ) -> DealSet:
        return await self.of(await self.stored(set_id, me), me, language, top)

    async def stored(self, set_id: str, reader: Player | None) -> Deals:
        if not (deals := await self._sets.store.get(set_id)):
            raise Missing("no_such_deals")
        if deals.club_id and not (reader and await self._sets.store.table_of(set_id, reader.id)):
            await self._services.store.players.require_member(deals.club_id, reader)
        return deals

    def share_url(self, deals: Deals) -> str:
        if not deals.day:
            return f"{self._services.share_url}/c/{deals.id}"
        past = "" if deals.day == today_at(self._services) else f"?date={deals.day}"
        return f"{self._services.share_url}/daily/{deals.game}{past}"

    async def of(self, deals: Deals, reader: Player | None, language: str, top: int | None) -> DealSet:
        services, store, now = self._services, self._sets.store, self._services.clock()
        made = None if deals.day else await store.challenge(deals.id)
        if reader and (own_table := await store.table_of(deals.id, reader.id)):
            await self._sets.work_out_gains(deals, own_table)
        scored = await store.bot_parts(deals.id)
        bots = {level: scored.get(level, []) for level in self._sets.duplicate_of(deals.game).levels}
        attempts = await store.attempts_of(reader.id) if reader and deals.day else []

        def gather(connection: Connection) -> DealSet:
            own = standings.attempt(connection, deals, reader.id, now) if reader else None
            rows = comparison.standings(standings.finishers(connection, deals, top), own)
            circle = (
                standings.finishers(connection, deals, circle_of=reader.id) if reader and deals.day else []
            )
            friends = comparison.standings(circle, own)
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
                "friends": [] if all(row["you"] for row in friends) else friends,
                "me": comparison.own_result(own, bots) if own else None,
            }

        shown = await services.read_at_length(gather)
        if mine := shown["me"]:
            mine["streak"] = streak_of(attempts, deals.game, today_at(services), now)
            mine["share"] = _to_share(shown, mine, services.games[deals.game].default_level, language)
            # The node that began the bots' games may have stopped.
            if any(len(scores) < deals.parts for scores in bots.values()):
                self._sets.start_bots(deals)
        return shown


def _to_share(shown: DealSet, own: comparison.OwnResult, level: str, language: str) -> str | None:
    """None until it is final. So it goes by one bot's scores, and not by a field that is still growing."""
    if own["bots"].get(level) is None:
        return None
    heading = text(
        language,
        f"hall.share.{shown['kind']}",
        game=Phrase(f"game.{shown['game']}"),
        name=shown["date"] or shown["title"] or "",
    )
    score = text(language, "hall.share.score", score=own["score"])
    return f"{heading.strip()}\n{comparison.squares(own['parts'], level)} {score}\n{shown['share_url']}"
