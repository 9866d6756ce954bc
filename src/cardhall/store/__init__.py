"""The hall's storage, on SQLite for one node or PostgreSQL for several."""

from cardhall.features.accounts.storage import PlayerStore
from cardhall.features.duplicate.storage.deal_sets import DealSetStore
from cardhall.features.ladder.storage import SoloStore
from cardhall.features.lobby.storage import PeopleStore
from cardhall.features.rated.storage.queue import QueueStore
from cardhall.store.database import Database
from cardhall.store.games import GameStore
from cardhall.store.log import Log
from cardhall.store.peers import PeerStore


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.peers = None if database.is_sqlite else PeerStore(database)
        self.tables = Log(database, self.peers)
        self.players = PlayerStore(database)
        self.games = GameStore(database)
        self.queue = QueueStore(database)
        self.deal_sets = DealSetStore(database)
        self.solo = SoloStore(database)
        self.people = PeopleStore(database)

    async def close(self) -> None:
        await self.tables.drain()
        if self.peers:
            await self.peers.close()
