"""Opens rated tables for those who are in the queue."""

from typing import NamedTuple

from cardhall.features.rated.rules import matchmaking
from cardhall.features.rated.storage.queue import QueueStore
from cardhall.hall import commands
from cardhall.hall.hall import Hall, new_id
from cardhall.hall.slow import Urgency
from cardhall.hall.table import Seat, Terms


class RatedGame(NamedTuple):
    """What the queue seats people at."""

    name: str
    rules: object = {}
    seats: int | None = None
    """None for as many as the game has room for."""
    clock_s: float = 30
    ticket_s: float = 20
    """A place in the queue lapses unless it is asked after this often."""


async def seat_queue(hall: Hall, queue: QueueStore, rated: RatedGame) -> None:
    node, now = hall.node, hall.node.clock()
    tickets = await queue.tickets(now - rated.ticket_s)
    if not tickets:
        return
    game = node.games[rated.name]
    seats = rated.seats or game.seat_counts[-1]
    setup = await node.think(Urgency.TABLE, game.setup, {"rules": rated.rules}, seats)
    for seated in matchmaking.matches(tickets, game.sides(setup, seats), now, node.random):
        together = [seat for seat, ticket in enumerate(seated) if ticket.partner]
        terms = Terms(clock=rated.clock_s, public=True, watchers=True, rated=True, queued_together=together)
        people = [Seat(ticket.player) for ticket in seated]
        await hall.open(new_id(), commands.opening(rated.name, setup, terms, people, None))
