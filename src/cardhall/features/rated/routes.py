"""The routes for the rated queue and its leaders."""

from typing_extensions import TypedDict

from cardhall.api.routes import Short, route
from cardhall.features.rated.storage import ledger
from cardhall.features.rated.storage.queue import QueueStatus, QueueStore
from cardhall.hall.players import Player
from cardhall.i18n import Refusal
from cardhall.server.feature import Services


class Leaders(TypedDict):
    players: list[ledger.Leader]


class QueueSize(TypedDict):
    waiting: int


class RatedRoutes:
    def __init__(self, services: Services, ticket_s: float) -> None:
        self._services, self._ticket_s = services, ticket_s
        self._queue = QueueStore(services.database)

    @route("GET /api/leaderboard")
    async def leaders(self) -> Leaders:
        return {"players": await ledger.leaders(self._services.database)}

    @route("GET /api/queue/size", polled=True)
    async def size(self) -> QueueSize:
        return {"waiting": await self._queue.size(self._services.clock() - self._ticket_s)}

    @route("GET /api/queue", needs="account")
    async def status(self, me: Player) -> QueueStatus:
        return await self._queue.status(me.id, self._services.clock(), self._ticket_s)

    @route("POST /api/queue", needs="account")
    async def join(self, me: Player, *, partner: Short | None = None) -> QueueStatus:
        partner_id = (await self._services.store.players.by_name(partner)).id if partner else None
        if partner_id == me.id:
            raise Refusal("own_partner")
        now = self._services.clock()
        await self._queue.join(me.id, partner_id, now)
        return await self._queue.status(me.id, now, self._ticket_s)

    @route("DELETE /api/queue", needs="account")
    async def leave(self, me: Player) -> QueueStatus:
        await self._queue.leave(me.id)
        return await self.status(me)
