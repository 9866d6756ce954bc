"""The routes for finding a table: public ones, who is online, and invitations."""

from typing_extensions import TypedDict

from cardhall.api.routes import Short, route
from cardhall.features.lobby.storage import LobbyStore, Online
from cardhall.hall import commands
from cardhall.hall.errors import Conflict
from cardhall.hall.listing import Listing
from cardhall.hall.players import Player
from cardhall.server.feature import Services

LISTED_FOR_S = 30 * 60


class PublicTables(TypedDict):
    tables: list[Listing]
    online: list[Online]


class Invited(TypedDict):
    name: str


class LobbyRoutes:
    def __init__(self, services: Services) -> None:
        self._services, self._clock = services, services.clock
        self._store = LobbyStore(services.database)

    @route("GET /api/lobby", polled=True)
    async def lobby(self, me: Player | None) -> PublicTables:
        node, now = self._services.hall.node, self._clock()
        present = await node.presence.seen_since(now - node.timing.host_away_s)
        tables = await self._services.store.games.public(now - LISTED_FOR_S, present)
        return {"tables": tables, "online": await self._online_besides(me)}

    @route("POST /api/me/visible", rate="chat", needs="account")
    async def be_seen(self, me: Player, *, visible: bool) -> None:
        await self._store.set_visible(me.id, visible, self._clock())

    @route("POST /api/tables/{table_id}/invitations", rate="chat")
    async def invite(self, me: Player, table_id: str, *, name: Short) -> Invited:
        """One to someone who has blocked the sender is stored, and never shown."""
        table = await self._services.hall.table_of(table_id, me)
        commands.require_waiting(table)
        invitee = await self._services.store.players.by_name(name)
        if table.seats_of(invitee.id):
            raise Conflict("already_seated", name=invitee.name)
        if invitee.id in table.terms.removed:
            raise Conflict("was_removed")
        if not await self._store.invite(table_id, invitee.id, me.id, self._clock()):
            raise Conflict("invitation_declined", name=invitee.name)
        return {"name": invitee.name}

    @route("DELETE /api/invitations/{table_id}")
    async def decline(self, me: Player, table_id: str) -> None:
        if table_id.isalnum():
            await self._store.decline(table_id, me.id)

    async def _online_besides(self, player: Player | None) -> list[Online]:
        """Asking also shows the player as online, if they allow it."""
        if player and not player.guest:
            await self._store.note_online(player.id, self._clock())
        return await self._store.online(player.id if player else None, self._clock())
