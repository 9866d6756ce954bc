"""Short courses of positions with a clear answer. They are stored whole, so they need no search.

`generate` writes the files in `data`, a line of JSON for each lesson, easiest first.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from typing_extensions import TypedDict

from cardhall.cards import parse_set
from cardhall.spades.coach.analysis.wire import Example, Hint, Move
from cardhall.spades.rules import Game, Rules, Standing, parse_move

DATA = Path(__file__).with_name("data")


class Setting(TypedDict):
    """A position under the standard rules."""

    standing: dict[str, Any]
    dealer: int
    deal: list[str]
    moves: list[Move]


class Lesson(TypedDict):
    id: str
    """A hash of the setting, so that a player's progress outlasts a new edition."""
    difficulty: int
    """On the scale of the puzzle rating."""
    setting: Setting
    hint: Hint
    example: Example
    """Against the trap: a tempting move that goes wrong."""


@cache
def lessons_of(course: str) -> list[Lesson]:
    return [json.loads(line) for line in (DATA / f"{course}.jsonl").read_text("utf-8").splitlines()]


def game_at(setting: Setting) -> Game:
    game = Game(Rules(), Standing.from_json(setting["standing"], Rules()))
    game = game.deal(setting["dealer"], [parse_set(cards) for cards in setting["deal"]])
    for move in setting["moves"]:
        assert game.turn is not None and game.hand.ask is not None
        game = game.move(game.turn, parse_move(game.hand.ask, move))
    return game
