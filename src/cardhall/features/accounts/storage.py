"""Adds, changes and deletes guests, accounts and their sessions. Tokens and passwords arrive hashed."""

import secrets
from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, exc, exists, insert, select, update

from cardhall.hall.adapter import Json
from cardhall.hall.errors import Conflict
from cardhall.hall.players import Player
from cardhall.store import Store
from cardhall.store.database import rows_of
from cardhall.store.players import IS_GUEST, player_from
from cardhall.store.schema import chat, hand_over, players, seats, sessions, visits


class Account(NamedTuple):
    player: Player
    password_hash: str
    banned: bool


class Login(NamedTuple):
    name: str
    name_key: str
    password_hash: str


class AccountStore:
    def __init__(self, store: Store) -> None:
        self._database, self._hooks = store.database, store.hooks

    async def account(self, name_key: str) -> Account | None:
        return await self._account(players.c.name_key == name_key)

    async def account_of(self, player_id: str) -> Account | None:
        return await self._account((players.c.id == player_id) & ~IS_GUEST)

    async def _account(self, condition: Any) -> Account | None:
        row = await self._database.read(lambda c: c.execute(select(players).where(condition)).first())
        return Account(player_from(row), row.password_hash, row.banned) if row else None

    async def add_guest(self, name: str, token_hash: str, now: float) -> Player:
        def work(connection: Connection) -> Player:
            player_id = _add_player(connection, name, now)
            _add_session(connection, player_id, token_hash, now)
            return Player(player_id, name, guest=True)

        return await self._database.write(work)

    async def add_account(self, login: Login, guest_id: str | None, token_hash: str, now: float) -> Player:
        """A guest keeps their id, and so their history."""

        def work(connection: Connection) -> Player:
            is_guest = (players.c.id == guest_id) & IS_GUEST
            guest = connection.scalar(select(players.c.id).where(is_guest).with_for_update())
            player_id = guest or _add_player(connection, login.name, now)
            connection.execute(update(players).where(players.c.id == player_id).values(login._asdict()))
            _add_session(connection, player_id, token_hash, now)
            return Player(player_id, login.name, guest=False)

        try:
            return await self._database.write(work)
        except exc.IntegrityError as error:
            raise Conflict("name_taken") from error

    async def rename_guest(self, player_id: str, name: str) -> None:
        is_guest = (players.c.id == player_id) & IS_GUEST
        await self._database.execute(update(players).where(is_guest).values(name=name))

    async def add_session(self, account: Account, token_hash: str, now: float) -> bool:
        """False if the account was banned, or its password changed, since it was read."""

        def work(connection: Connection) -> bool:
            same = players.c.id == account.player.id, players.c.password_hash == account.password_hash
            if not connection.scalar(select(players.c.id).where(*same, ~players.c.banned).with_for_update()):
                return False
            _add_session(connection, account.player.id, token_hash, now)
            return True

        return await self._database.write(work)

    async def end_sessions(self, token_hashes: Collection[str]) -> None:
        def work(connection: Connection) -> None:
            ended = delete(sessions).where(sessions.c.token_hash.in_(token_hashes))
            for player_id in connection.scalars(ended.returning(sessions.c.player_id)).all():
                self._tell_signed_out(connection, player_id)

        await self._database.write(work)

    async def note_gone(self, player_id: str) -> None:
        """For a player whose browser is no longer theirs, though their session lasts."""
        await self._database.write(lambda connection: self._tell_signed_out(connection, player_id))

    def _tell_signed_out(self, connection: Connection, player_id: str) -> None:
        for hook in self._hooks:
            hook.signed_out(connection, player_id)

    async def absorb_guest(self, guest_id: str, account_id: str) -> None:
        def work(connection: Connection) -> None:
            connection.execute(delete(sessions).where(sessions.c.player_id == guest_id))
            hand_over(connection, (chat, visits), guest_id, account_id)
            for hook in self._hooks:
                hook.guest_merged(connection, guest_id, account_id)
            # A guest who played against the account keeps their name in that game.
            if not connection.scalar(select(exists().where(seats.c.player_id == guest_id))):
                self._delete(connection, guest_id)

        await self._database.write(work)

    async def set_password(self, player_id: str, password_hash: str) -> None:
        await self._change_and_sign_out(player_id, password_hash=password_hash)

    async def set_banned(self, player_id: str, banned: bool) -> None:
        await self._change_and_sign_out(player_id, banned=banned)

    async def _change_and_sign_out(self, player_id: str, **values: object) -> None:
        def work(connection: Connection) -> None:
            connection.execute(update(players).where(players.c.id == player_id).values(values))
            connection.execute(delete(sessions).where(sessions.c.player_id == player_id))
            self._tell_signed_out(connection, player_id)

        await self._database.write(work)

    async def delete(self, player_id: str) -> None:
        """Everything that is theirs goes with them. Other people's games keep a nameless seat."""
        await self._database.write(lambda connection: self._delete(connection, player_id))

    def _delete(self, connection: Connection, player_id: str) -> None:
        for hook in self._hooks:
            hook.player_deleted(connection, player_id)
        connection.execute(delete(players).where(players.c.id == player_id))

    async def joined_at(self, player_id: str) -> float:
        query = select(players.c.created_at).filter_by(id=player_id)
        return float(await self._database.read(lambda connection: connection.execute(query).scalar_one()))

    async def export(self, player_id: str) -> Json:
        said = select(chat.c.table_id.label("table"), *chat.c["at", "text", "phrase"]).order_by(chat.c.at)
        signed_in = select(sessions.c.created_at).order_by(sessions.c.created_at)
        return await self._database.read(
            lambda connection: {
                "chat": rows_of(connection, said.filter_by(player_id=player_id)),
                "signed_in_at": connection.scalars(signed_in.filter_by(player_id=player_id)).all(),
                "visited_at": connection.scalar(select(visits.c.at).filter_by(player_id=player_id)),
            }
        )


def _add_player(connection: Connection, name: str, now: float) -> str:
    player_id = secrets.token_hex(8)
    connection.execute(insert(players), {"id": player_id, "name": name, "created_at": now})
    return player_id


def _add_session(connection: Connection, player_id: str, token_hash: str, now: float) -> None:
    connection.execute(
        insert(sessions), {"token_hash": token_hash, "player_id": player_id, "created_at": now}
    )
