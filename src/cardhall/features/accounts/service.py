"""How a player comes, changes and goes. Each change is one transaction, with what it does to their tables."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from cardhall.features.accounts.passwords import Passwords
from cardhall.hall import commands
from cardhall.hall.errors import Forbidden, Unidentified
from cardhall.hall.events import Event
from cardhall.hall.players import Avatar, Player
from cardhall.hall.room import Decide
from cardhall.hall.table import Table
from cardhall.server.feature import Services
from cardhall.store.accounts import Account, AccountStore
from cardhall.store.erasure import erase
from cardhall.store.players import token_hash


class Session(NamedTuple):
    token: str
    player: Player
    recovery_code: str | None = None


class Members:
    def __init__(self, services: Services, passwords: Passwords) -> None:
        self._services, self._hall, self._games = services, services.hall, services.store.games
        self._store, self._passwords = AccountStore(services.store, services.clock), passwords

    async def new_guest(self, name: str) -> Session:
        name = await self._store.free_name(name)
        return await self._services.database.write(lambda c: self._start(c, self._store.add_guest(c, name)))

    async def rename(self, player: Player, name: str) -> Player:
        if not player.guest:
            raise Forbidden("name_fixed")
        name = await self._store.free_name(name)
        rename = partial(self._store.rename_guest, guest_id=player.id, name=name)
        await self._hall.together(rename, await self._in_company(player.id, commands.note_new_name))
        return replace(player, name=name)

    async def set_avatar(self, player: Player, avatar: Avatar | None) -> Player:
        change = partial(self._store.set_avatar, player_id=player.id, avatar=avatar)
        await self._hall.together(change, await self._in_company(player.id, commands.note_new_name))
        return replace(player, avatar=avatar)

    async def sign_up(
        self, name: str, password: str, before: Player | None, invitation: str | None
    ) -> Session:
        name, hashed = await self._store.free_name(name), await self._passwords.hash(password)
        guest_id = before.id if before and before.guest else None
        return await self._hall.together(
            lambda c: self._start_with_code(
                c, self._store.add_account(c, name, hashed, guest_id, invitation)
            ),
            await self._in_company(guest_id, commands.note_new_name) if guest_id else {},
        )

    async def check(self, name: str, password: str) -> Account:
        # Account names are public, so answering sooner for an unknown one gives nothing away.
        account = await self._store.find(name)
        if account is None or not await self._passwords.matches(account.password_hash, password):
            raise Unidentified("wrong_password")
        if account.banned:
            raise Forbidden("banned")
        return account

    async def confirm(self, player: Player, password: str) -> Account:
        account = await self._store.account_of(player.id)
        if account is None:
            raise Forbidden("account_needed")
        if not await self._passwords.matches(account.password_hash, password):
            raise Forbidden("wrong_current_password")
        return account

    async def sign_in(self, account: Account, displaced: Player | None) -> Session:
        """`displaced` is whoever had this browser until now."""

        def work(connection: Connection) -> Session:
            self._store.hold(connection, account)
            if displaced:
                self._store.note_gone(connection, displaced.id)
            return self._start(connection, account.player)

        return await self._services.database.write(work)

    async def sign_in_with(self, account: Account, guest: Player) -> Session:
        """The guest's seats, games and all else become the account's."""
        owner = account.player.id

        def work(connection: Connection) -> tuple[Session, list[str]]:
            self._store.hold(connection, account)
            return self._start(connection, account.player), self._store.absorb_guest(
                connection, guest.id, owner
            )

        both = set(await self._games.in_company(guest.id)).intersection(await self._games.in_company(owner))
        leaving = _at_each(both, commands.vacate, guest.id)
        for feature in self._services.features:
            for table_id, player_id in await feature.superseded(self._services, guest.id, owner):
                leaving |= _at_each([table_id], commands.vacate, player_id)
        session, claimed = await self._hall.together(work, leaving)
        await self._hall.follow(claimed)
        return session

    async def sign_out(self, tokens: Iterable[str]) -> None:
        hashes = [token_hash(token) for token in tokens]
        await self._services.database.write(partial(self._store.end_sessions, token_hashes=hashes))

    async def change_password(self, account: Account, password: str) -> Session:
        hashed = await self._passwords.hash(password)

        def work(connection: Connection) -> Session:
            self._store.hold(connection, account)
            self._store.set_password(connection, account.player.id, hashed)
            return self._start(connection, account.player)

        return await self._services.database.write(work)

    async def recover(self, name: str, code: str, password: str) -> Session:
        """A code works once, so the session comes with the next."""
        account, hashed = await self._store.find(name), await self._passwords.hash(password)
        if account is None:
            raise Unidentified("wrong_recovery_code")

        def work(connection: Connection) -> Session:
            self._store.spend_recovery_code(connection, account.player.id, code)
            if account.banned:
                raise Forbidden("banned")
            self._store.hold(connection, account)
            self._store.set_password(connection, account.player.id, hashed)
            return self._start_with_code(connection, account.player)

        return await self._services.database.write(work)

    async def renew_code(self, account: Account) -> str:
        def work(connection: Connection) -> str:
            self._store.hold(connection, account)
            return self._store.new_recovery_code(connection, account.player.id)

        return await self._services.database.write(work)

    async def delete(self, player: Player) -> None:
        services = self._services
        deleted, redacted = await self._hall.together(
            lambda connection: erase(
                connection, [player.id], services.features, services.games, services.clock()
            ),
            await self._in_company(player.id, commands.vacate),
        )
        await self._hall.follow([*deleted, *redacted])

    async def evict_banned(self) -> None:
        """A ban may come from the command line, which has no tables. A game played alone waits for them."""
        for player_id in await self._store.to_evict():
            done = partial(self._store.note_evicted, player_id=player_id)
            await self._hall.together(done, await self._in_company(player_id, commands.vacate))

    async def _in_company(
        self, player_id: str, command: Callable[[Table, str], list[Event]]
    ) -> dict[str, Decide]:
        return _at_each(await self._games.in_company(player_id), command, player_id)

    def _start(self, connection: Connection, player: Player) -> Session:
        token = secrets.token_urlsafe(32)
        self._store.add_session(connection, player.id, token_hash(token))
        return Session(token, player)

    def _start_with_code(self, connection: Connection, player: Player) -> Session:
        code = self._store.new_recovery_code(connection, player.id)
        return self._start(connection, player)._replace(recovery_code=code)


def _at_each(
    table_ids: Iterable[str], command: Callable[[Table, str], list[Event]], player_id: str
) -> dict[str, Decide]:
    return dict.fromkeys(table_ids, lambda table: command(table, player_id))
