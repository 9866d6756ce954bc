"""What every page asks first: what this hall offers, and who is playing."""

from collections.abc import Mapping, Sequence
from typing import cast

from typing_extensions import TypedDict

from cardhall import __version__
from cardhall.api.routes import Caller, route
from cardhall.hall import chat, hosting
from cardhall.hall.hall import Hall
from cardhall.hall.listing import PastGame, Unfinished
from cardhall.hall.players import NAME_LENGTHS, Player, Who

Lines = Mapping[str, object]
"""The keys that a feature adds to a reply. It declares them as a `TypedDict` of its own."""


class OfferedGame(TypedDict):
    levels: Sequence[str]
    default_level: str
    min_seats: int
    max_seats: int


class About(TypedDict):
    """Each feature adds what it offers."""

    version: str
    me: Who | None
    operator: bool
    """Whether this player is one."""
    signed_out: bool
    """This browser's cookie has stopped working."""
    games: dict[str, OfferedGame]
    screens: Sequence[str]
    """The folders, of games and of features, that have a `web/index.js`."""
    offline_bytes: int | None
    """The size of the offline app, if this hall offers it."""
    phrases: Sequence[str]
    chat_length: int
    name_length: int
    title_length: int


class Front(Who):
    """Each feature adds its lines for the front page."""

    tables: list[Unfinished]
    recent: list[PastGame]
    """Newest first. A device keeps none."""


class HomeRoutes:
    def __init__(self, hall: Hall, screens: Sequence[str], offline_bytes: int | None = None) -> None:
        self._node, self._screens, self._offline_bytes = hall.node, screens, offline_bytes

    async def offers(self) -> Lines:
        return {}

    async def front_lines(self, player: Player) -> Lines:
        return {}

    @route("GET /api/hall", polled=True, door=True)
    async def about(self, caller: Caller) -> About:
        # Every page starts with this request, so it is the one that renews a cookie.
        if caller.player and caller.is_browser:
            caller.keep = next(iter(caller.tokens), None)
        games = {
            name: OfferedGame(
                levels=game.levels,
                default_level=game.default_level,
                min_seats=game.seat_counts[0],
                max_seats=game.seat_counts[-1],
            )
            for name, game in self._node.games.items()
        }
        about = About(
            version=__version__,
            me=caller.player.to_json() if caller.player else None,
            operator=bool(caller.player and caller.player.is_operator),
            signed_out=caller.signed_out,
            games=games,
            screens=self._screens,
            offline_bytes=self._offline_bytes,
            phrases=chat.PHRASES,
            chat_length=chat.MAX_LENGTH,
            name_length=NAME_LENGTHS[-1],
            title_length=hosting.TITLE_LENGTH,
        )
        return cast(About, {**about, **await self.offers()})

    @route("GET /api/me", polled=True)
    async def front(self, me: Player) -> Front:
        front = Front(**me.to_json(), tables=await self._node.storage.games.unfinished(me.id), recent=[])
        return cast(Front, {**front, **await self.front_lines(me)})
