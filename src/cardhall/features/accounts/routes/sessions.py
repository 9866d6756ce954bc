"""Routes for guests, accounts and one's own data."""

import secrets
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from pydantic import FiniteFloat

from cardhall.features.accounts.service import Session, token_hash
from cardhall.features.duplicate.routes import daily
from cardhall.features.lobby import routes as people
from cardhall.hall import commands
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Conflict, Forbidden
from cardhall.hall.players import Player, name_key
from cardhall.i18n import text
from cardhall.server import bodies, tokens
from cardhall.server.context import Anyone, Context, Language, Me, Services, address_of

router = APIRouter(prefix="/api")


def _signed_in(session: Session, request: Request, response: Response) -> Json:
    tokens.set_cookie(request, response, session.token)
    return {"token": session.token, "player": session.player.to_json()}


def _charge_guess(services: Services, request: Request, name: str) -> None:
    services.rates.passwords.charge(address_of(request))
    services.rates.sign_ins.charge(name_key(name))


@router.post("/guests")
async def new_guest(
    body: bodies.Name, request: Request, response: Response, context: Context, language: Language
) -> Json:
    context.rates.new_players.charge(address_of(request))
    session = None if body.name is None else await context.accounts.new_guest(body.name)
    while session is None:
        with suppress(Conflict):
            number = 1000 + secrets.randbelow(9000)
            session = await context.accounts.new_guest(text(language, "hall.guest_name", number=number))
    return _signed_in(session, request, response)


@router.post("/accounts")
async def sign_up(
    body: bodies.Credentials, request: Request, response: Response, context: Context, guest: Anyone
) -> Json:
    context.rates.new_players.charge(address_of(request))
    context.rates.passwords.charge(address_of(request))
    session = await context.accounts.sign_up(body.name, body.password, guest)
    await _show_new_name(context, session.player)
    return _signed_in(session, request, response)


async def _show_new_name(services: Services, player: Player) -> None:
    for table in await services.store.games.unfinished(player.id):
        await services.hall.act(table["id"], player, commands.note_new_name)


@router.post("/sessions")
async def sign_in(
    body: bodies.SignIn, request: Request, response: Response, context: Context, before: Anyone
) -> Json:
    _charge_guess(context, request, body.name)
    session = await context.accounts.sign_in(body.name, body.password)
    if before and before.guest and body.bring_guest:
        await _bring_along(context, before, session.player)
    elif before and before.id != session.player.id and tokens.bearer_token(request) is None:
        await context.store.queue.leave(before.id)
    return _signed_in(session, request, response)


async def _bring_along(services: Services, guest: Player, account: Player) -> None:
    """The guest's token works until the last step, so if this is cut short it can be done again."""
    for table_id in await services.store.games.sat_at(guest.id):
        await services.hall.act(table_id, guest, commands.claim, account.id)
    await services.store.players.absorb_guest(guest.id, account.id)


@router.delete("/sessions")
async def sign_out(request: Request, response: Response, context: Context) -> Json:
    bearer = tokens.bearer_token(request)
    # An older cookie of this hall's would otherwise sign the browser in again.
    ended = tokens.cookie_tokens(request) if bearer is None else [bearer]
    await context.store.players.end_sessions([token_hash(token) for token in ended])
    response.delete_cookie(tokens.own_cookie(request))
    return {}


@router.get("/me")
async def who_am_i(context: Context, me: Me) -> Json:
    return me.to_json() | {
        "tables": await context.store.games.unfinished(me.id),
        "daily": await daily.today_for(context, me),
        "invitations": await people.invitations_to(context, me),
        "visible": not me.guest and await context.store.people.is_visible(me.id),
    }


@router.patch("/me")
async def change(body: bodies.Changes, context: Context, me: Me) -> Json:
    context.rates.chat.charge(me.id)
    if body.visible is not None and me.guest:
        raise Forbidden("account_needed")
    if body.name is not None or body.visible is None:
        me = await context.accounts.rename(me, body.name or "")
        await _show_new_name(context, me)
    if body.visible is not None:
        await context.store.people.set_visible(me.id, body.visible, context.clock())
    return me.to_json()


@router.post("/me/password")
async def change_password(
    body: bodies.NewPassword, request: Request, response: Response, context: Context, me: Me
) -> Json:
    _charge_guess(context, request, me.name)
    await context.accounts.confirm(me, body.old)
    await context.accounts.set_password(me, body.new)
    return _signed_in(await context.accounts.sign_in(me.name, body.new), request, response)


@router.get("/me/profile")
async def own_profile(context: Context, me: Me) -> Json:
    games = context.store.games
    solo = await context.store.solo.of(me.id, context.ladders, own=True)
    return me.to_json() | await games.profile(me.id) | {"games": await games.past(me.id), "solo": solo}


@router.get("/me/games")
async def past_games(
    context: Context,
    me: Me,
    game: str | None = None,
    before: FiniteFloat | None = None,
    practice: bool = True,
) -> Json:
    if game is not None:
        context.hall.game_named(game)
    return {"games": await context.store.games.past(me.id, game, before, practice=practice)}


@router.post("/me/delete")
async def delete_me(
    body: bodies.Password, request: Request, response: Response, context: Context, me: Me
) -> Json:
    if not me.guest:
        _charge_guess(context, request, me.name)
        await context.accounts.confirm(me, body.password)
    await context.store.queue.leave(me.id)
    for table in await context.store.games.unfinished(me.id, limit=None):
        await context.hall.act(table["id"], me, commands.leave)
    await context.store.players.delete(me.id)
    response.delete_cookie(tokens.own_cookie(request))
    return {}
