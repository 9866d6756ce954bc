"""The rules of Spades: pure, with no clock, randomness or storage of their own.

`Rules.seating` says who plays with whom, and `Rules.deck` which cards there are and how they rank. All else
asks those two, and assumes no number of seats, sides or cards.
"""

from cardhall.spades.rules.dealing import shuffled_deal
from cardhall.spades.rules.game import Game
from cardhall.spades.rules.hand import Hand
from cardhall.spades.rules.moves import Ask, IllegalMove, Move, move_json, parse_move
from cardhall.spades.rules.options import PRESETS, Rules
from cardhall.spades.rules.record import read_record, write_record
from cardhall.spades.rules.scorepad import score_hand
from cardhall.spades.rules.sheet import Sheet
from cardhall.spades.rules.standing import Standing
from cardhall.spades.rules.view import View

__all__ = [
    "PRESETS",
    "Ask",
    "Game",
    "Hand",
    "IllegalMove",
    "Move",
    "Rules",
    "Sheet",
    "Standing",
    "View",
    "move_json",
    "parse_move",
    "read_record",
    "score_hand",
    "shuffled_deal",
    "write_record",
]
