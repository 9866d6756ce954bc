"""The routes by which a player comes, changes their name or password, and goes."""

import secrets
from contextlib import suppress

from typing_extensions import TypedDict

from cardhall.api.routes import Caller, Short, route
from cardhall.features.accounts.service import Credentials, Session
from cardhall.hall import commands
from cardhall.hall.errors import Conflict
from cardhall.hall.players import Player, Who, name_key
from cardhall.i18n import text
from cardhall.server.feature import Services
from cardhall.store.players import token_hash


class SignedIn(TypedDict):
    token: str
    player: Who


class SessionRoutes:
    def __init__(self, services: Services, credentials: Credentials) -> None:
        self._hall, self._games, self._rates = services.hall, services.store.games, services.rates
        self._credentials, self._store = credentials, credentials.store

    @route("POST /api/guests", public=True)
    async def new_guest(self, caller: Caller, *, name: Short | None = None) -> SignedIn:
        self._rates.new_players.charge(caller.address)
        session = None if name is None else await self._credentials.new_guest(name)
        while session is None:
            with suppress(Conflict):
                drawn = text(caller.language, "hall.guest_name", number=1000 + secrets.randbelow(9000))
                session = await self._credentials.new_guest(drawn)
        return _signed_in(session, caller)

    @route("POST /api/accounts", public=True)
    async def sign_up(self, caller: Caller, *, name: Short, password: str) -> SignedIn:
        """Sent with a guest's token, it makes that guest the account."""
        self._rates.new_players.charge(caller.address)
        self._rates.passwords.charge(caller.address)
        session = await self._credentials.sign_up(name, password, caller.player)
        await self._show_new_name(session.player)
        return _signed_in(session, caller)

    @route("POST /api/sessions", public=True)
    async def sign_in(
        self, caller: Caller, *, name: Short, password: str, bring_guest: bool = False
    ) -> SignedIn:
        """Sent with a guest's token, `bring_guest` moves that guest's seats and games to the account."""
        self._charge_guess(caller, name)
        session, before = await self._credentials.sign_in(name, password), caller.player
        if before and before.guest and bring_guest:
            await self._bring_along(before, session.player)
        elif before and before.id != session.player.id and caller.is_browser:
            await self._store.note_gone(before.id)
        return _signed_in(session, caller)

    @route("DELETE /api/sessions")
    async def sign_out(self, caller: Caller) -> None:
        # All of them, or an older cookie would sign the browser in again.
        await self._store.end_sessions([token_hash(token) for token in caller.tokens])
        caller.keep = ""

    @route("PATCH /api/me", rate="chat")
    async def rename(self, me: Player, *, name: Short) -> Who:
        renamed = await self._credentials.rename(me, name)
        await self._show_new_name(renamed)
        return renamed.to_json()

    @route("POST /api/me/password")
    async def change_password(self, me: Player, caller: Caller, *, old: str, new: str) -> SignedIn:
        self._charge_guess(caller, me.name)
        await self._credentials.confirm(me, old)
        await self._credentials.set_password(me, new)
        return _signed_in(await self._credentials.sign_in(me.name, new), caller)

    @route("POST /api/me/delete")
    async def delete(self, me: Player, caller: Caller, *, password: str = "") -> None:
        if not me.guest:
            self._charge_guess(caller, me.name)
            await self._credentials.confirm(me, password)
        await self._store.note_gone(me.id)
        for table in await self._games.unfinished(me.id, limit=None):
            await self._hall.act(table["id"], me, commands.leave)
        await self._store.delete(me.id)
        caller.keep = ""

    def _charge_guess(self, caller: Caller, name: str) -> None:
        self._rates.passwords.charge(caller.address)
        self._rates.sign_ins.charge(name_key(name))

    async def _show_new_name(self, player: Player) -> None:
        for table in await self._games.unfinished(player.id):
            await self._hall.act(table["id"], player, commands.note_new_name)

    async def _bring_along(self, guest: Player, account: Player) -> None:
        """The guest's token works until the last step, so if this is cut short it can be done again."""
        for table_id in await self._games.sat_at(guest.id):
            await self._hall.act(table_id, guest, commands.claim, account.id)
        await self._store.absorb_guest(guest.id, account.id)


def _signed_in(session: Session, caller: Caller) -> SignedIn:
    caller.keep = session.token
    return {"token": session.token, "player": session.player.to_json()}
