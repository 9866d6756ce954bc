"""The routes by which an operator finds a member, and mutes, bans, renames or helps them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, TypeVar
from urllib.parse import urlencode

from annotated_types import Interval
from sqlalchemy import Connection
from typing_extensions import TypedDict

from cardhall.api.routes import Short, route
from cardhall.features.operators.routes.reports import Case, cases
from cardhall.features.operators.storage import acts, members, reports
from cardhall.features.operators.storage.members import Member
from cardhall.hall import commands
from cardhall.hall.errors import Conflict
from cardhall.hall.listing import Unfinished
from cardhall.hall.players import Player
from cardhall.hall.room import Decide
from cardhall.hall.text import one_line
from cardhall.hall.timing import DAY_S
from cardhall.server.feature import Services
from cardhall.store.accounts import AccountStore
from cardhall.store.players import lock_player

T = TypeVar("T")

RESET_LIFE_S = DAY_S


class Found(TypedDict):
    members: list[Member]


class Dossier(Member):
    tables: list[Unfinished]
    reports: list[Case]
    acts: list[acts.Act]


class Link(TypedDict):
    link: str


class MemberRoutes:
    def __init__(self, services: Services) -> None:
        self._services, self._database, self._clock = services, services.database, services.clock
        self._accounts = AccountStore(services.store, services.clock)

    @route("GET /api/operator/members", needs="operator")
    async def search(self, me: Player, name: Short = "") -> Found:
        typed = one_line(name, len(name)) or ""
        return {"members": await self._services.read_at_length(partial(members.search, typed=typed))}

    @route("GET /api/operator/members/{player_id}", needs="operator")
    async def dossier(self, me: Player, player_id: str) -> Dossier:
        member = await self._member(player_id)
        return Dossier(
            **member,
            tables=await self._services.store.games.unfinished(member["id"]),
            reports=await cases(self._services, reports.reports.c.about_id == member["id"]),
            acts=await self._database.read(partial(acts.listed, which=acts.acts.c.about_id == member["id"])),
        )

    @route("POST /api/operator/members/{player_id}/mute", needs="operator")
    async def mute(
        self, me: Player, player_id: str, *, hours: Annotated[int, Interval(ge=0, le=8760)]
    ) -> None:
        """0 lifts it."""
        until = self._clock() + hours * 3600 if hours else None
        mute = partial(members.change, muted_until=until)
        await self._act(me, await self._member(player_id), "mute" if hours else "unmute", mute, hours or None)

    @route("POST /api/operator/members/{player_id}/ban", needs="operator")
    async def ban(self, me: Player, player_id: str, *, banned: bool) -> None:
        def ban(connection: Connection, member_id: str) -> None:
            self._accounts.set_banned(connection, member_id, banned)
            if banned:
                reports.settle(connection, reports.reports.c.about_id == member_id, self._clock())

        await self._act(me, await self._member(player_id), "ban" if banned else "unban", ban)

    @route("POST /api/operator/members/{player_id}/name", needs="operator")
    async def rename(self, me: Player, player_id: str, *, name: Short) -> None:
        member = await self._member(player_id)
        name = await self._accounts.free_name(name, member["id"])
        rename = partial(members.change if member["guest"] else self._accounts.rename_account, name=name)
        seated = await self._services.store.games.in_company(member["id"])
        told = dict.fromkeys(seated, partial(commands.note_new_name, player_id=member["id"]))
        await self._act(me, member, "rename", rename, member["name"], told)

    @route("POST /api/operator/members/{player_id}/reset", needs="operator")
    async def reset(self, me: Player, player_id: str) -> Link:
        member = await self._member(player_id)
        if member["guest"]:
            raise Conflict("guest_has_no_password")
        code = await self._act(
            me, member, "reset", partial(self._accounts.new_recovery_code, life_s=RESET_LIFE_S)
        )
        return {
            "link": f"{self._services.share_url}/account/recover?{urlencode({'name': member['name']})}#{code}"
        }

    @route("POST /api/operator/tables/{table_id}/close", needs="operator")
    async def close_table(self, me: Player, table_id: str) -> None:
        host = (await self._services.hall.room(table_id)).table.host

        def note(connection: Connection) -> None:
            about_id = host if host and lock_player(connection, host) else None
            acts.note(connection, me.id, "close_table", self._clock(), about_id, table_id[:8])

        await self._services.hall.together(note, {table_id: commands.close})

    async def _member(self, player_id: str) -> Member:
        return await self._database.read(partial(members.one, player_id=player_id))

    async def _act(
        self,
        me: Player,
        member: Member,
        deed: acts.Deed,
        change: Callable[[Connection, str], T],
        detail: object = None,
        tables: Mapping[str, Decide] | None = None,
    ) -> T:
        def work(connection: Connection) -> T:
            members.hold(connection, member["id"])
            acts.note(connection, me.id, deed, self._clock(), member["id"], str(detail) if detail else None)
            return change(connection, member["id"])

        return await self._services.hall.together(work, tables or {})
