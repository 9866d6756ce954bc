"""A bot's move as the hall stores it. `master`'s is a job, since its search needs a process of its own."""

from typing import Any

from cardhall.hall.adapter import StandIn
from cardhall.hall.slow import Job
from cardhall.spades import bots
from cardhall.spades.bots.searcher import warm_up
from cardhall.spades.rules import View, move_json

SEARCH_PRICE_S = 0.2
PATIENCE_S = 30


def at_a_table(level: str, view: View, seed: int) -> Any:
    """`strong` stands in for a search that cannot be had."""
    if not _searches(level, view):
        return _written(level, view, seed)
    return Job(
        _written,
        (level, view, seed),
        SEARCH_PRICE_S,
        warm_up,
        instead=lambda: StandIn(_written("strong", view, seed), "strong"),
        patience_s=PATIENCE_S,
    )


def for_comparison(level: str, view: View) -> Any:
    if not _searches(level, view):
        return _written(level, view, 0)
    return Job(_written, (level, view, 0), SEARCH_PRICE_S, warm_up, portable=True)


def _searches(level: str, view: View) -> bool:
    return level == "master" and len(view.legal) > 1


def _written(level: str, view: View, seed: int) -> Any:
    assert view.ask is not None
    return move_json(view.ask, bots.choose(level, view, seed))
