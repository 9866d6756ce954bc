"""Finds players by id, by token and by name, and their ties to each other. Features are what write them."""

import hashlib
from collections.abc import Collection, Sequence
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection, Row, Select, bindparam, exists, select

from cardhall.hall.admission import Ties
from cardhall.hall.errors import Forbidden, Missing
from cardhall.hall.players import Player, name_key
from cardhall.store.database import Database
from cardhall.store.schema import blocks, friendships, memberships, merged_guests, players, sessions

Role: TypeAlias = Literal["organiser", "member", "asking"]
MEMBERS = ("organiser", "member")

IS_GUEST = players.c.name_key.is_(None)

_PLAYER = select(*players.c["id", "name", "name_key", "rating", "rated_played", "operator", "avatar"])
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

    async def one(self, player_id: str) -> Player:
        if player_id.isalnum() and (found := await self.by_id([player_id])):
            return found[player_id]
        raise Missing("player_gone")

    async def ties(self, player_id: str, others: Collection[str]) -> Ties:
        queries = (
            friends_of(player_id).where(friendships.c.other_id.in_(others)),
            select(blocks.c.player_id).where(blocks.c.other_id == player_id, blocks.c.player_id.in_(others)),
            select(merged_guests.c.guest_id).filter_by(player_id=player_id),
            clubs_of(player_id),
        )
        return await self._database.read(lambda c: Ties(*(c.scalars(query).all() for query in queries)))

    async def role_in(self, club_id: str | None, player: Player | None) -> Role | None:
        if player is None or club_id is None or not club_id.isalnum():
            return None
        own = select(memberships.c.role).filter_by(club_id=club_id, player_id=player.id)
        role: Role | None = await self._database.value(own)
        return role

    async def require_member(self, club_id: str | None, player: Player | None) -> None:
        if await self.role_in(club_id, player) not in MEMBERS:
            raise Forbidden("members_only")

    async def banned_since(self, since: float) -> Sequence[str]:
        query = select(players.c.id).where(players.c.banned_at > since)
        return await self._database.read(lambda connection: connection.scalars(query).all())

    async def live_tokens(self, token_hashes: Collection[str]) -> set[str]:
        query = select(sessions.c.token_hash).where(sessions.c.token_hash.in_(token_hashes))
        return await self._database.read(lambda connection: set(connection.scalars(query)))


def friends_of(player_id: str) -> Select[str]:
    back = friendships.alias()
    is_mutual = exists().where(back.c.player_id == friendships.c.other_id, back.c.other_id == player_id)
    return (
        select(friendships.c.other_id).where(friendships.c.player_id == player_id, is_mutual).correlate(None)
    )


def clubs_of(player_id: str) -> Select[str]:
    return select(memberships.c.club_id).filter_by(player_id=player_id).where(memberships.c.role.in_(MEMBERS))


def blocked_by(player_id: str) -> Select[str]:
    return select(blocks.c.other_id).filter_by(player_id=player_id).correlate(None)


def token_hash(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()


def player_from(row: Row[*tuple[Any, ...]]) -> Player:
    return Player(
        row.id, row.name, row.name_key is None, row.rating, row.rated_played > 0, row.operator, row.avatar
    )


def lock_player(connection: Connection, player_id: str) -> bool:
    """Whether the player still exists. If so, they do until this transaction ends."""
    query = select(players.c.id).where(players.c.id == player_id).with_for_update(read=True, key_share=True)
    return connection.scalar(query) is not None
