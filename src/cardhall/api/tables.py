"""The routes for making a table and playing at it."""

from typing import Annotated, Any, TypeAlias

from annotated_types import Interval, Len, MaxLen
from typing_extensions import TypedDict

from cardhall.api.routes import Created, File, Short, route
from cardhall.hall import commands, hosting
from cardhall.hall.credits import Record
from cardhall.hall.hall import Advice, Hall
from cardhall.hall.players import Player
from cardhall.hall.table import Admits, Terms
from cardhall.hall.table_message import TableMessage
from cardhall.hall.timing import Pace

Seats: TypeAlias = Annotated[list[Short], MaxLen(64)]
MoveId: TypeAlias = Annotated[str, Len(1, 64)] | Annotated[int, Interval(ge=0, lt=2**63)]


class Moved(TypedDict):
    seq: int


class TableRoutes:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall

    @route("POST /api/tables", public=True, rate="tables")
    async def create(
        self,
        me: Player,
        /,
        *,
        game: Short,
        seats: Seats,
        pace: Pace = "normal",
        clock: Annotated[float, Interval(ge=5, le=600)] | None = None,
        public: bool = False,
        watchers: bool = False,
        help: bool = False,
        admits: Admits = "anyone",
        club: Short | None = None,
        host_starts: bool = False,
        **asked: Any,
    ) -> Created:
        """Each seat is `me`, `open` or a bot level. `rules`, and any other key, is the game's to read."""
        waits = host_starts and "open" in seats
        terms = Terms(
            pace, clock, public, watchers or public, help, host_starts=waits, admits=admits, club=club
        )
        return {"id": await self._hall.create(me, game, seats, terms, asked)}

    @route("GET /api/tables/{table_id}", public=True)
    async def look(self, me: Player, table_id: str) -> TableMessage[Any]:
        return await self._hall.look(table_id, me)

    @route("POST /api/tables/{table_id}/moves", public=True)
    async def move(self, me: Player, table_id: str, *, turn: Short | int, id: MoveId, move: Any) -> Moved:
        """Answers the table's `turn`. Sending the same `id` again changes nothing."""
        return {"seq": (await self._hall.move(table_id, me, str(turn), str(id), move)).seq}

    @route("POST /api/tables/{table_id}/leave", public=True)
    async def leave(self, me: Player, table_id: str) -> None:
        await self._hall.act(table_id, me, commands.leave)

    @route("POST /api/tables/{table_id}/undo")
    async def undo(self, me: Player, table_id: str, *, seq: int | None = None) -> None:
        await self._hall.act(table_id, me, commands.undo, seq)

    @route("POST /api/tables/{table_id}/finish")
    async def finish(self, me: Player, table_id: str, *, seq: int | None = None) -> None:
        await self._hall.act(table_id, me, commands.finish, seq)

    @route("POST /api/tables/{table_id}/pace")
    async def set_pace(self, me: Player, table_id: str, *, pace: Pace) -> None:
        await self._hall.act(table_id, me, hosting.set_pace, pace)

    @route("POST /api/tables/{table_id}/hint", public=True, rate="hints")
    async def hint(self, me: Player, table_id: str) -> Advice:
        return await self._hall.hint(table_id, me)

    @route("POST /api/tables/{table_id}/rematch", rate="tables")
    async def rematch(self, me: Player, table_id: str) -> Created:
        return {"id": await self._hall.rematch(table_id, me)}

    @route("GET /api/tables/{table_id}/record", public=True)
    async def record(self, me: Player, table_id: str) -> File[Record]:
        written = await self._hall.record(table_id, me)
        return File(written, name=f"{written['format']}-{table_id[:8]}.json")
