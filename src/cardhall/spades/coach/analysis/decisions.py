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
    return [each for number in range(1, len(game.sheets) + 1) for each in decisions_in(game, number, seat)]


def decisions_in(game: Game, number: int, seat: int | None) -> list[Decision]:
    earlier = game.earlier(number - 1)
    return [
        Decision(number, step, position.view(position.turn, earlier), move)
        for step, (position, move) in enumerate(game.hands[number - 1].steps())
        if position.turn is not None and seat in (None, position.turn) and len(position.legal()) > 1
    ]
