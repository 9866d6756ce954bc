"""Sets of deals that many people play, each at a table of their own: the daily deal, and challenges."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any, Literal

from cardhall.hall import bot_moves, commands, events
from cardhall.hall.adapter import Duplicate, Setup
from cardhall.hall.errors import Missing
from cardhall.hall.node import Node
from cardhall.hall.table import Seat, Table, Terms
from cardhall.hall.timing import Pace

BOT_SEAT = "bot"
"""Stands for the player while a bot plays the deals in seat 0."""


@dataclass(frozen=True, slots=True)
class Deals:
    id: str
    game: str
    setup: Setup
    """Its private part holds every card, so it is never sent."""
    parts: int
    day: date | None
    """None for a challenge."""
    closes_at: float | None

    @property
    def kind(self) -> Literal["daily", "challenge"]:
        return "daily" if self.day else "challenge"

    def is_open(self, now: float) -> bool:
        """Whether someone who finishes now is ranked."""
        return self.closes_at is None or now < self.closes_at


def daily_id(game: str, day: date) -> str:
    return f"{game}-{day}"


class DealSets:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._bots_playing: set[str] = set()
        self._lanes: dict[object, asyncio.Lock] = defaultdict(asyncio.Lock)

    def duplicate_of(self, game: str) -> Duplicate[Any]:
        offered = {name: adapter.duplicate for name, adapter in self._node.games.items() if adapter.duplicate}
        if game not in offered:
            raise Missing("no_such_game", game=game, games=", ".join(offered))
        return offered[game]

    async def shuffle(self, game_name: str, rules: Any, parts: int | None = None) -> tuple[Setup, int]:
        """The setup of a new set, and its number of parts."""
        node, duplicate = self._node, self.duplicate_of(game_name)
        game, asked = node.games[game_name], {"rules": rules, "seats": ["me"]}
        setup = await node.think_unless_busy(f"{game_name}-setup", game.setup, asked, game.seat_counts[0])
        return duplicate.fix_chance(setup, parts, node.random)

    def opening(self, deals: Deals, player_id: str, pace: Pace = "normal") -> events.Opened:
        game = self._node.games[deals.game]
        bots = [Seat(bot=game.default_level)] * (game.seat_counts_for(deals.setup)[0] - 1)
        terms = Terms(pace, kind=deals.kind, deal_set=deals.id)
        return commands.opening(deals.game, deals.setup, terms, [Seat(player_id), *bots], player_id)

    def start_bots(self, deals: Deals) -> None:
        """Has each level play the deals, unless it has. Several nodes may do so at once, and will agree."""
        if deals.id not in self._bots_playing:
            self._bots_playing.add(deals.id)
            self._node.spawn(self._play_levels(deals))

    async def _play_levels(self, deals: Deals) -> None:
        # One set at a time, but today's deal waits for neither challenges nor past days.
        is_today = deals.day is not None and deals.is_open(self._node.clock())
        try:
            async with self._lanes[deals.game, is_today]:
                known = await self._node.storage.deal_sets.bot_scores(deals.id)
                for level in self.duplicate_of(deals.game).levels:
                    if len(known.get(level, ())) < deals.parts:
                        await self._play(deals, level)
        finally:
            self._bots_playing.discard(deals.id)

    async def _play(self, deals: Deals, level: str) -> None:
        """At a table that is never stored. Its moves are agreed, so after a restart it goes the same way."""
        node = self._node
        table = node.opening(deals.id, self.opening(deals, BOT_SEAT)).after
        while table.turns:
            seat, scored = next(iter(table.turns)), len(table.part_totals)
            move = await (bot_moves.choose(node, table, seat) if seat else self._own_move(table, level))
            _, table = node.steps(table, [events.Move(seat, move, "bot")])[-1]
            if len(table.part_totals) > scored:
                await node.storage.deal_sets.add_bot_score(deals.id, level, scored, table.part_scores[scored])

    async def _own_move(self, table: Table, level: str) -> Any:
        node, duplicate = self._node, self.duplicate_of(table.game_name)
        think = partial(node.think, f"{table.game_name}-field", duplicate.best_effort, table.state, level)
        return await node.storage.deal_sets.agreed_move(table.id, f"{level} {table.moves_made[0]}", think)
