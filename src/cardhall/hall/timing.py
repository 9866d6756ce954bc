"""How long the hall waits for things, in seconds."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

DAY_S = 24 * 60 * 60

Pace: TypeAlias = Literal["instant", "fast", "normal", "slow"]

BOT_DELAY_S: dict[Pace, float] = {"instant": 0.0, "fast": 0.35, "normal": 0.8, "slow": 1.4}


@dataclass(frozen=True, slots=True)
class Timing:
    away_s: float = 90
    """Someone not heard from for this long has left."""
    host_away_s: float = 30
    """A waiting table's host who is not heard from for this long is host no longer."""
    blink_s: float = 3
    """A silence that starts no countdown: a reload, or the gap between two polls."""
    lease_s: float = 5
    tick_s: float = 1
    outage_s: float = 5
    """A node that was out of touch for this long was down, and everyone's clocks start again."""
    idle_s: float = 120
    """A table that nobody has looked at for this long leaves memory."""
    stall_s: float = 10
    """A browser that takes nothing for this long is dropped."""
    body_s: float = 30
    """For a request's body to start arriving, and as long again for each 256 KB of it."""
