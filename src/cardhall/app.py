"""The games and the features of this hall. Nothing else outside its own folder names one."""

from typing import TYPE_CHECKING, Any

from cardhall.burst.package import BURST
from cardhall.server.package import GamePackage
from cardhall.spades.package import SPADES

if TYPE_CHECKING:
    from cardhall.server.feature import Feature

GAMES: tuple[GamePackage[Any], ...] = (SPADES, BURST)


def features() -> "list[Feature]":
    """Imported here, so that a command starts without the server."""
    from cardhall.features.accounts.wiring import Accounts
    from cardhall.features.achievements.wiring import Achievements
    from cardhall.features.clubs.wiring import Clubs
    from cardhall.features.duplicate.wiring import Duplicate
    from cardhall.features.friends.wiring import Friends
    from cardhall.features.ladder.wiring import Ladder
    from cardhall.features.lobby.wiring import Lobby
    from cardhall.features.operators.wiring import Operators
    from cardhall.features.rated.service import RatedGame
    from cardhall.features.rated.wiring import Rated
    from cardhall.features.tournaments.wiring import Tournaments
    from cardhall.features.uploads.wiring import Uploads

    # They hear of a finished game in this order, so achievements go by the new ratings.
    return [
        Accounts(),
        Rated(RatedGame(SPADES.name)),
        Lobby(),
        Ladder(),
        Duplicate(),
        Achievements(),
        Uploads(),
        Friends(),
        Clubs(),
        Tournaments(),
        Operators(),
    ]
