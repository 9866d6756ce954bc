"""Reading the move that a player sends in answer to a position."""

from collections.abc import Iterable

from cardhall.cards import parse_card
from cardhall.spades.coach.analysis import wire
from cardhall.spades.coach.analysis.knowledge import written
from cardhall.spades.rules import Move, View, parse_move


def legal_move(view: View, sent: object) -> Move:
    assert view.ask is not None
    move = parse_move(view.ask, sent, view.hand)
    if refusal := view.why_not(move):
        raise refusal
    return move


def option_for(options: Iterable[wire.Option], move: wire.Move) -> wire.Option | None:
    """Spoken of as that very card, and not as one that touches it. None if the move was not tried."""
    option = next((option for option in options if move in option["equals"]), None)
    if option is None or not isinstance(move, str):
        return option
    reason = option["reason"]
    if reason and "card" in reason["values"]:
        reason = {**reason, "values": reason["values"] | {"card": written(parse_card(move))}}
    return {**option, "move": move, "reason": reason}
