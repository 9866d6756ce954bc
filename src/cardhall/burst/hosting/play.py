"""The state of a table of Do Not Burst."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardhall.burst.rules.game import Game


@dataclass(frozen=True, slots=True)
class Play:
    game: Game
    target: int | None
    """The score to beat, for one who plays alone."""
    draws_roles: bool = False
    shared_device: bool = False
    names: tuple[str | None, ...] = ()
    """By seat, for people at one device."""
    decks: Sequence[Sequence[int]] = ()
    role: str | None = None
    """Like `decks`, which gives each round's cards in order, it is fixed beforehand in a shared deal."""
    time_called: bool = False
    playtest: str | None = None
