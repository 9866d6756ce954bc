"""The operator's page as the hall installs it."""

from pathlib import Path

from sqlalchemy import Connection
from typing_extensions import TypedDict

from cardhall.api.home import Lines
from cardhall.features.operators.routes.hall import HallRoutes
from cardhall.features.operators.routes.members import MemberRoutes
from cardhall.features.operators.routes.reports import ReportRoutes
from cardhall.features.operators.storage import acts, door, reports
from cardhall.hall.errors import Unidentified
from cardhall.hall.players import Player
from cardhall.server.feature import Feature, Services


class Lengths(TypedDict):
    name: int
    notice: int
    reason: int


class Offer(TypedDict):
    signboard: door.Signboard
    signboard_lengths: Lengths


class News(TypedDict):
    open_reports: int | None
    """None for all but an operator."""


class Operators(Feature):
    web = Path(__file__).with_name("web")
    tables = (acts.acts, reports.reports, door.signboard, door.passes)
    player_arriving = staticmethod(door.admit)
    player_deleted = staticmethod(acts.forget)

    def routes(self, services: Services) -> list[object]:
        return [ReportRoutes(services), MemberRoutes(services), HallRoutes(services)]

    async def admit_stranger(self, services: Services) -> None:
        if (await services.database.read(door.read))["by_invitation"]:
            raise Unidentified("by_invitation")

    async def offer(self, services: Services) -> Offer:
        lengths = Lengths(name=door.NAME_LENGTH, notice=door.NOTICE_LENGTH, reason=reports.REASON_LENGTH)
        return {"signboard": await services.database.read(door.read), "signboard_lengths": lengths}

    async def news(self, services: Services, player: Player) -> News:
        return {
            "open_reports": await services.database.read(reports.count_open) if player.is_operator else None
        }

    async def export(self, services: Services, player: Player) -> Lines:
        """It leaves out the reports about them, which would give the reporter away."""

        def read(connection: Connection) -> Lines:
            made = reports.listed(connection, reports.reports.c.player_id == player.id, limit=None)
            by_them = acts.listed(connection, acts.acts.c.operator_id == player.id, limit=None)
            to_them = acts.listed(connection, acts.acts.c.about_id == player.id, limit=None)
            told = [act | {"operator": None} for act in to_them if act["deed"] != "settle_report"]
            return {
                "reports": made,
                "operator": player.is_operator,
                "acts_as_operator": by_them,
                "acts_by_operators": told,
            }

        return await services.read_at_length(read)
