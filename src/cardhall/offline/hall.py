"""The hall as a device runs it: with no threads, and with each game kept ready to hand in."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, cast

from cardhall.hall.adapter import Adapter
from cardhall.hall.errors import Unavailable
from cardhall.hall.hall import Hall, new_id
from cardhall.hall.node import Node
from cardhall.hall.players import Player
from cardhall.hall.slow import OnTheSpot
from cardhall.hall.table import Terms
from cardhall.offline.storage import DeviceStorage

at_once = OnTheSpot().think
"""The worker already keeps slow work from the page."""


class DeviceNode(Node):
    on_outage: Callable[[Unavailable], None]

    def report(self, error: BaseException) -> None:
        if isinstance(error, Unavailable):
            self.on_outage(error)
        else:
            super().report(error)


class DeviceHall(Hall):
    @property
    def storage(self) -> DeviceStorage:
        return cast(DeviceStorage, self.node.storage)

    async def create(
        self, player: Player, game_name: str, seats: Sequence[str], terms: Terms, asked: Mapping[str, Any]
    ) -> str:
        table_id = new_id()
        opened = await self.opening(player, game_name, seats, Terms(terms.pace, offline=True), asked)
        # A hall that is sent this game sets it up again from the request, and trusts nothing else.
        request = {**asked, "game": game_name, "seats": seats, "pace": terms.pace}
        await self.storage.remember(f"asked {table_id}", request)
        # Last, since a request with no table does no harm, and a table with none could not be handed in.
        await self.open(table_id, opened)
        return table_id

    async def rematch(self, table_id: str, player: Player) -> str:
        asked = await self.storage.recall(f"asked {table_id}")
        return await self.create(
            player, asked["game"], asked["seats"], Terms(asked.get("pace", "normal")), asked
        )


class DeviceGame(NamedTuple):
    """What the module named by `GamePackage.device` holds, as `GAME`."""

    adapter: Adapter[Any]
    routes: Callable[[DeviceHall], Sequence[object]]
