"""The routes for the hall's name, notice and invitations, and for the log."""

from functools import partial
from typing import Annotated

from annotated_types import Interval
from pydantic import FiniteFloat
from sqlalchemy import Connection, true
from typing_extensions import TypedDict

from cardhall.api.routes import route
from cardhall.features.operators.routes.members import Link
from cardhall.features.operators.storage import acts, door
from cardhall.hall.players import Player
from cardhall.hall.text import optional_line
from cardhall.server.feature import Services


class Passes(TypedDict):
    passes: list[door.Pass]


class Log(TypedDict):
    acts: list[acts.Act]


class HallRoutes:
    def __init__(self, services: Services) -> None:
        self._services, self._database, self._clock = services, services.database, services.clock

    @route("POST /api/operator/hall", needs="operator")
    async def set_up(self, me: Player, *, name: str, notice: str, by_invitation: bool) -> None:
        new = door.Signboard(
            name=optional_line(name, door.NAME_LENGTH, "name"),
            notice=optional_line(notice, door.NOTICE_LENGTH, "notice"),
            by_invitation=by_invitation,
        )

        def work(connection: Connection) -> None:
            old, note = door.read(connection), partial(acts.note, connection, me.id, now=self._clock())
            door.write(connection, new)
            if new["name"] != old["name"]:
                note("name_hall", detail=new["name"])
            if new["notice"] != old["notice"]:
                note("post_notice", detail=new["notice"])
            if by_invitation != old["by_invitation"]:
                note("close_hall" if by_invitation else "open_hall")

        await self._database.write(work)

    @route("GET /api/operator/passes", needs="operator")
    async def passes(self, me: Player) -> Passes:
        return {"passes": await self._database.read(partial(door.live_passes, now=self._clock()))}

    @route("POST /api/operator/passes", needs="operator", rate="chat")
    async def invite(self, me: Player, *, uses: Annotated[int, Interval(ge=1, le=500)]) -> Link:
        def work(connection: Connection) -> str:
            acts.note(connection, me.id, "invite", self._clock(), detail=str(uses))
            return door.new_pass(connection, uses, self._clock())

        code = await self._database.write(work)
        return {"link": f"{self._services.share_url}/account?register&invitation={code}"}

    @route("DELETE /api/operator/passes/{pass_id}", needs="operator")
    async def revoke(self, me: Player, pass_id: str) -> None:
        def work(connection: Connection) -> None:
            if door.revoke(connection, pass_id):
                acts.note(connection, me.id, "revoke", self._clock())

        await self._database.write(work)

    @route("GET /api/operator/log", needs="operator")
    async def log(self, me: Player, before: FiniteFloat | None = None) -> Log:
        which = true() if before is None else acts.acts.c.at < before
        return {"acts": await self._database.read(partial(acts.listed, which=which))}
