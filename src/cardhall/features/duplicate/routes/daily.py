"""The routes for the daily deal."""

import datetime
from functools import partial
from typing import Annotated

from pydantic import Strict
from typing_extensions import TypedDict

from cardhall.api.routes import Created, route
from cardhall.features.duplicate.routes.results import Results, Top, days_played, streak_of, today_at
from cardhall.features.duplicate.rules import days
from cardhall.features.duplicate.rules.comparison import AttemptState, DealSet
from cardhall.features.duplicate.rules.deals import Deals, daily_id
from cardhall.features.duplicate.service import DealSets
from cardhall.features.duplicate.storage import standings
from cardhall.features.duplicate.storage.deal_sets import DealSetStore
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Forbidden, Missing
from cardhall.hall.players import Player
from cardhall.hall.timing import Pace
from cardhall.server.feature import Services

PAST_DAYS = 30
"""How many days are listed, and can be played whether or not anyone played them at the time."""


class Progress(TypedDict):
    state: AttemptState
    table: str | None
    score: int | None


class Today(Progress):
    date: datetime.date
    """Of the deal that this player is offered."""
    streak: int


class PastDay(Progress):
    date: datetime.date
    ranked: bool
    finished: int


class Days(TypedDict):
    today: datetime.date
    guest_day: datetime.date
    """The latest that a guest may play."""
    streak: int
    best_streak: int
    days: list[PastDay]
    """Newest first."""


class Week(TypedDict):
    start: datetime.date
    end: datetime.date
    standings: list[standings.WeekRow]


class DailyRoutes:
    def __init__(self, services: Services, sets: DealSets, results: Results) -> None:
        self._services, self._sets, self._results = services, sets, results

    @route("POST /api/daily/{game}/tables", public=True, rate="tables")
    async def play(
        self,
        me: Player,
        game: str,
        *,
        pace: Pace = "normal",
        date: Annotated[datetime.date, Strict(False)] | None = None,
    ) -> Created:
        """Gives the player's table for the day, and the same one if they ask again.

        A guest gets the last day that is no longer being ranked.
        """
        deals = await self._deals_of(game, date or await self._day_for(game, me))
        if me.guest and await self._sets.store.is_being_ranked(deals, self._services.clock()):
            raise Forbidden("daily_for_accounts")
        return {"id": await self._sets.table_for(deals, me.id, pace)}

    @route("GET /api/daily/{game}", public=True, polled=True, large=True)
    async def results(
        self,
        me: Player | None,
        language: str,
        game: str,
        date: datetime.date | None = None,
        top: Top | None = None,
    ) -> DealSet:
        deals = await self._deals_of(game, date or await self._day_for(game, me))
        return await self._results.of(deals, me, language, top)

    @route("GET /api/daily/{game}/days")
    async def past_days(self, me: Player | None, game: str) -> Days:
        self._sets.duplicate_of(game)
        today = today_at(self._services)
        listed = {daily_id(game, day := today - back * days.ONE_DAY): day for back in range(PAST_DAYS)}
        attempts = await self._sets.store.attempts_of(me.id) if me else []
        played = days_played(attempts, game)
        counts = await self._services.read_at_length(partial(standings.ranked_counts, set_ids=list(listed)))
        past = [
            PastDay(
                **_progress(attempts, set_id),
                date=day,
                ranked=day in played and not (me and me.guest),
                finished=counts.get(set_id, 0),
            )
            for set_id, day in listed.items()
        ]
        return Days(
            today=today,
            guest_day=await day_for(self._services, self._sets.store, game, None),
            streak=streak_of(attempts, game, today, self._services.clock()),
            best_streak=days.best_streak(played),
            days=past,
        )

    @route("GET /api/daily/{game}/week")
    async def week(self, me: Player | None, game: str, date: datetime.date | None = None) -> Week:
        self._sets.duplicate_of(game)
        today = today_at(self._services)
        if date and date > today:
            raise Missing("no_such_day", date=date.isoformat())
        seven = days.week_of(date or today)
        read = partial(
            standings.week, set_ids=[daily_id(game, day) for day in seven], reader_id=me.id if me else ""
        )
        return {"start": seven[0], "end": seven[-1], "standings": await self._services.read_at_length(read)}

    async def _day_for(self, game: str, player: Player | None) -> datetime.date:
        if player is None:
            return today_at(self._services)
        return await day_for(self._services, self._sets.store, game, player)

    async def _deals_of(self, game: str, day: datetime.date) -> Deals:
        """A day is shuffled when it is first asked for."""
        self._sets.duplicate_of(game)
        store, today = self._sets.store, today_at(self._services)
        deals = await store.get(daily_id(game, day))
        if day > today or (deals is None and (today - day).days >= PAST_DAYS):
            raise Missing("no_such_day", date=day.isoformat())
        closes_at = days.end_of(day, self._services.settings.time_zone)
        if deals and (day < today or deals.closes_at == closes_at):
            return deals
        setup, parts = await self._sets.shuffle(game, {})
        fresh = Deals(daily_id(game, day), game, setup, parts, day, closes_at)
        return await store.add_daily(fresh, self._services.clock())


async def day_for(services: Services, store: DealSetStore, game: str, player: Player | None) -> datetime.date:
    """Anyone can be a new guest as often as they like, so a guest never plays cards that are being ranked."""
    today = today_at(services)
    if player and not player.guest:
        return today
    yesterdays = await store.get(daily_id(game, today - days.ONE_DAY))
    is_ranked = yesterdays is not None and await store.is_being_ranked(yesterdays, services.clock())
    return today - (1 + is_ranked) * days.ONE_DAY


def progress_on(
    day: datetime.date, attempts: list[Json], game: str, today: datetime.date, now: float
) -> Today:
    return Today(
        **_progress(attempts, daily_id(game, day)), date=day, streak=streak_of(attempts, game, today, now)
    )


def _progress(attempts: list[Json], set_id: str) -> Progress:
    for attempt in attempts:
        if attempt["set_id"] == set_id:
            return {"state": attempt["state"], "table": attempt["table_id"], "score": attempt["score"]}
    return {"state": "none", "table": None, "score": None}
