"""The coach's routes for a table in play. The hint itself is one of the hall's."""

from typing import Annotated, Any

from annotated_types import Interval

from cardhall.api.routes import Aside, route
from cardhall.cards import NAMES
from cardhall.hall import commands
from cardhall.hall.errors import Conflict
from cardhall.hall.hall import Hall
from cardhall.hall.players import Player
from cardhall.hall.slow import Urgency
from cardhall.hall.table import Table
from cardhall.i18n import Refusal
from cardhall.spades.coach.analysis import jobs, replay
from cardhall.spades.coach.analysis.wire import Comparison, Shown, Tracker


class TrackerRoutes:
    """These need no search, so a device has them too."""

    def __init__(self, hall: Hall, aside: Aside) -> None:
        self._hall, self._aside = hall, aside

    @route("POST /api/coach/tables/{table_id}/tracker", public=True)
    async def tracker(
        self,
        me: Player,
        table_id: str,
        *,
        hand: int | None = None,
        played: Annotated[int, Interval(ge=0, le=len(NAMES))] | None = None,
    ) -> Tracker:
        table = await _with_help(self._hall, me, table_id)
        return await self._aside(replay.tracker, table.state.game, hand, played)

    @route("GET /api/coach/tables/{table_id}/comparison", large=True)
    async def comparison(self, me: Player, table_id: str) -> Comparison:
        table = require_spades(await self._hall.table_of(table_id, me))
        if not table.setup.practice:
            raise Refusal("not_practice")
        return {"hands": await self._aside(replay.comparison, table.state.game, table.setup.private)}


class ExampleRoutes:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._think = hall, hall.node.think

    @route("POST /api/coach/warm")
    async def warm(self, me: Player) -> None:
        await self._think(Urgency.HINT, jobs.warming)

    @route("POST /api/coach/tables/{table_id}/example", rate="hints")
    async def example(self, me: Player, table_id: str, *, move: Any, best: Any) -> Shown:
        table = await _with_help(self._hall, me, table_id)
        if not (seats := commands.own_turns(table, me.id)):
            raise Conflict("hint_out_of_turn")
        return await self._think(Urgency.HINT, jobs.example, table.state.game.view(seats[0]), move, best)


def require_spades(table: Table) -> Table:
    if table.game_name != "spades":
        raise Refusal("coach_other_game")
    if table.state is None:
        raise Conflict("table_waiting")
    return table


async def _with_help(hall: Hall, player: Player, table_id: str) -> Table:
    # Looked at first, so that a table of another game is not marked as helped.
    require_spades(await hall.table_of(table_id, player))
    return await hall.ask_help(table_id, player)
