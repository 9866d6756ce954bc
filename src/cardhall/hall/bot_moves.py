"""Asks a game for a bot's move."""

from typing import Any

from cardhall.hall.adapter import StandIn
from cardhall.hall.node import Node
from cardhall.hall.table import Table


async def choose(node: Node, table: Table, seat: int) -> Any:
    game, own = table.game, table.seats[seat].bot
    level = own if own and own in game.levels else game.default_level

    async def think(seed: int) -> Any:
        choice = await node.think(f"{table.game_name}-{level}", game.bot_move, table.state, seat, level, seed)
        node.bot_moves[table.game_name, level, choice.level if isinstance(choice, StandIn) else level] += 1
        return choice

    return await node.organiser_of(table).bot_move(table, seat, think, node.random.getrandbits(31))
