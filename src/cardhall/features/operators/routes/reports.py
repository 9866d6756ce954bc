"""The routes by which a player reports someone, and an operator reads and settles it."""

from sqlalchemy import ColumnElement, Connection, select
from typing_extensions import TypedDict

from cardhall.api.routes import Short, route
from cardhall.features.operators.storage import acts, reports
from cardhall.hall.chat import Line
from cardhall.hall.errors import Conflict, Forbidden
from cardhall.hall.listing import Listing
from cardhall.hall.players import Player
from cardhall.hall.text import required_line
from cardhall.server.feature import Services
from cardhall.store.schema import players


class Filed(TypedDict):
    has_operator: bool
    """Without one, nobody will read it until one is appointed."""


class Case(reports.Report):
    chat: list[Line]
    listing: Listing | None


class Cases(TypedDict):
    open: int
    reports: list[Case]


class ReportRoutes:
    def __init__(self, services: Services) -> None:
        self._services, self._clock = services, services.clock

    @route("POST /api/reports", rate="reports")
    async def report(self, me: Player, *, player: Short, reason: str, table: Short | None = None) -> Filed:
        reason = required_line(reason, reports.REASON_LENGTH, "reason")
        about = await self._services.store.players.one(player)
        if about.id == me.id:
            raise Conflict("yourself")
        if table is not None:
            there = (await self._services.hall.room(table)).table
            if not (there.admits(me.id) or me.id in there.terms.removed):
                raise Forbidden("private_table")

        def work(connection: Connection) -> Filed:
            reports.add(connection, me.id, about.id, table, reason, self._clock())
            return {
                "has_operator": bool(
                    connection.scalar(select(players.c.id).where(players.c.operator).limit(1))
                )
            }

        return await self._services.database.write(work)

    @route("GET /api/operator/reports", needs="operator")
    async def unsettled(self, me: Player) -> Cases:
        count = await self._services.database.read(reports.count_open)
        return {"open": count, "reports": await cases(self._services, reports.IS_OPEN)}

    @route("POST /api/operator/reports/{report_id}/settle", needs="operator")
    async def settle(self, me: Player, report_id: str) -> None:
        def work(connection: Connection) -> None:
            for about_id in reports.settle(connection, reports.reports.c.id == report_id, self._clock()):
                acts.note(connection, me.id, "settle_report", self._clock(), about_id)

        if report_id.isalnum():
            await self._services.database.write(work)


async def cases(services: Services, which: ColumnElement[bool]) -> list[Case]:
    found = await services.read_at_length(
        lambda connection: [
            (each, reports.chat_of(connection, each)) for each in reports.listed(connection, which)
        ]
    )
    listings = await services.store.games.by_id([report["table"] or "" for report, _ in found])
    return [Case(**report, chat=chat, listing=listings.get(report["table"] or "")) for report, chat in found]
