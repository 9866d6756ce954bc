"""The routes for a table that several people share, which a device has no use for."""

import io
from typing import Any

from cardhall.api.routes import Aside, File, Short, route
from cardhall.hall import commands
from cardhall.hall.hall import Hall
from cardhall.hall.players import Player
from cardhall.hall.table_message import TableMessage


class CompanyRoutes:
    def __init__(self, hall: Hall, aside: Aside) -> None:
        self._hall, self._aside = hall, aside

    @route("POST /api/tables/{table_id}/join", public=True)
    async def join(self, me: Player, table_id: str, *, seat: int | None = None) -> TableMessage[Any]:
        """Without a `seat`, takes the first that is open. By default the game starts when none is."""
        await self._hall.join(table_id, me, commands.join, seat)
        return await self._hall.look(table_id, me)

    @route("POST /api/tables/{table_id}/chat", rate="chat")
    async def chat(
        self, me: Player, table_id: str, *, text: str | None = None, phrase: Short | None = None
    ) -> None:
        await self._hall.say(table_id, me, text, phrase)

    @route("GET /api/tables/{table_id}/qr.svg")
    async def link(self, me: Player, table_id: str) -> File[bytes]:
        return await self._aside(qr_code, (await self._hall.look(table_id, me))["share_url"])


def qr_code(link: str) -> File[bytes]:
    """*Slow.*"""
    import segno

    drawing = io.BytesIO()
    segno.make_qr(link).save(drawing, kind="svg", scale=6, light="white")
    return File(drawing.getvalue(), "image/svg+xml")
