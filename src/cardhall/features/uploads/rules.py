"""A game that was played on a device with no server, checked move by move so that the hall can keep it.

Its player could have chosen every card, so it is history and nothing more: it earns no rating or achievement.
"""

import hashlib
from collections.abc import Iterable

from cardhall.hall import events
from cardhall.hall.events import Entry, Event
from cardhall.hall.hall import ID_BYTES
from cardhall.hall.node import Step
from cardhall.hall.table import Table
from cardhall.i18n import Refusal


def table_id(device_id: str) -> str:
    """The same for a game that is sent twice, and never one that its sender could pick."""
    return hashlib.sha256(f"offline {device_id}".encode()).hexdigest()[: 2 * ID_BYTES]


def played_through(table: Table, played: Iterable[tuple[float, Event]]) -> list[Step]:
    """The steps from a table that has just opened to the end of its game."""
    steps = []
    for number, (at, event) in enumerate(played, 1):
        entry = Entry(table.seq + 1, at, event)
        try:
            if not _is_due(table, event):
                raise ValueError
            table = table.after(entry)
        except (ValueError, LookupError, TypeError) as error:
            # A game trusts its own deals and flips, so a forged one may fail in any of these ways.
            raise Refusal("upload_event", number=number) from error
        steps.append((entry, table))
    if table.status != "over":
        raise Refusal("upload_unfinished")
    return steps


def _is_due(table: Table, event: Event) -> bool:
    match event:
        case events.Move():
            return event.seat in table.turns
        case events.Chance():
            return table.status == "playing" and not table.turns
        case events.Undo():
            return bool(table.undo_points)
        case _:
            return isinstance(event, events.Helped | events.Paced)
