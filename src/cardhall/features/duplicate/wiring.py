"""The daily deal and challenges as the hall installs them."""

from datetime import date
from functools import partial
from pathlib import Path

from typing_extensions import TypedDict

from cardhall.api.home import Lines
from cardhall.features.duplicate.routes.challenges import ChallengeRoutes
from cardhall.features.duplicate.routes.daily import DailyRoutes, Today, day_for, progress_on
from cardhall.features.duplicate.routes.results import Results, today_at
from cardhall.features.duplicate.rules.deals import GRACE_S, KINDS
from cardhall.features.duplicate.service import DealSets, SamePlay
from cardhall.features.duplicate.storage import hooks, schema, standings
from cardhall.features.duplicate.storage.deal_sets import ClubChallenge, DealSetStore
from cardhall.hall.players import Player
from cardhall.server.feature import Feature, Services


class Offer(TypedDict):
    daily_games: list[str]
    today: date
    daily_grace_s: int


class Front(TypedDict):
    daily: dict[str, Today]
    """By game."""


class ClubPart(TypedDict):
    challenges: list[ClubChallenge]


class Duplicate(Feature):
    web = Path(__file__).with_name("web")
    tables = (
        schema.deal_sets,
        schema.challenges,
        schema.attempts,
        schema.part_scores,
        schema.bot_moves,
        schema.bot_scores,
    )
    uncounted_kinds = KINDS
    table_opened = staticmethod(hooks.begin)
    table_changed = staticmethod(hooks.keep_current)
    player_renaming = staticmethod(hooks.keep_listed_name)
    guest_merged = staticmethod(hooks.merge)
    add_to_past_games = staticmethod(hooks.add_scores)
    player_deleted = staticmethod(hooks.redact_challenges)

    def routes(self, services: Services) -> list[object]:
        sets = DealSets(services.hall, DealSetStore(services.database))
        results = Results(services, sets)
        return [results, DailyRoutes(services, sets, results), ChallengeRoutes(services, sets, results)]

    def organisers(self, services: Services) -> dict[str, SamePlay]:
        return dict.fromkeys(KINDS, SamePlay(DealSetStore(services.database)))

    async def offer(self, services: Services) -> Offer:
        return {"daily_games": _games(services), "today": today_at(services), "daily_grace_s": GRACE_S}

    async def front(self, services: Services, player: Player) -> Front:
        store = DealSetStore(services.database)
        attempts, now = await store.attempts_of(player.id), services.clock()
        shown = {game: await day_for(services, store, game, player) for game in _games(services)}
        return {
            "daily": {
                game: progress_on(day, attempts, game, today_at(services), now) for game, day in shown.items()
            }
        }

    async def club(self, services: Services, club_id: str) -> ClubPart:
        return {"challenges": await DealSetStore(services.database).challenges_in(club_id, services.clock())}

    async def superseded(self, services: Services, guest_id: str, account_id: str) -> list[tuple[str, str]]:
        return await services.database.read(lambda c: hooks.superseded(c, guest_id, account_id))

    async def export(self, services: Services, player: Player) -> Lines:
        store = DealSetStore(services.database)
        parts = await services.read_at_length(partial(standings.parts_of_player, player_id=player.id))
        attempts = [
            {
                "deal_set": row["set_id"],
                "date": row["day"],
                "table": row["table_id"],
                "parts": parts[row["table_id"]],
            }
            | {key: row[key] for key in ("game", "state", "in_time", "score")}
            for row in await store.attempts_of(player.id)
        ]
        challenges = await store.challenges_of(player.id, services.clock(), limit=None)
        return {"attempts": attempts, "challenges": challenges}


def _games(services: Services) -> list[str]:
    return [name for name, game in services.games.items() if game.duplicate]
