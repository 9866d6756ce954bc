"""The coach's routes across a player's games: the list of them, and statistics."""

import time
from collections.abc import Mapping, Sequence

from pydantic import FiniteFloat

from cardhall.api.routes import route
from cardhall.hall.adapter import Json
from cardhall.hall.listing import PastGame
from cardhall.hall.players import Player
from cardhall.spades.coach.study import fair_pack
from cardhall.spades.coach.study.statistics import COUNTED_GAMES, rates, tally
from cardhall.spades.coach.study.storage import GameKey
from cardhall.spades.coach.study.studies import Studies
from cardhall.spades.coach.study.wire import Counted, GameList, Listed, Statistics

PAGE = 30

TALLIES_AT_A_TIME = 5
"""Games replayed from their logs in one request, so that none takes long."""

TREND_GAMES = 10
"""Games pooled in each point of a graph."""

Losses = Mapping[tuple[str, int], Mapping[str, float]]


class ProgressRoutes:
    def __init__(self, studies: Studies) -> None:
        self._studies, self._store = studies, studies.store

    @route("GET /api/coach/games")
    async def games(self, me: Player, before: FiniteFloat | None = None) -> GameList:
        """Newest first, leaving out practice."""
        past = await self._studies.games.past(me.id, "spades", before, PAGE + 1, practice=False)
        rows, losses = await self._store.studies(me.id), await self._store.losses(me.id)
        listed = [_played(game, losses) for game in past]
        listed += [
            _imported(row, losses)
            for row in rows
            if row["summary"] and (before is None or row["at"] < before)
        ]
        listed.sort(key=lambda game: -game["at"])
        return {
            "games": listed[:PAGE],
            "older": listed[PAGE - 1]["at"] if len(listed) > PAGE else None,
            "puzzles": await self._store.puzzle_counts(me.id, time.time()),
        }

    @route("GET /api/coach/statistics", public=True, large=True)
    async def statistics(self, me: Player) -> Statistics:
        """Each call counts a few more games, until none is `pending`."""
        pending = await self._tally_some(me)
        rows, losses = await self._store.studies(me.id), await self._store.losses(me.id)
        return await self._studies.aside(_statistics, rows, losses, pending)

    async def _tally_some(self, player: Player) -> int:
        """Each game is replayed from its log once. Gives how many are left."""
        rows = await self._store.studies(player.id)
        # A tally from 0.2.0 has nothing on the cards dealt, so that game is counted again.
        stale = [row for row in rows[:COUNTED_GAMES] if row["tally"] and "deals" not in row["tally"]]
        for row in stale[:TALLIES_AT_A_TIME]:
            study = await self._studies.open(player, row["game_id"])
            counts = await self._studies.aside(tally, study.game, row["seat"])
            await self._store.add_tally(study.key, row["at"], row["seat"], counts)
        if len(stale) > TALLIES_AT_A_TIME:
            return len(stale) - TALLIES_AT_A_TIME
        known = {row["game_id"] for row in rows}
        past = await self._studies.games.past(player.id, "spades", limit=COUNTED_GAMES, practice=False)
        new = [game for game in past if game["id"] not in known and game["outcome"] != "left"]
        counted = 0
        for place, game in enumerate(new):
            if counted == TALLIES_AT_A_TIME:
                return len(new) - place
            table = await self._studies.hall.table_of(game["id"], player)
            # A leaver settles a rated game at once, and the others may still be playing it out.
            if table.status != "playing":
                counts = await self._studies.aside(tally, table.state.game, game["seat"])
                await self._store.add_tally(
                    GameKey(player.id, table.id), game["ended_at"], game["seat"], counts
                )
                counted += 1
        return 0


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
        accuracy=rates([sums])["accuracy"],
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
        accuracy=rates([sums])["accuracy"],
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
    return Statistics(
        cards=fair_pack.compared(tallies),
        total=rates(tallies),
        games=counted,
        trend_games=TREND_GAMES,
        pending=pending,
    )
