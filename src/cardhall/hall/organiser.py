"""A feature's say in the tables that it opens."""

from collections.abc import Awaitable, Callable, Collection
from typing import Any

from cardhall.hall.table import Table


class Organiser:
    """The hall asks the one that is named by a table's `kind`. This one runs an ordinary game."""

    async def may_review(self, table: Table, player_id: str) -> bool:
        """Whether someone who did not sit at this finished table may look at it."""
        return False

    async def sealed(self, table_ids: Collection[str]) -> Collection[str]:
        """Those whose records nobody may have yet, since other tables are still playing their cards."""
        return ()

    async def bot_move(
        self, table: Table, seat: int, think: Callable[[int], Awaitable[Any]], seed: int
    ) -> Any:
        """`think` asks the seat's bot, with a seed."""
        return await think(seed)
