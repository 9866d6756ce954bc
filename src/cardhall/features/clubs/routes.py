"""The routes for founding, joining and running a club."""

from collections.abc import Callable
from functools import partial
from typing import Literal, cast

from sqlalchemy import Connection
from typing_extensions import TypedDict

from cardhall.api.company import qr_code
from cardhall.api.routes import Created, File, Short, route
from cardhall.features.clubs import storage
from cardhall.hall.hall import new_id
from cardhall.hall.listing import Listing
from cardhall.hall.players import Player
from cardhall.hall.text import optional_line, required_line
from cardhall.hall.timing import DAY_S
from cardhall.server.feature import Services
from cardhall.store.players import MEMBERS, Role


class OwnClubs(TypedDict):
    clubs: list[storage.Membership]


class Inside(TypedDict):
    """Each feature adds its own part."""

    notice: str | None
    share_url: str
    members: list[storage.Member]
    """For an organiser, with those who are asking."""
    tables: list[Listing]


class ClubPage(TypedDict):
    id: str
    name: str
    size: int
    by_approval: bool
    role: Role | None
    inside: Inside | None
    """For members."""


class Joined(TypedDict):
    role: Role


class ClubRoutes:
    def __init__(self, services: Services) -> None:
        self._services, self._database, self._clock = services, services.database, services.clock

    @route("POST /api/clubs", needs="account", rate="tables")
    async def found(self, me: Player, *, name: str) -> Created:
        club_id, name = new_id(), required_line(name, storage.NAME_LENGTH, "name")
        await self._database.write(lambda c: storage.found(c, club_id, me.id, name, self._clock()))
        return {"id": club_id}

    @route("GET /api/clubs", needs="account")
    async def own(self, me: Player) -> OwnClubs:
        return {"clubs": await self._database.read(partial(storage.clubs_of, player_id=me.id))}

    @route("GET /api/clubs/{club_id}", polled=True)
    async def page(self, me: Player | None, club_id: str) -> ClubPage:
        club = await self._database.read(partial(storage.find, club_id=club_id))
        role = await self._services.store.players.role_in(club_id, me)
        return {
            "id": club_id,
            "name": club["name"],
            "size": await self._database.read(partial(storage.count_members, club_id=club_id)),
            "by_approval": club["by_approval"],
            "role": role,
            "inside": await self._inside(club, role) if role in MEMBERS else None,
        }

    @route("GET /api/clubs/{club_id}/qr.svg")
    async def link(self, me: Player, club_id: str) -> File[bytes]:
        await self._services.store.players.require_member(club_id, me)
        club = await self._database.read(partial(storage.find, club_id=club_id))
        return await self._services.scheduler.think(qr_code, self._link_to(club))

    @route("POST /api/clubs/{club_id}/join", needs="account", rate="chat")
    async def join(self, me: Player, club_id: str, *, key: Short | None = None) -> Joined:
        return {
            "role": await self._database.write(lambda c: storage.join(c, club_id, me.id, key, self._clock()))
        }

    @route("POST /api/clubs/{club_id}/leave", needs="account")
    async def leave(self, me: Player, club_id: str) -> None:
        def work(connection: Connection) -> None:
            storage.find(connection, club_id, hold=True)
            storage.set_role(connection, club_id, me.id, None)

        await self._database.write(work)

    @route("POST /api/clubs/{club_id}", needs="account")
    async def set_up(self, me: Player, club_id: str, *, name: str, notice: str, by_approval: bool) -> None:
        name = required_line(name, storage.NAME_LENGTH, "name")
        line = optional_line(notice, storage.NOTICE_LENGTH, "notice")
        await self._organise(
            me, club_id, partial(storage.change, name=name, notice=line, by_approval=by_approval)
        )

    @route("POST /api/clubs/{club_id}/link", needs="account")
    async def renew_link(self, me: Player, club_id: str) -> None:
        await self._organise(me, club_id, partial(storage.change, key=storage.new_key()))

    @route("POST /api/clubs/{club_id}/members/{player_id}", needs="account")
    async def set_role(
        self, me: Player, club_id: str, player_id: str, *, role: Literal["organiser", "member"]
    ) -> None:
        await self._organise(me, club_id, partial(storage.set_role, player_id=player_id, role=role))

    @route("DELETE /api/clubs/{club_id}/members/{player_id}", needs="account")
    async def remove(self, me: Player, club_id: str, player_id: str) -> None:
        await self._organise(me, club_id, partial(storage.set_role, player_id=player_id, role=None))

    async def _organise(self, me: Player, club_id: str, change: Callable[[Connection, str], None]) -> None:
        def work(connection: Connection) -> None:
            storage.hold_as_organiser(connection, club_id, me.id)
            change(connection, club_id)

        await self._database.write(work)

    def _link_to(self, club: storage.Club) -> str:
        return f"{self._services.share_url}/clubs/{club['id']}?key={club['key']}"

    async def _inside(self, club: storage.Club, role: Role | None) -> Inside:
        services = self._services
        members = await services.read_at_length(partial(storage.members, club_id=club["id"]))
        inside: dict[str, object] = {
            "notice": club["notice"],
            "share_url": self._link_to(club),
            "members": [member for member in members if role == "organiser" or member["role"] in MEMBERS],
            "tables": await services.store.games.of_club(club["id"], self._clock() - DAY_S),
        }
        for feature in services.features:
            inside |= await feature.club(services, club["id"])
        return cast(Inside, inside)
