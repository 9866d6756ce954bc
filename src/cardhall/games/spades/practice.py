"""Tables that begin part of the way through a record, and go on with its deals while they last."""

from dataclasses import replace

from cardhall.hall.game import Json, Setup
from cardhall.spades import Game, read_record, write_record
from cardhall.spades.fields import as_number, as_object


def setup(asked: object) -> Setup:
    """From `record`, `hand` (counted from 1) and how many of that hand's `moves` are already made."""
    start = as_object(asked, "from")
    game = read_record(start.get("record")).game
    hand = as_number(start.get("hand", 1), "hand", 1, len(game.hands))
    moves = as_number(start.get("moves", 0), "moves", 0, len(game.hands[hand - 1].steps()) - 1)
    return Setup(game.rules.to_json(), {"record": write_record(game), "hand": hand, "moves": moves}, True)


def cut(start: Json) -> Game:
    record = start["record"]
    game = read_record(record | {"hands": record["hands"][: start["hand"]]}).game
    position, _ = game.hand.steps()[start["moves"]]
    return replace(game, hands=(*game.hands[:-1], position), sheets=game.sheets[:-1])
