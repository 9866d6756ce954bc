"""The routes of playtests. A link's id lets anyone play, and only the designer reads the results."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeAlias

from annotated_types import Interval, Len, MaxLen
from sqlalchemy import Connection, Executable, delete, update
from typing_extensions import TypedDict

from cardhall import shapes
from cardhall.api.routes import Created, File, Short, route
from cardhall.api.spreadsheets import spreadsheet
from cardhall.burst.hosting import jobs, wire, workbench
from cardhall.burst.hosting.adapter import Burst
from cardhall.burst.playtests import storage
from cardhall.burst.playtests.results import Sheet, from_paper
from cardhall.burst.playtests.rows import rows
from cardhall.burst.rules.game import MAX_PLAYERS
from cardhall.burst.rules.ruleset_file import read_ruleset
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Conflict, Forbidden
from cardhall.hall.hall import new_id
from cardhall.hall.players import Player
from cardhall.server.feature import Services

Fun: TypeAlias = Annotated[int, Interval(ge=1, le=5)] | None
MOST_COMMENT = 500
MOST_COMPARED = 4


class Playtest(TypedDict):
    rules: wire.Rules
    open: bool
    own: bool
    share_url: str


class Remark(TypedDict):
    fun: int | None
    comment: str | None


class GameLine(TypedDict):
    id: str
    at: float
    on_paper: bool
    assisted: bool
    scores: list[int]
    remarks: list[Remark]


class Version(TypedDict):
    id: str
    name: str
    closed: bool
    created_at: float
    games: list[GameLine]


class Versions(TypedDict):
    versions: list[Version]
    """Oldest first."""


class Compared(TypedDict):
    fragment: str | None
    """None until there is a game to count."""


class PlaytestRoutes:
    def __init__(self, services: Services, burst: Burst) -> None:
        self._services, self._burst, self._database = services, burst, services.database

    @route("POST /api/burst/playtests", needs="account", rate="challenges")
    async def create(self, me: Player, *, rules: Any = "standard") -> Created:
        # As for a table, so that the link leads to a game that can be played and reported on.
        setup = await self._services.scheduler.think(self._burst.setup, {"rules": rules}, 2)
        await self._services.scheduler.think(workbench.check_size, read_ruleset(setup.rules))
        now = self._services.clock()
        return {"id": await self._database.write(lambda c: storage.add(c, new_id(), me.id, setup.rules, now))}

    @route("GET /api/burst/playtests", needs="account", large=True)
    async def own(self, me: Player) -> Versions:
        return {"versions": [_listed(version) for version in await self._versions(me)]}

    @route("POST /api/burst/playtest-report", needs="account")
    async def report(
        self, me: Player, language: str, *, versions: Annotated[Sequence[Short], MaxLen(MOST_COMPARED)] = ()
    ) -> Compared:
        numbered = [
            (number, each)
            for number, each in enumerate(await self._versions(me), 1)
            if each["id"] in versions
        ]
        return {"fragment": await self._services.scheduler.think(jobs.playtest_report, numbered, language)}

    @route("GET /api/burst/playtests.csv", needs="account", rate="exports")
    async def results(self, me: Player) -> File[bytes]:
        return await self._services.scheduler.think(
            spreadsheet, "playtests.csv", rows(await self._versions(me))
        )

    @route("GET /api/burst/playtests/{playtest_id}")
    async def look(self, me: Player | None, playtest_id: str) -> Playtest:
        def read(connection: Connection) -> Playtest:
            found = storage.find(connection, playtest_id)
            return {
                "rules": found["rules"],
                "open": storage.takes_games(connection, found),
                "own": me is not None and me.id == found["player_id"],
                "share_url": f"{self._services.share_url}/burst/playtests/{playtest_id}",
            }

        return await self._database.read(read)

    @route("POST /api/burst/playtests/{playtest_id}")
    async def set_closed(self, me: Player, playtest_id: str, *, closed: bool) -> None:
        await self._as_designer(
            me, playtest_id, update(storage.playtests).filter_by(id=playtest_id).values(closed=closed)
        )

    @route("DELETE /api/burst/playtests/{playtest_id}")
    async def remove(self, me: Player, playtest_id: str) -> None:
        await self._as_designer(me, playtest_id, delete(storage.playtests).filter_by(id=playtest_id))

    @route("DELETE /api/burst/playtests/{playtest_id}/games/{game_id}")
    async def remove_game(self, me: Player, playtest_id: str, game_id: str) -> None:
        if game_id.isalnum():
            await self._as_designer(
                me, playtest_id, delete(storage.games).filter_by(id=game_id, playtest_id=playtest_id)
            )

    @route("POST /api/burst/playtests/{playtest_id}/games", rate="chat")
    async def add_from_paper(
        self,
        me: Player,
        playtest_id: str,
        *,
        key: Short,
        sheets: Annotated[list[Sheet], Len(1, MAX_PLAYERS)],
        minutes: Annotated[float, Interval(gt=0, le=1000)] | None = None,
        fun: Fun = None,
        comment: str = "",
    ) -> None:
        """Sending the same `key` again adds no second game."""
        own_id, said = storage.game_id(f"{playtest_id} {me.id} {key}"), _comment(comment)

        def add(connection: Connection) -> None:
            if not storage.takes_games(connection, playtest := storage.find(connection, playtest_id)):
                raise Conflict("playtest_closed")
            played = from_paper(read_ruleset(playtest["rules"]), sheets, minutes)
            storage.add_game(connection, own_id, playtest_id, played, self._services.clock())
            storage.set_remark(connection, own_id, me.id, fun, said)

        await self._database.write(add)

    @route("POST /api/burst/tables/{table_id}/remark", rate="chat")
    async def remark(self, me: Player, table_id: str, *, fun: Fun = None, comment: str = "") -> None:
        own_id, said = (
            storage.game_id((await self._services.hall.table_of(table_id, me)).id),
            _comment(comment),
        )
        await self._database.write(
            lambda connection: storage.set_remark(connection, own_id, me.id, fun, said)
        )

    async def _versions(self, me: Player) -> list[Json]:
        return await self._services.read_at_length(lambda connection: storage.of_designer(connection, me.id))

    async def _as_designer(self, me: Player, playtest_id: str, statement: Executable) -> None:
        def change(connection: Connection) -> None:
            if storage.find(connection, playtest_id)["player_id"] != me.id:
                raise Forbidden("designer_only")
            connection.execute(statement)

        await self._database.write(change)


def _comment(typed: str) -> str | None:
    return shapes.line(" ".join(typed.split()), "comment", MOST_COMMENT) if typed.strip() else None


def _listed(version: Json) -> Version:
    games = [
        GameLine(
            id=game["id"],
            at=game["at"],
            on_paper=game["on_paper"],
            assisted=game["assisted"],
            scores=[sheet["score"] for sheet in game["sheets"]],
            remarks=game["remarks"],
        )
        for game in version["games"]
    ]
    return Version(
        id=version["id"],
        name=version["rules"]["name"],
        closed=version["closed"],
        created_at=version["created_at"],
        games=games,
    )
