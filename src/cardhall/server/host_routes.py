"""The routes by which a host arranges a table."""

from functools import partial

from cardhall.api.routes import Short, route
from cardhall.hall import hosting
from cardhall.hall.players import Player
from cardhall.hall.table import Admits
from cardhall.hall.text import optional_line
from cardhall.server.feature import Services
from cardhall.store.talk import set_title


class HostRoutes:
    def __init__(self, services: Services) -> None:
        self._services, self._hall = services, services.hall

    @route("POST /api/tables/{table_id}/seats")
    async def seat_bot(self, me: Player, table_id: str, *, seat: int, bot: Short | None = None) -> None:
        await self._hall.act(table_id, me, hosting.seat_bot, seat, bot)

    @route("POST /api/tables/{table_id}/keep")
    async def keep(self, me: Player, table_id: str, *, seat: int, name: Short | None = None) -> None:
        kept_for = (await self._services.store.players.by_name(name)).id if name else None
        await self._hall.act(table_id, me, hosting.keep_seat, seat, kept_for)

    @route("POST /api/tables/{table_id}/swap")
    async def swap(self, me: Player, table_id: str, *, seat: int, other: int) -> None:
        await self._hall.act(table_id, me, hosting.swap, seat, other)

    @route("POST /api/tables/{table_id}/admits")
    async def admit(self, me: Player, table_id: str, *, admits: Admits) -> None:
        await self._hall.act(table_id, me, hosting.admit, admits)

    @route("POST /api/tables/{table_id}/title", rate="chat")
    async def name(self, me: Player, table_id: str, *, title: Short) -> None:
        line = optional_line(title, hosting.TITLE_LENGTH, "title")
        store = partial(set_title, table_id=table_id, player_id=me.id, title=line, now=self._services.clock())
        await self._hall.together(store, {table_id: partial(hosting.name, player_id=me.id)})

    @route("POST /api/tables/{table_id}/remove", public=True)
    async def remove(self, me: Player, table_id: str, *, seat: int, player: Short | None = None) -> None:
        """For the host. That person cannot come back. With `player`, only if they are still in that seat."""
        await self._hall.act(table_id, me, hosting.remove, seat, player)

    @route("POST /api/tables/{table_id}/start")
    async def start(self, me: Player, table_id: str) -> None:
        await self._hall.act(table_id, me, hosting.start)

    @route("POST /api/tables/{table_id}/fill")
    async def fill(self, me: Player, table_id: str, *, bot: Short | None = None) -> None:
        await self._hall.act(table_id, me, hosting.fill, bot)
