"""When a table moves by itself: a bot's turn, or a person's clock running out."""

from typing import NamedTuple

from cardhall.hall.table import Table
from cardhall.hall.timing import BOT_DELAY_S


class Due(NamedTuple):
    at: float
    seat: int


def next_due(table: Table, steady_since: float) -> Due | None:
    times = ((due_at(table, seat, steady_since), seat) for seat in table.turns)
    return min((Due(at, seat) for at, seat in times if at is not None), default=None)


def deadline(table: Table, steady_since: float) -> float | None:
    """When the first person's clock runs out."""
    times = (due_at(table, seat, steady_since) for seat in table.turns if not table.seats[seat].bot)
    return min((at for at in times if at is not None), default=None)


def due_at(table: Table, seat: int, steady_since: float) -> float | None:
    turn = table.turns[seat]
    if table.seats[seat].bot:
        delay = BOT_DELAY_S[table.terms.pace]
        return turn.at + delay + turn.pause * delay / BOT_DELAY_S["normal"]
    if table.clock is None:
        return None
    # After an outage a clock starts again in full.
    return max(turn.at + turn.pause, steady_since) + table.clock
