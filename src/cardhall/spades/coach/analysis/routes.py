"""The coach's routes for a table in play. The hint itself is one of the hall's."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from cardhall.cards import NAMES
from cardhall.hall import commands
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Conflict
from cardhall.hall.players import Player
from cardhall.hall.table import Table
from cardhall.i18n import Refusal
from cardhall.server.bodies import Body
from cardhall.server.context import Context, Me, Services
from cardhall.spades.coach.analysis import replay
from cardhall.spades.coach.analysis.answers import legal_move
from cardhall.spades.coach.routes.common import built_aside, coach_of, run_search
from cardhall.spades.coach.study.routes.studies import require_spades
from cardhall.spades.rules import View

router = APIRouter(prefix="/api/coach")


class Moment(Body):
    hand: int | None = None
    played: Annotated[int, Field(ge=0, le=len(NAMES))] | None = None


class TwoMoves(Body):
    move: Any
    best: Any


@router.post("/warm")
async def warm(context: Context, _me: Me) -> Json:
    await context.background.thread(coach_of(context).hints.worker.start)
    return {}


@router.post("/tables/{table_id}/tracker")
async def tracker(table_id: str, body: Moment, context: Context, me: Me) -> Response:
    table = await _with_help(context, me, table_id)
    return await built_aside(context, replay.tracker, table.state.game, body.hand, body.played)


@router.post("/tables/{table_id}/example")
async def example(table_id: str, body: TwoMoves, context: Context, me: Me) -> Json:
    context.rates.hints.charge(me.id)
    table = await _with_help(context, me, table_id)
    if not (seats := commands.own_turns(table, me.id)):
        raise Conflict("hint_out_of_turn")
    return await example_for(context, me, table.state.game.view(seats[0]), body)


@router.get("/tables/{table_id}/comparison")
async def comparison(table_id: str, context: Context, me: Me) -> Response:
    table = require_spades(await context.hall.table_of(table_id, me))
    if not table.setup.practice:
        raise Refusal("not_practice")
    return await built_aside(
        context, lambda: {"hands": replay.comparison(table.state.game, table.setup.private)}
    )


async def example_for(services: Services, player: Player, view: View, moves: TwoMoves) -> Json:
    move, best = legal_move(view, moves.move), legal_move(view, moves.best)
    return {"example": await run_search(coach_of(services).example, view, move, best, player.id)}


async def _with_help(services: Services, player: Player, table_id: str) -> Table:
    # Looked at first, so that a table of another game is not marked as helped.
    require_spades(await services.hall.table_of(table_id, player))
    return await services.hall.ask_help(table_id, player)
