"""The routes by which a player comes, changes their name or password, and goes."""

import secrets
from contextlib import AbstractContextManager, suppress

from typing_extensions import TypedDict

from cardhall.api.routes import Caller, Short, route
from cardhall.features.accounts.guesses import Guesses
from cardhall.features.accounts.service import Members, Session
from cardhall.hall.errors import Conflict
from cardhall.hall.players import Avatar, Player, Who
from cardhall.i18n import text
from cardhall.server.feature import Services


class SignedIn(TypedDict):
    token: str
    player: Who


class Recoverable(TypedDict):
    recovery_code: str
    """It is shown this once."""


class SignedUp(SignedIn, Recoverable):
    pass


class SessionRoutes:
    def __init__(self, services: Services, members: Members) -> None:
        self._rates, self._members = services.rates, members
        self._guesses = Guesses(services.settings.limits.sign_ins_per_minute)

    @route("POST /api/guests", public=True)
    async def new_guest(self, caller: Caller, *, name: Short | None = None) -> SignedIn:
        self._rates.new_players.charge(caller.address)
        session = None if name is None else await self._members.new_guest(name)
        while session is None:
            with suppress(Conflict):
                drawn = text(caller.language, "hall.guest_name", number=1000 + secrets.randbelow(9000))
                session = await self._members.new_guest(drawn)
        return _signed_in(session, caller)

    @route("POST /api/accounts", public=True, door=True)
    async def sign_up(
        self, caller: Caller, *, name: Short, password: str, invitation: Short | None = None
    ) -> SignedUp:
        """Sent with a guest's token, it makes that guest the account."""
        self._rates.new_players.charge(caller.address)
        self._rates.passwords.charge(caller.address)
        return _signed_up(await self._members.sign_up(name, password, caller.player, invitation), caller)

    @route("POST /api/sessions", public=True, door=True)
    async def sign_in(
        self, caller: Caller, *, name: Short, password: str, bring_guest: bool = False
    ) -> SignedIn:
        """Sent with a guest's token, `bring_guest` moves that guest's seats and games to the account."""
        with self._guessing(caller, name):
            account, before = await self._members.check(name, password), caller.player
        if before and before.guest and bring_guest:
            return _signed_in(await self._members.sign_in_with(account, before), caller)
        is_displaced = before and before.id != account.player.id and caller.is_browser
        return _signed_in(await self._members.sign_in(account, before if is_displaced else None), caller)

    @route("DELETE /api/sessions", door=True)
    async def sign_out(self, caller: Caller) -> None:
        # All of them, or an older cookie would sign the browser in again.
        await self._members.sign_out(caller.tokens)
        caller.keep = ""

    @route("PATCH /api/me", rate="chat")
    async def rename(self, me: Player, *, name: Short) -> Who:
        return (await self._members.rename(me, name)).to_json()

    @route("POST /api/me/avatar", rate="chat")
    async def set_avatar(self, me: Player, *, avatar: Avatar | None) -> Who:
        return (await self._members.set_avatar(me, avatar)).to_json()

    @route("POST /api/me/password", needs="account")
    async def change_password(self, me: Player, caller: Caller, *, old: str, new: str) -> SignedIn:
        with self._guessing(caller, me.name):
            account = await self._members.confirm(me, old)
        return _signed_in(await self._members.change_password(account, new), caller)

    @route("POST /api/recoveries", door=True)
    async def recover(self, caller: Caller, *, name: Short, code: Short, password: str) -> SignedUp:
        with self._guessing(caller, name):
            return _signed_up(await self._members.recover(name, code, password), caller)

    @route("POST /api/me/recovery-code", needs="account")
    async def renew_code(self, me: Player, caller: Caller, *, password: str) -> Recoverable:
        with self._guessing(caller, me.name):
            account = await self._members.confirm(me, password)
        return {"recovery_code": await self._members.renew_code(account)}

    @route("POST /api/me/delete")
    async def delete(self, me: Player, caller: Caller, *, password: str = "") -> None:
        if not me.guest:
            with self._guessing(caller, me.name):
                await self._members.confirm(me, password)
        await self._members.delete(me)
        caller.keep = ""

    def _guessing(self, caller: Caller, name: str) -> AbstractContextManager[None]:
        self._rates.passwords.charge(caller.address)
        return self._guesses.trying(name, caller.address)


def _signed_in(session: Session, caller: Caller) -> SignedIn:
    caller.keep = session.token
    return {"token": session.token, "player": session.player.to_json()}


def _signed_up(session: Session, caller: Caller) -> SignedUp:
    return SignedUp(**_signed_in(session, caller), recovery_code=str(session.recovery_code))
