"""The routes for the solo ladder."""

from collections.abc import Mapping

from typing_extensions import TypedDict

from cardhall.api.routes import Created, Short, route
from cardhall.features.ladder import rules
from cardhall.features.ladder.storage import LadderStore, Leader, Solo
from cardhall.hall.adapter import Strengths
from cardhall.hall.errors import Missing
from cardhall.hall.hall import Hall, new_id
from cardhall.hall.players import Player
from cardhall.hall.table import Terms
from cardhall.hall.timing import Pace
from cardhall.i18n import Refusal


class Board(TypedDict):
    anchors: Mapping[str, float]
    """Each level's rating."""
    start: float
    """A newcomer's rating."""
    min_games: int
    """Before a player is listed."""
    idle_s: float
    """A game with no move for this long is lost."""
    players: list[Leader]
    me: Solo | None


class LadderRoutes:
    def __init__(
        self, hall: Hall, store: LadderStore, ladders: Mapping[str, Strengths], idle_s: float
    ) -> None:
        self._hall, self._store, self._ladders, self._idle_s = hall, store, ladders, idle_s

    @route("POST /api/ladder/{game}/tables", rate="tables", needs="account")
    async def play(self, me: Player, game: str, *, level: Short, pace: Pace = "normal") -> Created:
        """A new game, unless the player has one to finish first."""
        ladder = self._ladder(game)
        if level not in ladder.ratings:
            raise Refusal("no_such_bot", level=level, levels=", ".join(ladder.ratings))
        seats = ["me", *[level] * (ladder.seats - 1)]
        opened = await self._hall.opening(me, game, seats, Terms(pace, kind=rules.KIND), {"rules": {}})
        while not (table_id := await self._store.open_table(me.id, game)):
            await self._hall.open(new_id(), opened)
        return {"id": table_id}

    @route("GET /api/ladder/{game}")
    async def board(self, me: Player | None, game: str) -> Board:
        ladder = self._ladder(game)
        return {
            "anchors": ladder.ratings,
            "start": rules.newcomer(ladder).rating,
            "min_games": rules.PROVISIONAL_GAMES,
            "idle_s": self._idle_s,
            "players": await self._store.leaderboard(game),
            "me": (await self._store.of(me.id, {game: ladder}, own=True)).get(game) if me else None,
        }

    def _ladder(self, game: str) -> Strengths:
        if game not in self._ladders:
            raise Missing("no_such_game", game=game, games=", ".join(self._ladders))
        return self._ladders[game]
