"""What a decided game was for each person in it."""

from typing import Literal, TypeAlias

from cardhall.hall.adapter import side_of
from cardhall.hall.table import Table

Outcome: TypeAlias = Literal["won", "lost", "left", "void", "shared"]
"""A game is `shared` where several people held one player's seats, by passing a device round."""


def outcome(table: Table, seat: int) -> Outcome | None:
    """None for a bot, for a game still open, and for all but the first seat of someone who holds several."""
    player = table.seats[seat].player
    if player is None or table.decided_at is None or seat != table.seats_of(player)[0]:
        return None
    if player in table.terms.removed:
        return "void"
    if table.forfeit:
        if is_void(table):
            return "void"
        if seat in table.forfeit:
            return "left"
        own_side = table.sides[side_of(table.sides, seat)]
        return "void" if any(partner in table.forfeit for partner in own_side) else "won"
    if table.seats[seat].has_left or table.status == "closed":
        return "left"
    if len(table.seats_of(player)) > 1:
        return "shared"
    return "won" if table.result and seat in table.result.winners else "lost"


def is_void(table: Table) -> bool:
    """Everyone going at once looks like a fault in the network, not like giving up."""
    return len(table.forfeit) == len(table.seats)


def is_unaided(table: Table) -> bool:
    """The hall dealt fresh cards, nobody had help, and nobody held two seats."""
    people = [seat.player for seat in table.seats if seat.player]
    is_known = table.setup.practice or table.terms.offline or table.terms.deal_set
    return not is_known and not table.assisted and len(set(people)) == len(people)
