"""The hall's storage, on SQLite for one node or PostgreSQL for several."""

from collections.abc import Sequence

from cardhall.store.database import Database
from cardhall.store.games import GameStore
from cardhall.store.hooks import Hooks
from cardhall.store.log import Log
from cardhall.store.peers import PeerStore
from cardhall.store.players import PlayerStore


class Store:
    def __init__(self, database: Database, hooks: Sequence[Hooks] = ()) -> None:
        self.database = database
        self.hooks = hooks
        self.peers = None if database.is_sqlite else PeerStore(database)
        self.tables = Log(database, self.peers, hooks)
        self.players = PlayerStore(database)
        self.games = GameStore(database, hooks)

    async def close(self) -> None:
        await self.tables.drain()
        if self.peers:
            await self.peers.close()
