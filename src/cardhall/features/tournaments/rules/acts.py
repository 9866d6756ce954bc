"""What every change to a tournament shares: who makes it, when it may be made, and its line in the list."""

from dataclasses import replace
from typing import Any, NamedTuple

from cardhall.features.tournaments.rules.model import Act, Deed, Tournament
from cardhall.hall.errors import Conflict

MOST_ACTS = 1000


class Doer(NamedTuple):
    id: str
    at: float


def noted(tournament: Tournament, by: Doer, deed: Deed, **about: Any) -> Tournament:
    """Nothing before the start is listed."""
    if tournament.state == "open":
        return tournament
    # Withdrawing and cancelling cannot be repeated, and must always be possible.
    if len(tournament.acts) >= MOST_ACTS and deed not in ("withdraw", "cancel"):
        raise Conflict("too_many_acts", most=MOST_ACTS)
    return replace(tournament, acts=(*tournament.acts, Act(by.at, by.id, deed, **about)))


def require_open(tournament: Tournament) -> None:
    if tournament.state != "open":
        raise Conflict(f"tournament_{tournament.state}")


def require_unfinished(tournament: Tournament) -> None:
    if tournament.state != "running":
        require_open(tournament)
