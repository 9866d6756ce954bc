"""The route by which a device hands in the games that were played on it with no connection."""

import time
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field

from cardhall.features.uploads import rules as uploads
from cardhall.hall import events
from cardhall.hall.adapter import Json
from cardhall.hall.table import Terms, replay
from cardhall.hall.timing import Pace
from cardhall.server.bodies import Body, NewTable, Short
from cardhall.server.context import Context, Me

router = APIRouter(prefix="/api")

MOST_EVENTS = 12_000
"""A little over 200 hands of a four-seat trick game."""


class MoveEvent(Body):
    kind: Literal["move"]
    seat: int
    move: Any
    by: Literal["person", "bot", "finish"]


class ChanceEvent(Body):
    kind: Literal["chance"]
    outcome: Json


class PaceEvent(Body):
    kind: Literal["paced"]
    pace: Pace


class BareEvent(Body):
    kind: Literal["undo", "helped"]


class Played(Body):
    at: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    event: Annotated[MoveEvent | ChanceEvent | PaceEvent | BareEvent, Field(discriminator="kind")]


class Upload(Body):
    id: Short
    asked: NewTable
    events: Annotated[list[Played], Field(min_length=1, max_length=MOST_EVENTS)]


@router.post("/me/offline-games")
async def hand_in(body: Upload, context: Context, me: Me) -> Json:
    context.rates.tables.charge(me.id)
    node, asked, now = context.hall.node, body.asked, time.time()
    terms = Terms(asked.pace, offline=True)
    async with context.background.one_at_a_time("setup"):
        opened = await context.hall.opening(me, asked.game, asked.seats, terms, asked.model_extra or {})
    played = [(min(one.at, now), events.decode({"v": 1} | dict(one.event))) for one in body.events]
    first = events.Entry(1, played[0][0], opened)
    table = replay(uploads.table_id(body.id), [first], node.games)
    steps = await context.background.thread(uploads.played_through, table, played)
    await node.storage.tables.open(node.change(None, [(first, table), *steps]))
    return {"id": table.id}
