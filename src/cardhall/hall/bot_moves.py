"""Asks a game for its bots' moves."""

from typing import Any

from cardhall.hall import commands
from cardhall.hall.adapter import StandIn
from cardhall.hall.events import Event
from cardhall.hall.node import Node
from cardhall.hall.slow import Urgency
from cardhall.hall.table import Table

IN_A_ROW_S = 0.05
"""Moves that are made within this time may share a commit."""


def asker_for(table: Table) -> str:
    """Whose share a table's bots think in, so that eight tables get one person no more than one."""
    return min(table.people, default=table.id)


async def choose(node: Node, table: Table, seat: int, urgency: Urgency = Urgency.TABLE) -> Any:
    game, own = table.game, table.seats[seat].bot
    level = own if own and own in game.levels else game.default_level

    async def think(seed: int) -> Any:
        choice = await node.think(urgency, game.bot_move, table.state, seat, level, seed)
        node.bot_moves[table.game_name, level, choice.level if isinstance(choice, StandIn) else level] += 1
        return choice

    return await node.organiser_of(table).bot_move(table, seat, think, node.random.getrandbits(31))


async def in_a_row(node: Node, table: Table, seat: int, choice: Any, until: float) -> list[Event]:
    """This bot's move, and those of the bots that follow it at a table with no pauses."""
    made: list[Event] = []
    while True:
        steps = node.steps(table, commands.automatic_move(table, seat, choice))
        made, table = made + [entry.event for entry, _ in steps], steps[-1][1]
        following = [number for number in table.turns if table.seats[number].bot]
        if not following or node.clock() >= until:
            return made
        seat = following[0]
        choice = await choose(node, table, seat)
