"""The moves of a game that there is something to say about."""

from typing import NamedTuple

from cardhall.spades.rules import Game, Move, View


class Decision(NamedTuple):
    """`hand` counts from 1, and `step` is the place in `Hand.steps()`."""

    hand: int
    step: int
    view: View
    move: Move


def decisions_of(game: Game, seat: int | None = None) -> list[Decision]:
    """Every move of the finished hands that was not forced, for one seat or for all."""
    return [
        Decision(number, step, position.view(position.turn, game.earlier(number - 1)), move)
        for number, hand in enumerate(game.hands[: len(game.sheets)], 1)
        for step, (position, move) in enumerate(hand.steps())
        if position.turn is not None and seat in (None, position.turn) and len(position.legal()) > 1
    ]
