"""The hint that needs no search."""

from cardhall.spades import bots
from cardhall.spades.coach.analysis.wire import Hint
from cardhall.spades.rules import View, move_json


def quick_hint(view: View) -> Hint:
    """`strong`'s choice, with no figures."""
    assert view.ask is not None
    best = move_json(view.ask, bots.choose("strong", view))
    return Hint(ask=view.ask, best=best, ready=False, why=None, options=[], by_points=False, count=None)
