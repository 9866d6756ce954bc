"""Routes for finding a game: what the hall offers, public tables, the rated queue and the ladder."""

from dataclasses import asdict

from fastapi import APIRouter, Request, Response

from cardhall import __version__
from cardhall.features.accounts.service import PASSWORD_LENGTHS
from cardhall.features.achievements import rules as settlement
from cardhall.features.lobby import routes as people
from cardhall.hall import chat, commands
from cardhall.hall.adapter import Json, seating_offer
from cardhall.hall.errors import Forbidden
from cardhall.hall.players import NAME_LENGTHS
from cardhall.i18n import Refusal
from cardhall.server import bodies, tokens
from cardhall.server.context import POLLED, Anyone, Context, Me, token_of

router = APIRouter(prefix="/api")

LISTED_FOR_S = 30 * 60


@router.get("/hall")
async def about(request: Request, response: Response, context: Context, me: Anyone) -> Json:
    """Every page starts with this request, so it is the one that renews a cookie."""
    if (token := token_of(request)) and tokens.bearer_token(request) is None:
        tokens.set_cookie(request, response, token)
    games, timing = context.games, context.settings.timing
    with_pages = {package.name for package in context.settings.games if package.web}
    return {
        "version": __version__,
        "me": me.to_json() if me else None,
        "signed_out": me is None and tokens.own_cookie(request) in request.cookies,
        "games": {
            name: {
                **seating_offer(game),
                "web": name in with_pages,
                "daily": game.duplicate is not None,
                "ladder": asdict(game.solo_ladder) if game.solo_ladder else None,
            }
            for name, game in games.items()
        },
        "today": context.today(),
        "offline_bytes": context.settings.offline and context.settings.offline.size,
        "rated_game": context.settings.ladder.game,
        "rated": {
            "clock_s": timing.rated_clock_s,
            "away_s": timing.away_s,
            "missed_turns": commands.EXPIRIES_TO_LEAVE,
            "ticket_s": timing.ticket_s,
        },
        "phrases": chat.PHRASES,
        "achievements": [
            *settlement.ACHIEVEMENTS,
            *(name for g in games.values() for name in g.achievements),
        ],
        "limits": {
            "chat_length": chat.MAX_LENGTH,
            "name_length": NAME_LENGTHS[-1],
            "password_length": PASSWORD_LENGTHS[0],
        },
    }


@router.get("/lobby", tags=[POLLED])
async def lobby(context: Context, me: Anyone) -> Json:
    now = context.clock()
    present = await context.hall.node.presence.seen_since(now - context.settings.timing.host_away_s)
    return {
        "tables": await context.store.games.lobby(now - LISTED_FOR_S, present),
        "online": await people.online_besides(context, me),
        "waiting": await context.store.queue.size(now - context.settings.timing.ticket_s),
    }


@router.get("/leaderboard")
async def leaderboard(context: Context) -> Json:
    return {"players": await context.store.games.leaderboard()}


@router.get("/players/{name:path}")
async def profile(name: str, context: Context) -> Json:
    player, games = await context.accounts.in_good_standing(name), context.store.games
    # An unrated table's id is its invitation, so only rated games are listed for strangers.
    return (
        player.to_json()
        | await games.profile(player.id)
        | {"games": await games.past(player.id, rated_only=True)}
        | {"solo": await context.store.solo.of(player.id, context.ladders, own=False)}
    )


@router.get("/queue")
async def queue_status(context: Context, me: Me) -> Json:
    if me.guest:
        raise Forbidden("account_needed")
    return {**await context.store.queue.status(me.id, context.clock(), context.settings.timing.ticket_s)}


@router.post("/queue")
async def join_queue(body: bodies.Partner, context: Context, me: Me) -> Json:
    if me.guest:
        raise Forbidden("account_needed")
    partner = await context.accounts.in_good_standing(body.partner) if body.partner else None
    if partner and partner.id == me.id:
        raise Refusal("own_partner")
    await context.store.queue.join(me.id, partner.id if partner else None, context.clock())
    return await queue_status(context, me)


@router.delete("/queue")
async def leave_queue(context: Context, me: Me) -> Json:
    await context.store.queue.leave(me.id)
    return await queue_status(context, me)
