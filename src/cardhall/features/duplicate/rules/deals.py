"""A set of deals that many people play."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from cardhall.hall.adapter import Setup

KINDS = ("daily", "challenge")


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

    @property
    def kind(self) -> Literal["daily", "challenge"]:
        return "daily" if self.day else "challenge"

    def is_open(self, now: float) -> bool:
        """Whether someone who finishes now is ranked."""
        return self.closes_at is None or now < self.closes_at


def daily_id(game: str, day: date) -> str:
    return f"{game}-{day}"
