"""A table whose seats a contest has assigned. Like `commands`, each of these gives the events to append."""

from collections.abc import Collection

from cardhall.hall import commands, events
from cardhall.hall.events import Event
from cardhall.hall.table import Table

RENEW_S = 45
PRESENT_S = 150
"""A page that stays open looks in again well within this long, even when it is hidden."""


def is_waiting(table: Table) -> bool:
    return table.terms.contest is not None and table.status == "waiting"


def present(table: Table, now: float) -> set[str]:
    return {player for player, at in table.arrived.items() if at > now - PRESENT_S}


def arrive(table: Table, player_id: str, now: float) -> list[Event]:
    if not is_waiting(table) or player_id not in table.people:
        return []
    if table.people <= {player_id, *present(table, now)}:
        return [events.Arrived(player_id), events.Started()]
    return [] if table.arrived.get(player_id, 0) > now - RENEW_S else [events.Arrived(player_id)]


def start_without(table: Table, absent: Collection[str]) -> list[Event]:
    """Bots take their seats, which they may still come and take back."""
    return [events.Started(), *(commands.leaving(table, list(absent)) if absent else ())]


def call_time(table: Table) -> list[Event]:
    return [events.TimeCalled()] if table.status == "playing" and not table.time_called else []


def close(table: Table) -> list[Event]:
    return [events.Closed()] if table.status in ("waiting", "playing") else []
