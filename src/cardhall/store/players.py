"""Finds players by id, by token and by name. The `accounts` feature is what adds and changes them."""

import hashlib
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from cardhall.hall.errors import Missing
from cardhall.hall.players import Player, name_key
from cardhall.store.database import Database
from cardhall.store.schema import players, sessions

IS_GUEST = players.c.name_key.is_(None)

_PLAYER = select(players.c.id, players.c.name, players.c.name_key, players.c.rating, players.c.rated_played)
_BY_ID = _PLAYER.where(players.c.id.in_(bindparam("ids", expanding=True)))
_BY_TOKEN = _PLAYER.join(sessions).where(sessions.c.token_hash == bindparam("hash"), ~players.c.banned)


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def by_id(self, player_ids: Collection[str]) -> dict[str, Player]:
        rows = await self._database.read(lambda c: c.execute(_BY_ID, {"ids": list(player_ids)}).all())
        return {row.id: player_from(row) for row in rows}

    async def by_token(self, token: str) -> Player | None:
        row = await self._database.read(lambda c: c.execute(_BY_TOKEN, {"hash": token_hash(token)}).first())
        return player_from(row) if row else None

    async def by_name(self, name: str) -> Player:
        """An account. To other players, a banned one is as if it did not exist."""
        query = _PLAYER.where(players.c.name_key == name_key(name), ~players.c.banned)
        if row := await self._database.read(lambda connection: connection.execute(query).first()):
            return player_from(row)
        raise Missing("no_such_player", name=name)

    async def live_tokens(self, token_hashes: Collection[str]) -> set[str]:
        query = select(sessions.c.token_hash).where(sessions.c.token_hash.in_(token_hashes))
        return await self._database.read(lambda connection: set(connection.scalars(query)))


def token_hash(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()


def player_from(row: Row[*tuple[Any, ...]]) -> Player:
    return Player(row.id, row.name, row.name_key is None, row.rating, row.rated_played > 0)


def lock_player(connection: Connection, player_id: str) -> bool:
    """Whether the player still exists. If so, they do until this transaction ends."""
    query = select(players.c.id).where(players.c.id == player_id).with_for_update(read=True, key_share=True)
    return connection.scalar(query) is not None
