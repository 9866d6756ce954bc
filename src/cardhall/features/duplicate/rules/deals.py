"""A set of deals that many people play."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from cardhall.hall.adapter import Setup

KINDS = ("daily", "challenge")

GRACE_S = 60 * 60
"""A daily deal that was begun on its day counts if it is finished this soon after midnight."""


@dataclass(frozen=True, slots=True)
class Deals:
    id: str
    game: str
    setup: Setup
    """Its private part holds every card, so it is never sent."""
    parts: int
    day: date | None
    """None for a challenge."""
    closes_at: float | None
    club_id: str | None = None

    @property
    def kind(self) -> Literal["daily", "challenge"]:
        return "daily" if self.day else "challenge"

    def is_open(self, now: float) -> bool:
        return self.closes_at is None or now < self.closes_at

    def counts(self, began_at: float, now: float) -> bool:
        """Whether an attempt is ranked if it is finished now."""
        return self.is_open(began_at) and self.is_open(now - GRACE_S if self.day else now)


def daily_id(game: str, day: date) -> str:
    return f"{game}-{day}"
