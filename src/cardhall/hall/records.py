"""The records of finished games. Each is stored when its game ends, since a replay takes far longer."""

import asyncio
import time
from collections.abc import Collection

from cardhall.hall import credits
from cardhall.hall.adapter import Json
from cardhall.hall.node import Node
from cardhall.hall.slow import Urgency
from cardhall.hall.table import Table, replay

REST_PER_WORK = 4
"""Filling in old records takes a fifth of a core at most."""


def unnamed(table: Table) -> Json:
    """With blanks under `players`, since people change their names and delete their accounts."""
    return table.game.record(table.state, [""] * len(table.seats)) | credits.stand_ins(table)


async def of(node: Node, table_ids: Collection[str]) -> dict[str, Json]:
    """The unnamed records of tables at which play has started. One that is not stored is replayed."""
    log = node.storage.tables
    found = await log.records(table_ids)
    for table_id in table_ids:
        if table_id not in found and (entries := await log.entries(table_id, 0)):
            table = await node.think(Urgency.HINT, replay, table_id, entries, node.games)
            found[table_id] = unnamed(table)
            if table.status in ("over", "closed"):
                await log.keep_record(table_id, found[table_id])
    return found


async def fill_in(node: Node) -> None:
    """Stores, at a gentle pace, the records that an earlier release did not."""
    missing = await node.storage.tables.unrecorded()
    # Nodes that start together then share the work.
    node.random.shuffle(missing)
    for table_id in missing:
        began = time.monotonic()
        try:
            await of(node, [table_id])
        except Exception as error:
            node.report(error)
            await asyncio.sleep(node.timing.tick_s)
        await asyncio.sleep(REST_PER_WORK * (time.monotonic() - began))
