"""Reading the move that a player sends in answer to a position."""

from collections.abc import Iterable

from cardhall.spades.coach.analysis import wire
from cardhall.spades.rules import Move, View, parse_move


def legal_move(view: View, written: object) -> Move:
    assert view.ask is not None
    move = parse_move(view.ask, written, view.hand)
    if refusal := view.why_not(move):
        raise refusal
    return move


def option_for(options: Iterable[wire.Option], move: wire.Move) -> wire.Option | None:
    """None if that move was not tried, as with most passes and far-fetched bids."""
    return next((option for option in options if move in option["equals"]), None)
