"""What the routes of the daily deal and of challenges share: a player's table, and the results."""

import re
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response
from sqlalchemy import Connection

from cardhall.features.duplicate.rules import comparison, days
from cardhall.features.duplicate.rules.comparison import DealSet
from cardhall.features.duplicate.service import Deals
from cardhall.features.duplicate.storage import standings
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Missing
from cardhall.hall.hall import new_id
from cardhall.hall.players import Player
from cardhall.hall.timing import Pace
from cardhall.i18n import Phrase, text
from cardhall.server.context import POLLED, Anyone, Context, Language, Services
from cardhall.server.replies import large_json

router = APIRouter(prefix="/api/deal-sets")

Top = Annotated[int | None, Query(ge=0, lt=2**31)]

_SET_ID = re.compile(r"[\w-]{1,100}", re.ASCII)


@router.get("/{set_id}", tags=[POLLED])
async def any_set(set_id: str, context: Context, me: Anyone, language: Language, top: Top = None) -> Response:
    return await results(context, await stored(context, set_id), me, language, top)


async def stored(services: Services, set_id: str) -> Deals:
    deals = await services.store.deal_sets.get(set_id) if _SET_ID.fullmatch(set_id) else None
    if deals is None:
        raise Missing("no_such_deals")
    return deals


async def table_for(services: Services, deals: Deals, player: Player, pace: Pace) -> str:
    """The player's one attempt. Its id is stored first, so that asking twice at once gives one table."""
    table_id = await services.store.deal_sets.begin_attempt(deals.id, player.id, new_id(), services.clock())
    await services.hall.open(table_id, services.deal_sets.opening(deals, player.id, pace))
    services.deal_sets.start_bots(deals)
    return table_id


def share_url(services: Services, deals: Deals) -> str:
    if not deals.day:
        return f"{services.share_url}/c/{deals.id}"
    past = "" if deals.day == services.today() else f"?date={deals.day}"
    return f"{services.share_url}/daily/{deals.game}{past}"


def days_played(attempts: list[Json], game: str) -> set[date]:
    """Those on which the daily deal was finished that same day."""
    own = (attempt for attempt in attempts if attempt["game"] == game and attempt["in_time"])
    return {date.fromisoformat(attempt["day"]) for attempt in own if attempt["day"]}


async def results(
    services: Services, deals: Deals, reader: Player | None, language: str, top: int | None
) -> Response:
    store, now = services.store.deal_sets, services.clock()
    made = None if deals.day else await store.challenge(deals.id)
    scored = await store.bot_scores(deals.id)
    bots = {level: scored.get(level, []) for level in services.deal_sets.duplicate_of(deals.game).levels}
    played = days_played(await store.attempts_of(reader.id), deals.game) if reader and deals.day else set()

    def gather(connection: Connection) -> tuple[Response, bool]:
        own = standings.attempt(connection, deals, reader.id) if reader else None
        rows = comparison.standings(standings.finishers(connection, deals, top), own)
        mine = comparison.own_result(own, reader.guest, bots, deals.is_open(now)) if own and reader else None
        shown: DealSet = {
            "id": deals.id,
            "game": deals.game,
            "kind": deals.kind,
            "date": deals.day.isoformat() if deals.day else None,
            "title": made.title if made else None,
            "owner": made.owner if made else None,
            "own": bool(made and reader and made.owner_id == reader.id),
            "rules": services.games[deals.game].summary(deals.setup.rules),
            "share_url": share_url(services, deals),
            "parts": deals.parts,
            "closes_at": deals.closes_at,
            "open": deals.is_open(now),
            "now": now,
            "finished": len(rows) if top is None else standings.count_finished(connection, deals),
            "playing": standings.count_playing(connection, deals),
            "standings": rows,
            "me": mine,
        }
        if mine:
            mine["streak"] = days.streak(played, services.today())
            mine["share"] = _to_share(shown, mine, language) if mine["state"] == "finished" else None
        return large_json(shown), own is not None

    reply, has_begun = await services.read_at_length(gather)
    # The node that began the bots' games may have stopped.
    if has_begun and any(len(scores) < deals.parts for scores in bots.values()):
        services.deal_sets.start_bots(deals)
    return reply


def _to_share(shown: DealSet, own: comparison.OwnResult, language: str) -> str:
    heading = text(
        language,
        f"hall.share.{shown['kind']}",
        game=Phrase(f"game.{shown['game']}"),
        name=shown["date"] or shown["title"] or "",
    )
    score = text(language, "hall.share.score", score=own["score"])
    return f"{heading.strip()}\n{comparison.squares(own['parts'])} {score}\n{shown['share_url']}"
