"""One adapter for each game, joining its rules, bots and help to the hall."""

from typing import Any

from cardhall.games.burst.adapter import Burst
from cardhall.games.spades.adapter import Spades
from cardhall.hall.game import Game
from cardhall.hall.steward import Ladder

LADDER = Ladder("spades", rules={})


def all_games() -> dict[str, Game[Any]]:
    return {"spades": Spades(), "burst": Burst()}
