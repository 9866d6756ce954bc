"""The route by which a device hands in the games that were played on it with no connection."""

import time
from typing import Annotated, Any, Literal

from pydantic import Field

from cardhall.api.routes import Created, Short, route
from cardhall.api.tables import Seats
from cardhall.features.uploads import rules
from cardhall.hall.adapter import Json
from cardhall.hall.errors import TooBig
from cardhall.hall.events import Entry, decode
from cardhall.hall.players import Player
from cardhall.hall.table import Terms, replay
from cardhall.hall.timing import Pace
from cardhall.server.bodies import Body
from cardhall.server.feature import Services

MOST_EVENTS, MOST_BYTES = 12_000, 2 << 20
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


class Asked(Body, extra="allow"):
    """The request that made the table. Any other key is the game's to read."""

    game: Short
    seats: Seats
    pace: Pace = "normal"


class UploadRoutes:
    def __init__(self, services: Services) -> None:
        self._hall, self._aside = services.hall, services.scheduler.think

    @route("POST /api/me/offline-games", rate="tables", body_bytes=MOST_BYTES)
    async def hand_in(
        self,
        me: Player,
        *,
        id: Short,
        asked: Asked,
        events: Annotated[list[Played], Field(min_length=1)],
    ) -> Created:
        if len(events) > MOST_EVENTS:
            raise TooBig("upload_too_long", most=MOST_EVENTS)
        node, terms, now = self._hall.node, Terms(asked.pace, offline=True), time.time()
        opened = await self._hall.opening(me, asked.game, asked.seats, terms, asked.model_extra or {})
        played = [(min(one.at, now), decode({"v": 1} | dict(one.event))) for one in events]
        first = Entry(1, played[0][0], opened)
        table = replay(rules.table_id(id), [first], node.games)
        steps = await self._aside(rules.played_through, table, played)
        await node.storage.tables.open(node.change(None, [(first, table), *steps]))
        return {"id": table.id}
