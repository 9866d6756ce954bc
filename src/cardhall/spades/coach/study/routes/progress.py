"""The coach's routes across a player's games: the list of them, and statistics."""

import time
from collections.abc import Mapping, Sequence
from typing import Annotated

from fastapi import APIRouter, Query, Response

from cardhall.hall.adapter import Json
from cardhall.hall.listing import PastGame
from cardhall.hall.players import Player
from cardhall.server.context import Context, Me, Services
from cardhall.spades.coach.routes.common import built_aside, reviews_of
from cardhall.spades.coach.study.statistics import COUNTED_GAMES, rates, tally
from cardhall.spades.coach.study.storage import GameKey
from cardhall.spades.coach.wire import Counted, Listed, Statistics

router = APIRouter(prefix="/api/coach")

PAGE = 30

TALLIES_AT_A_TIME = 5
"""Games replayed from their logs in one request, so that none takes long."""

TREND_GAMES = 10
"""Games pooled in each point of a graph."""

Losses = Mapping[tuple[str, int], Mapping[str, float]]


@router.get("/games")
async def games(
    context: Context, me: Me, before: Annotated[float | None, Query(allow_inf_nan=False)] = None
) -> Json:
    """Newest first, leaving out practice. `older` is the `before` of the next page, if there is one."""
    reviews = reviews_of(context)
    past = await context.store.games.past(me.id, "spades", before, PAGE + 1, practice=False)
    studies, losses = await reviews.studies(me.id), await reviews.losses(me.id)
    listed = [_played(game, losses) for game in past]
    listed += [
        _imported(row, losses) for row in studies if row["summary"] and (before is None or row["at"] < before)
    ]
    listed.sort(key=lambda game: -game["at"])
    return {
        "games": listed[:PAGE],
        "older": listed[PAGE - 1]["at"] if len(listed) > PAGE else None,
        "puzzles": await reviews.puzzle_counts(me.id, time.time()),
    }


def _played(past: PastGame, losses: Losses) -> Listed:
    sums = losses.get((past["id"], past["seat"]), {})
    return Listed(
        id=past["id"],
        at=past["ended_at"],
        imported=False,
        seat=past["seat"],
        outcome=past["outcome"],
        # The hall lists a score for each seat, and the first seats are one of each side.
        scores=past["scores"] and past["scores"][: len(set(past["sides"]))],
        players=past["seats"],
        hands_reviewed=int(sums.get("hands_reviewed", 0)),
        mistakes=int(sums.get("mistakes", 0)),
    )


def _imported(row: Json, losses: Losses) -> Listed:
    seat, summary = row["seat"], row["summary"]
    outcome = None
    if seat is not None and summary["winner"] is not None:
        outcome = "won" if summary["winner"] == seat % len(summary["scores"]) else "lost"
    sums = losses.get((row["game_id"], seat or 0), {})
    return Listed(
        id=row["game_id"],
        at=row["at"],
        imported=True,
        seat=seat,
        outcome=outcome,
        scores=summary["scores"],
        players=summary["players"],
        hands_reviewed=int(sums.get("hands_reviewed", 0)),
        mistakes=int(sums.get("mistakes", 0)),
    )


@router.get("/statistics")
async def statistics(context: Context, me: Me) -> Response:
    """Each call counts a few more games, until none is `pending`."""
    reviews = reviews_of(context)
    pending = await _tally_some(context, me)
    return await built_aside(
        context, _statistics, await reviews.studies(me.id), await reviews.losses(me.id), pending
    )


def _statistics(studies: Sequence[Json], losses: Losses, pending: int) -> Statistics:
    rows = [row for row in studies if row["tally"]][:COUNTED_GAMES][::-1]
    tallies = [row["tally"] | losses.get((row["game_id"], row["seat"]), {}) for row in rows]
    counted = [
        Counted(
            id=row["game_id"],
            at=row["at"],
            reviewed=counts.get("hands_reviewed") == counts["hands"],
            rates=rates([counts]),
            trend=rates(tallies[max(0, place + 1 - TREND_GAMES) : place + 1]),
        )
        for place, (row, counts) in enumerate(zip(rows, tallies, strict=True))
    ]
    return Statistics(total=rates(tallies), games=counted, trend_games=TREND_GAMES, pending=pending)


async def _tally_some(services: Services, player: Player) -> int:
    """Each game is replayed from its log once. Gives how many are left."""
    reviews = reviews_of(services)
    known = {row["game_id"] for row in await reviews.studies(player.id)}
    past = await services.store.games.past(player.id, "spades", limit=COUNTED_GAMES, practice=False)
    new = [game for game in past if game["id"] not in known and game["outcome"] != "left"]
    counted = 0
    for place, game in enumerate(new):
        if counted == TALLIES_AT_A_TIME:
            return len(new) - place
        table = await services.hall.table_of(game["id"], player)
        # A leaver settles a rated game at once, and the others may still be playing it out.
        if table.status != "playing":
            counts = await services.background.thread(tally, table.state.game, game["seat"])
            await reviews.add_tally(GameKey(player.id, table.id), game["ended_at"], game["seat"], counts)
            counted += 1
    return 0
