"""Routes for the daily deal."""

import datetime
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from cardhall.features.duplicate.routes import results as deal_sets
from cardhall.features.duplicate.routes.results import Top, days_played
from cardhall.features.duplicate.rules import days
from cardhall.features.duplicate.service import Deals, daily_id
from cardhall.features.duplicate.storage import standings
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Missing
from cardhall.hall.players import Player
from cardhall.server import bodies
from cardhall.server.context import POLLED, Anyone, Context, Language, Me, Services

router = APIRouter(prefix="/api/daily")

PAST_DAYS = 30
"""How many days are listed, and can be played whether or not anyone played them at the time."""

Day = Annotated[datetime.date | None, Query(alias="date")]


async def _deals_of(services: Services, game: str, day: datetime.date | None) -> Deals:
    """A day is shuffled when it is first asked for."""
    services.deal_sets.duplicate_of(game)
    store, today = services.store.deal_sets, services.today()
    day = day or today
    deals = await store.get(daily_id(game, day))
    if day > today or (deals is None and (today - day).days >= PAST_DAYS):
        raise Missing("no_such_day", date=day.isoformat())
    closes_at = days.end_of(day, services.settings.time_zone)
    if deals and (day < today or deals.closes_at == closes_at):
        return deals
    setup, parts = await services.deal_sets.shuffle(game, {})
    return await store.add_daily(
        Deals(daily_id(game, day), game, setup, parts, day, closes_at), services.clock()
    )


@router.post("/{game}/tables")
async def play(game: str, body: bodies.DailyTable, context: Context, me: Me) -> Json:
    context.rates.tables.charge(me.id)
    return {
        "id": await deal_sets.table_for(context, await _deals_of(context, game, body.date), me, body.pace)
    }


@router.get("/{game}", tags=[POLLED])
async def results(
    game: str, context: Context, me: Anyone, language: Language, day: Day = None, top: Top = None
) -> Response:
    return await deal_sets.results(context, await _deals_of(context, game, day), me, language, top)


@router.get("/{game}/days")
async def past_days(game: str, context: Context, me: Anyone) -> Json:
    context.deal_sets.duplicate_of(game)
    store, today = context.store.deal_sets, context.today()
    listed = {daily_id(game, day := today - back * days.ONE_DAY): day for back in range(PAST_DAYS)}
    attempts = await store.attempts_of(me.id) if me else []
    by_set, played = {attempt["set_id"]: attempt for attempt in attempts}, days_played(attempts, game)
    counts = await context.read_at_length(partial(standings.ranked_counts, set_ids=list(listed)))
    return {
        "today": today,
        "streak": days.streak(played, today),
        "best_streak": days.best_streak(played),
        "days": [
            _state(by_set.get(set_id))
            | {
                "date": day,
                "ranked": day in played and not (me and me.guest),
                "finished": counts.get(set_id, 0),
            }
            for set_id, day in listed.items()
        ],
    }


@router.get("/{game}/week")
async def week(game: str, context: Context, me: Anyone, day: Day = None) -> Json:
    context.deal_sets.duplicate_of(game)
    if day and day > context.today():
        raise Missing("no_such_day", date=day.isoformat())
    seven = days.week_of(day or context.today())
    set_ids = [daily_id(game, each) for each in seven]
    rows = await context.read_at_length(
        partial(standings.week, set_ids=set_ids, reader_id=me.id if me else "")
    )
    return {"start": seven[0], "end": seven[-1], "standings": rows}


async def today_for(services: Services, player: Player) -> Json:
    """By game: how far the player is with today's deal, and their streak."""
    attempts, today = await services.store.deal_sets.attempts_of(player.id), services.today()
    by_set = {attempt["set_id"]: attempt for attempt in attempts}
    return {
        game: _state(by_set.get(daily_id(game, today)))
        | {"streak": days.streak(days_played(attempts, game), today)}
        for game, adapter in services.games.items()
        if adapter.duplicate
    }


def _state(attempt: Json | None) -> Json:
    if attempt is None:
        return {"state": "none", "table": None, "score": None}
    return {"state": attempt["state"], "table": attempt["table_id"], "score": attempt["score"]}
