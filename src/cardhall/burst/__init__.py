"""Do Not Burst. The names here are public; the modules behind them are private."""

from cardhall.burst.game import Game
from cardhall.burst.reading import load_ruleset, read_ruleset
from cardhall.burst.record import read_record, write_record
from cardhall.burst.ruleset import Ruleset

__all__ = ["Game", "Ruleset", "load_ruleset", "read_record", "read_ruleset", "write_record"]
