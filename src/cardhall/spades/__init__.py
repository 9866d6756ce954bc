"""Spades. The names here are public; the modules behind them are private."""

from pathlib import Path

from cardhall.i18n import add_catalogues
from cardhall.spades.rules import (
    PRESETS,
    Game,
    IllegalMove,
    Rules,
    Standing,
    View,
    parse_move,
    read_record,
    score_hand,
    write_record,
)

__all__ = [
    "PRESETS",
    "Game",
    "IllegalMove",
    "Rules",
    "Standing",
    "View",
    "parse_move",
    "read_record",
    "score_hand",
    "write_record",
]

add_catalogues(Path(__file__).with_name("i18n"))
