"""The state of a table of Spades."""

from collections.abc import Sequence
from typing import NamedTuple

from cardhall.hall.adapter import Json
from cardhall.spades.rules import Game
from cardhall.spades.screen import Sheet


class Position(NamedTuple):
    game: Game
    deals: Sequence[Json] = ()
    """Deals fixed beforehand, one for each hand from the first."""
    sheets: Sequence[Sheet] = ()
    """The finished hands as a browser is sent them, built once for all the views to come."""
