"""Routes for the solo ladder."""

from fastapi import APIRouter

from cardhall.features.ladder import rules as solo
from cardhall.hall.adapter import Json, SoloLadder
from cardhall.hall.errors import Forbidden, Missing
from cardhall.hall.hall import new_id
from cardhall.hall.players import Player
from cardhall.hall.table import Terms
from cardhall.hall.timing import Pace
from cardhall.i18n import Refusal
from cardhall.server import bodies
from cardhall.server.context import Anyone, Context, Me, Services

router = APIRouter(prefix="/api/ladder")


def _ladder(services: Services, game: str) -> SoloLadder:
    if game not in services.ladders:
        raise Missing("no_such_game", game=game, games=", ".join(services.ladders))
    return services.ladders[game]


async def table_for(services: Services, player: Player, game: str, level: str, pace: Pace) -> str:
    """A new ladder game, unless the player has one to finish first."""
    ladder = _ladder(services, game)
    if player.guest:
        raise Forbidden("account_needed")
    if level not in ladder.anchors:
        raise Refusal("no_such_bot", level=level, levels=", ".join(ladder.anchors))
    services.rates.tables.charge(player.id)
    seats = ["me", *[level] * (ladder.seats - 1)]
    opened = await services.hall.opening(player, game, seats, Terms(pace, kind="ladder"), {"rules": {}})
    table_id = await services.store.solo.begin(player.id, game, ladder, new_id())
    await services.hall.open(table_id, opened)
    return table_id


@router.post("/{game}/tables")
async def play(game: str, body: bodies.LadderTable, context: Context, me: Me) -> Json:
    return {"id": await table_for(context, me, game, body.level, body.pace)}


@router.get("/{game}")
async def leaderboard(game: str, context: Context, me: Anyone) -> Json:
    ladder, store = _ladder(context, game), context.store.solo
    return {
        "anchors": dict(ladder.anchors),
        "start": solo.newcomer(ladder).rating,
        "min_games": solo.PROVISIONAL_GAMES,
        "idle_s": context.settings.timing.ladder_idle_s,
        "players": await store.leaderboard(game),
        "me": (await store.of(me.id, {game: ladder}, own=True)).get(game) if me else None,
    }
