"""Signing up and signing in. Only hashes of passwords and tokens are stored."""

import asyncio
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from cardhall.features.accounts.storage import Account, AccountStore, Login
from cardhall.hall.errors import Conflict, Forbidden, Missing, Unavailable, Unidentified
from cardhall.hall.players import Player, clean_name, name_key
from cardhall.hall.text import composed
from cardhall.i18n import Refusal
from cardhall.store.players import token_hash

T = TypeVar("T")

PASSWORD_LENGTHS = range(8, 201)
HASHING_THREADS = 2
MAX_WAITING = 32


class Session(NamedTuple):
    token: str
    player: Player


class Credentials:
    def __init__(self, store: AccountStore, hasher: PasswordHasher) -> None:
        self.store = store
        self._hasher = hasher
        self._threads = ThreadPoolExecutor(HASHING_THREADS, "argon2")
        self._waiting = 0

    async def named(self, name: str) -> Account:
        account = await self.store.account(name_key(name))
        if account is None:
            raise Missing("no_such_player", name=name)
        return account

    async def new_guest(self, name: str) -> Session:
        token = secrets.token_urlsafe(32)
        name = await self._free_name(name)
        return Session(token, await self.store.add_guest(name, token_hash(token), time.time()))

    async def rename(self, player: Player, name: str) -> Player:
        if not player.guest:
            raise Forbidden("name_fixed")
        name = await self._free_name(name)
        await self.store.rename_guest(player.id, name)
        return Player(player.id, name, guest=True)

    async def sign_up(self, name: str, password: str, guest: Player | None) -> Session:
        name = await self._free_name(name)
        login = Login(name, name_key(name), await self._hash(password))
        token, guest_id = secrets.token_urlsafe(32), guest.id if guest else None
        player = await self.store.add_account(login, guest_id, token_hash(token), time.time())
        return Session(token, player)

    async def sign_in(self, name: str, password: str) -> Session:
        # Account names are public, so answering sooner for an unknown one gives nothing away.
        account = await self.store.account(name_key(name))
        if account is None or not await self._matches(account, password):
            raise Unidentified("wrong_password")
        if account.banned:
            raise Forbidden("banned")
        token = secrets.token_urlsafe(32)
        if not await self.store.add_session(account, token_hash(token), time.time()):
            raise Unidentified("wrong_password")
        return Session(token, account.player)

    async def confirm(self, player: Player, password: str) -> None:
        account = await self.store.account_of(player.id)
        if account is None:
            raise Forbidden("account_needed")
        if not await self._matches(account, password):
            raise Forbidden("wrong_current_password")

    async def set_password(self, player: Player, password: str) -> None:
        """Signs out every device."""
        await self.store.set_password(player.id, await self._hash(password))

    async def _free_name(self, typed: str) -> str:
        """Guests may share a name, but nobody may pass for an account."""
        name = clean_name(typed)
        if await self.store.account(name_key(name)):
            raise Conflict("name_taken")
        return name

    async def _hash(self, password: str) -> str:
        password = _as_typed(password)
        if len(password) not in PASSWORD_LENGTHS:
            raise Refusal("password_length", least=PASSWORD_LENGTHS[0], most=PASSWORD_LENGTHS[-1])
        return await self._slowly(lambda: self._hasher.hash(password))

    async def _matches(self, account: Account, password: str) -> bool:
        try:
            return await self._slowly(lambda: self._hasher.verify(account.password_hash, _as_typed(password)))
        except VerificationError:
            return False

    async def _slowly(self, work: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING:
            raise Unavailable("busy")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._waiting -= 1


def _as_typed(password: str) -> str:
    """One that is far too long becomes empty, which is nobody's password."""
    return composed(password, PASSWORD_LENGTHS[-1], "NFKC") or ""
