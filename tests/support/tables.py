"""Tables without a server: for the hall's pure parts, and for the store."""

from random import Random

from sqlalchemy import insert

from cardhall.app import GAMES as PACKAGES
from cardhall.cards import DECK, names, parse_set
from cardhall.features.rated.storage.queue import queue
from cardhall.hall import commands
from cardhall.hall.hall import new_id
from cardhall.hall.node import Node
from cardhall.hall.table import Seat, Terms
from cardhall.store.accounts import AccountStore
from cardhall.store.erasure import erase
from cardhall.store.players import token_hash

PLAYERS = ("ann", "bob", "cy", "di")
ALL_SPADES = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS"


def deal(*hands, dealer=3):
    """Hands as text from seat 0, which bids and leads first. Each is made up to 13 from the cards left."""
    given = [names(parse_set(hand)) for hand in hands] + [[] for _ in range(4 - len(hands))]
    rest = [card for card in names(DECK) if not any(card in hand for hand in given)]
    for hand in given:
        hand += [rest.pop(0) for _ in range(13 - len(hand))]
    return {"dealer": dealer, "deal": given}


class Dealer:
    """Runs one table on a clock that only moves when told to. `changes` is what a store would be given."""

    peers = None

    def __init__(self, seats=PLAYERS, game="spades", rules=None, start=None, **terms):
        self.now = 1000.0
        self.node = Node(
            self, {game.name: game.adapter() for game in PACKAGES}, random=Random(1), clock=lambda: self.now
        )
        adapter = self.node.games[game]
        setup = adapter.setup({"rules": rules or {}, "from": start}, len(seats))
        seated = [Seat(bot=seat) if seat in adapter.levels else Seat(seat) for seat in seats]
        opened = commands.opening(game, setup, Terms(**terms), seated, seats[0])
        self.changes = [self.node.opening(new_id(), opened)]

    @property
    def table(self):
        return self.changes[-1].after

    @property
    def seat(self):
        return next(iter(self.table.turns))

    def do(self, command, *arguments):
        if events := command(self.table, *arguments):
            self.changes.append(self.node.change(self.table, self.node.steps(self.table, events)))
        return self.changes[-1]

    def choice(self):
        return self.table.game.bot_move(self.table.state, self.seat, self.table.game.levels[0], 0)

    def move(self, choice=None):
        """The next move, by the person or the bot whose turn it is."""
        choice = self.choice() if choice is None else choice
        seat, turn = self.table.seats[self.seat], self.table.turns[self.seat].name
        if seat.bot:
            return self.do(commands.automatic_move, self.seat, choice)
        return self.do(commands.move, seat.player, turn, turn, choice)

    def expire(self):
        return self.do(commands.automatic_move, self.seat, self.choice())

    def play_until(self, condition=lambda table: table.status == "over"):
        while not condition(self.table):
            self.move()
        return self.table


async def add_accounts(store, names=PLAYERS):
    accounts = AccountStore(store, lambda: 0)

    def add(connection, name):
        player_id = accounts.add_account(connection, name, "hash", None).id
        accounts.add_session(connection, player_id, token_hash(f"token-{name}"))
        return player_id

    return await store.database.write(lambda connection: [add(connection, name) for name in names])


async def add_guest(store, name="민지", at=0):
    return (await store.database.write(lambda c: AccountStore(store, lambda: at).add_guest(c, name))).id


async def delete(store, player_id):
    await store.database.write(lambda connection: erase(connection, [player_id], store.hooks, {}, 0))


async def write_down(store, dealer):
    opening, *rest = dealer.changes
    for player in opening.after.people if opening.after.terms.rated else ():
        await store.database.execute(insert(queue).values(player_id=player, since=0, asked_at=0))
    assert await store.tables.open(opening)
    for change in rest:
        assert await store.tables.append(change)
    await store.close()
