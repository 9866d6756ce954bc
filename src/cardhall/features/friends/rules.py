"""A player's record with and against someone."""

from collections.abc import Iterable
from typing import NamedTuple

from typing_extensions import TypedDict

from cardhall.hall.outcomes import Outcome


class Tally(TypedDict):
    won: int
    lost: int


class Record(TypedDict):
    together: Tally
    against: Tally


class Meeting(NamedTuple):
    """One game at which both sat."""

    as_partners: bool
    own: Outcome
    theirs: Outcome | None


def record_of(meetings: Iterable[Meeting]) -> Record:
    """A game between the two counts only if one of them won it and the other did not."""
    together, against = Tally(won=0, lost=0), Tally(won=0, lost=0)
    for as_partners, own, theirs in meetings:
        if own in ("won", "lost", "left") and (as_partners or (own == "won") != (theirs == "won")):
            tally = together if as_partners else against
            tally["won" if own == "won" else "lost"] += 1
    return {"together": together, "against": against}
