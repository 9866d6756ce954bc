"""Guests, accounts and their sessions. Tokens and passwords arrive here already hashed."""

import secrets
from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, Row, bindparam, delete, exc, exists, insert, select, update

from cardhall.features.rated.rules.rating import Skill
from cardhall.hall.errors import Conflict
from cardhall.hall.players import Player
from cardhall.store.database import Database
from cardhall.store.schema import metadata, players, queue, seats, sessions

_PLAYER = select(players.c.id, players.c.name, players.c.name_key, players.c.rating)
_BY_ID = _PLAYER.where(players.c.id.in_(bindparam("ids", expanding=True)))
_BY_TOKEN = _PLAYER.join(sessions).where(sessions.c.token_hash == bindparam("hash"), ~players.c.banned)


class Account(NamedTuple):
    player: Player
    password_hash: str
    banned: bool


class Login(NamedTuple):
    name: str
    name_key: str
    password_hash: str


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def by_id(self, player_ids: Collection[str]) -> dict[str, Player]:
        rows = await self._database.read(lambda c: c.execute(_BY_ID, {"ids": list(player_ids)}).all())
        return {row.id: _player(row) for row in rows}

    async def by_token(self, token_hash: str) -> Player | None:
        row = await self._database.read(lambda c: c.execute(_BY_TOKEN, {"hash": token_hash}).first())
        return _player(row) if row else None

    async def live_tokens(self, token_hashes: Collection[str]) -> set[str]:
        query = select(sessions.c.token_hash).where(sessions.c.token_hash.in_(token_hashes))
        return await self._database.read(lambda connection: set(connection.scalars(query)))

    async def account(self, name_key: str) -> Account | None:
        return await self._account(players.c.name_key == name_key)

    async def account_of(self, player_id: str) -> Account | None:
        return await self._account((players.c.id == player_id) & players.c.name_key.is_not(None))

    async def _account(self, condition: Any) -> Account | None:
        row = await self._database.read(lambda c: c.execute(select(players).where(condition)).first())
        return Account(_player(row), row.password_hash, row.banned) if row else None

    async def add_guest(self, name: str, token_hash: str, now: float) -> Player:
        def work(connection: Connection) -> Player:
            player_id = _add_player(connection, name, now)
            _add_session(connection, player_id, token_hash, now)
            return Player(player_id, name, guest=True)

        return await self._database.write(work)

    async def add_account(self, login: Login, guest_id: str | None, token_hash: str, now: float) -> Player:
        """A guest keeps their id, and so their history."""

        def work(connection: Connection) -> Player:
            is_guest = (players.c.id == guest_id) & players.c.name_key.is_(None)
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
        is_guest = (players.c.id == player_id) & players.c.name_key.is_(None)
        await self._database.write(lambda c: c.execute(update(players).where(is_guest).values(name=name)))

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
        """Their players leave the queue too, or they would be seated at a table that they cannot see."""

        def work(connection: Connection) -> None:
            ended = sessions.c.token_hash.in_(token_hashes)
            connection.execute(
                delete(queue).where(queue.c.player_id.in_(select(sessions.c.player_id).where(ended)))
            )
            connection.execute(delete(sessions).where(ended))

        await self._database.write(work)

    async def absorb_guest(self, guest_id: str, account_id: str) -> None:
        """Every row of the guest's becomes the account's, but where the account has such a row already."""

        def work(connection: Connection) -> None:
            connection.execute(delete(sessions).where(sessions.c.player_id == guest_id))
            for table in metadata.tables.values():
                for key in table.foreign_keys:
                    if key.column is players.c.id:
                        _hand_over(connection, key.parent, guest_id, account_id)
            # A guest who played against the account keeps their name in that game.
            is_unseated = ~exists().where(seats.c.player_id == guest_id)
            connection.execute(delete(players).where(players.c.id == guest_id, is_unseated))

        await self._database.write(work)

    async def set_password(self, player_id: str, password_hash: str) -> None:
        await self._change_and_sign_out(player_id, password_hash=password_hash)

    async def set_banned(self, player_id: str, banned: bool) -> None:
        await self._change_and_sign_out(player_id, banned=banned)

    async def _change_and_sign_out(self, player_id: str, **values: object) -> None:
        def work(connection: Connection) -> None:
            connection.execute(update(players).where(players.c.id == player_id).values(values))
            connection.execute(delete(sessions).where(sessions.c.player_id == player_id))
            connection.execute(delete(queue).where(queue.c.player_id == player_id))

        await self._database.write(work)

    async def delete(self, player_id: str) -> None:
        """Everything that is theirs goes with them. Other people's games keep a nameless seat."""
        await self._database.write(lambda c: c.execute(delete(players).where(players.c.id == player_id)))


def _player(row: Row[*tuple[Any, ...]]) -> Player:
    return Player(row.id, row.name, row.name_key is None, row.rating)


def _hand_over(connection: Connection, column: Column[str], guest_id: str, account_id: str) -> None:
    table, moved = column.table, [column == guest_id]
    if column.primary_key:
        own = table.alias()
        same_key = (own.c[key.name] == (account_id if key is column else key) for key in table.primary_key)
        moved.append(~exists().where(*same_key))
    connection.execute(update(table).where(*moved).values({column: account_id}))


def _add_player(connection: Connection, name: str, now: float) -> str:
    player_id = secrets.token_hex(8)
    unrated = {"rating": 0.0, "rated_played": 0, "rated_won": 0, "rated_streak": 0, "queue_after": 0.0}
    who = {"id": player_id, "name": name, "created_at": now, "banned": False}
    connection.execute(insert(players), who | unrated | Skill()._asdict())
    return player_id


def _add_session(connection: Connection, player_id: str, token_hash: str, now: float) -> None:
    connection.execute(
        insert(sessions), {"token_hash": token_hash, "player_id": player_id, "created_at": now}
    )
