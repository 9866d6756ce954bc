"""The routes for friends and blocks. Pages name a person by id, since a guest has no name of their own."""

from collections.abc import Callable

from sqlalchemy import Connection
from typing_extensions import TypedDict

from cardhall.api.routes import Short, route
from cardhall.features.friends import storage
from cardhall.features.friends.rules import Record
from cardhall.features.friends.storage import Friend, Person, Tie
from cardhall.hall.errors import Conflict
from cardhall.hall.players import Player
from cardhall.server.feature import Services


class Acquaintance(TypedDict):
    tie: Tie
    record: Record


class FriendWithRecord(Friend):
    record: Record


class Circle(TypedDict):
    friends: list[FriendWithRecord]
    asking: list[Person]
    asked: list[Person]
    blocked: list[Person]


class FriendRoutes:
    def __init__(self, services: Services) -> None:
        self._services, self._players, self._clock = services, services.store.players, services.clock

    @route("GET /api/friends", polled=True)
    async def circle(self, me: Player) -> Circle:
        def read(connection: Connection) -> Circle:
            friends = storage.friends(connection, me.id, self._clock())
            records = storage.records(connection, me.id, [friend["id"] for friend in friends])
            return {
                "friends": [FriendWithRecord(**friend, record=records[friend["id"]]) for friend in friends],
                "asking": storage.asking(connection, me.id),
                "asked": storage.asked(connection, me.id),
                "blocked": storage.blocked(connection, me.id),
            }

        return await self._services.read_at_length(read)

    @route("GET /api/friends/{player_id}")
    async def acquaintance(self, me: Player, player_id: str) -> Acquaintance:
        other_id = (await self._players.one(player_id)).id
        return await self._services.read_at_length(
            lambda connection: {
                "tie": storage.tie(connection, me.id, other_id),
                "record": storage.records(connection, me.id, [other_id])[other_id],
            }
        )

    @route("POST /api/friends/{player_id}", needs="account", rate="friend_requests")
    async def ask(self, me: Player, player_id: str) -> None:
        other = await self._players.one(player_id)
        if other.guest:
            raise Conflict("guest_friend", name=other.name)
        await self._write(storage.ask, me, other, self._clock())

    @route("POST /api/friends", needs="account", rate="friend_requests")
    async def ask_by_name(self, me: Player, *, name: Short) -> None:
        await self._write(storage.ask, me, await self._players.by_name(name), self._clock())

    @route("DELETE /api/friends/{player_id}")
    async def part(self, me: Player, player_id: str) -> None:
        await self._write(storage.part, me, await self._players.one(player_id))

    @route("POST /api/blocks/{player_id}")
    async def block(self, me: Player, player_id: str) -> None:
        await self._write(storage.block, me, await self._players.one(player_id), self._clock())

    @route("DELETE /api/blocks/{player_id}")
    async def unblock(self, me: Player, player_id: str) -> None:
        await self._write(storage.unblock, me, await self._players.one(player_id))

    @route("POST /api/players/{name:path}/block", public=True)
    async def block_by_name(self, me: Player, name: str) -> None:
        """Nothing more arrives from that account, and it cannot sit at your tables. It is not told."""
        await self._write(storage.block, me, await self._players.by_name(name), self._clock())

    @route("DELETE /api/players/{name:path}/block", public=True)
    async def unblock_by_name(self, me: Player, name: str) -> None:
        await self._write(storage.unblock, me, await self._players.by_name(name))

    async def _write(self, change: Callable[..., None], me: Player, other: Player, *more: float) -> None:
        await self._services.database.write(lambda connection: change(connection, me.id, other.id, *more))
