"""How one server is set up."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any

from argon2 import PasswordHasher

from cardhall.games import LADDER, all_games
from cardhall.hall.game import Game
from cardhall.hall.steward import Ladder
from cardhall.hall.timing import Timing
from cardhall.server.limits import Limits


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str
    port: int
    public_url: str | None = None
    """Where people reach the server, if that is not where it listens."""
    trusted_proxies: Sequence[str] = ("127.0.0.1", "::1")
    limits: Limits = field(default_factory=Limits)

    # No flag sets the rest.
    timing: Timing = field(default_factory=Timing)
    ladder: Ladder = LADDER
    games: Callable[[], Mapping[str, Game[Any]]] = all_games
    random: Random = field(default_factory=SystemRandom)
    hasher: PasswordHasher = field(default_factory=PasswordHasher)
