"""A game that a player may study: their own, another's on deals that they have finished, or an import."""

from dataclasses import dataclass
from functools import lru_cache

from cardhall.api.routes import Aside
from cardhall.hall.errors import Conflict, Forbidden, Missing
from cardhall.hall.players import Player
from cardhall.hall.table import Table
from cardhall.server.feature import Services
from cardhall.spades.coach.analysis.replay import finished
from cardhall.spades.coach.analysis.routes import require_spades
from cardhall.spades.coach.study.storage import CoachStore, GameKey
from cardhall.spades.coach.study.wire import Sitter
from cardhall.spades.rules import Game, Hand, View
from cardhall.spades.rules.record import parse_record

IMPORT_PREFIX = "i-"


@dataclass(frozen=True)
class Study:
    """`game` holds the finished hands only. `seat` is the player's own, which an import need not have."""

    key: GameKey
    game: Game
    players: list[Sitter]
    seat: int | None
    at: float
    table: Table | None = None

    @property
    def practice(self) -> bool:
        return self.table is not None and self.table.setup.practice

    @property
    def counted_seat(self) -> int | None:
        """Statistics and puzzles leave out deals that were known beforehand, and seats left to a bot."""
        has_left = self.table is not None and self.seat is not None and self.table.seats[self.seat].has_left
        return None if self.practice or has_left else self.seat

    @property
    def first_seat(self) -> int:
        """The one to review unless another is asked for: the player's own, or else the first person's."""
        people = (seat for seat, sitter in enumerate(self.players) if sitter["bot"] is None)
        return next(people, 0) if self.seat is None else self.seat

    def hand(self, number: int) -> Hand:
        if not 1 <= number <= len(self.game.hands):
            raise Missing("no_such_hand", count=len(self.game.hands))
        return self.game.hands[number - 1]

    def position(self, number: int, step: int) -> Hand:
        """Before that move of that hand."""
        steps = self.hand(number).steps()
        if not 0 <= step < len(steps):
            raise Missing("no_such_position")
        return steps[step][0]

    def view(self, number: int, step: int) -> View:
        """Of the seat on turn there."""
        position = self.position(number, step)
        assert position.turn is not None
        return position.view(position.turn, self.game.earlier(number - 1))


class Studies:
    """What the routes for a player's games share."""

    def __init__(self, services: Services) -> None:
        self.hall, self.games = services.hall, services.store.games
        self.aside: Aside = services.scheduler.think
        self.store = CoachStore(services.database)

    async def open(self, player: Player, game_id: str) -> Study:
        """Every route that shows another seat's cards comes through here."""
        if game_id.startswith(IMPORT_PREFIX):
            return await self._open_import(import_key(player, game_id))
        table = require_spades(await self.hall.table_to_review(game_id, player))
        if table.status == "playing" and table.decided_at is None and not table.allows_help:
            raise Forbidden("review_after_game")
        game = finished(table.state.game)
        if not game.hands:
            raise Conflict("no_finished_hand")
        known = await self.hall.node.storage.players.by_id(
            {seat.player for seat in table.seats if seat.player}
        )
        players = [
            Sitter(
                name=known[seat.player].name if seat.player in known else None,
                bot=None if seat.player else seat.bot,
            )
            for seat in table.seats
        ]
        seat, at = next(iter(table.seats_of(player.id)), None), table.decided_at or table.created_at
        return Study(GameKey(player.id, game_id), game, players, seat, at, table)

    async def _open_import(self, key: GameKey) -> Study:
        row = await self.store.imported(key)
        if row is None:
            raise Missing("no_such_import")
        game, names = await self.aside(_stored_record, row["record"])
        return Study(key, game, [Sitter(name=name, bot=None) for name in names], row["seat"], row["at"])


def import_key(player: Player, game_id: str) -> GameKey:
    if not (game_id.startswith(IMPORT_PREFIX) and game_id.isprintable()):
        raise Missing("no_such_import")
    return GameKey(player.id, game_id)


# A review opens its game once for each hand.
_stored_record = lru_cache(maxsize=16)(parse_record)
