"""The hall under a server's limits, with its moves timed."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from cardhall.hall.errors import Forbidden, TooMany
from cardhall.hall.hall import Hall
from cardhall.hall.node import Node
from cardhall.hall.players import Player
from cardhall.hall.table import Table, Terms
from cardhall.hall.timing import DAY_S
from cardhall.i18n import Refusal
from cardhall.server.limits import Limits
from cardhall.server.metrics import Metrics
from cardhall.store.games import GameStore


class ServedHall(Hall):
    def __init__(self, node: Node, games: GameStore, limits: Limits, metrics: Metrics) -> None:
        super().__init__(node)
        self._games, self._most_tables, self._metrics = games, limits.unfinished_tables, metrics

    async def create(
        self, player: Player, game_name: str, seats: Sequence[str], terms: Terms, asked: Mapping[str, Any]
    ) -> str:
        await self._allow_another_table(player)
        if terms.club is None and terms.admits == "members":
            raise Refusal("no_club")
        if (
            terms.club is not None
            and terms.club not in (await self.node.storage.players.ties(player.id, ())).clubs
        ):
            raise Forbidden("members_only")
        return await super().create(player, game_name, seats, terms, asked)

    async def rematch(self, table_id: str, player: Player) -> str:
        await self._allow_another_table(player)
        return await super().rematch(table_id, player)

    async def move(self, table_id: str, player: Player, turn: str, command: str, choice: Any) -> Table:
        started = time.perf_counter()
        table = await super().move(table_id, player, turn, command, choice)
        self._metrics.moves.observe(time.perf_counter() - started)
        return table

    async def _allow_another_table(self, player: Player) -> None:
        if await self._games.count_unfinished(player.id, self.node.clock() - DAY_S) >= self._most_tables:
            raise TooMany("too_many_tables", most=self._most_tables)
