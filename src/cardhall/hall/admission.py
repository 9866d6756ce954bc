"""Whether a newcomer may sit down, by how they stand with those who are there."""

from collections.abc import Collection
from typing import NamedTuple

from cardhall.hall.errors import Forbidden
from cardhall.hall.players import Player
from cardhall.hall.table import Table


class Ties(NamedTuple):
    """One player's ties to some others."""

    friends: Collection[str]
    blocked_by: Collection[str]
    once_guests: Collection[str]
    """The ids that they had before signing in to this account."""
    clubs: Collection[str]


def require_welcome(table: Table, newcomer: Player, ties: Ties) -> None:
    if any(id in table.terms.removed for id in (newcomer.id, *ties.once_guests)):
        raise Forbidden("removed")
    if table.status != "waiting" or newcomer.id in (*table.people, *(seat.kept_for for seat in table.seats)):
        return
    if table.terms.admits != "anyone" and newcomer.guest:
        raise Forbidden("accounts_only")
    if table.terms.admits == "friends" and table.host not in ties.friends:
        raise Forbidden("friends_only")
    if table.terms.admits == "members" and table.terms.club not in ties.clubs:
        raise Forbidden("members_only")
    if table.people.intersection(ties.blocked_by):
        # With no reason, since nobody is told that they are blocked.
        raise Forbidden("cannot_sit")
