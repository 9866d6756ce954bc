"""`seasoned`: plays well, but now and then misjudges a bid, forgets a small card or misses a set."""

from cardhall.spades.bots import lapses
from cardhall.spades.engine.network import Network
from cardhall.spades.rules import Move, View

LAPSES = lapses.Lapses(misjudged_bid=0.3, missed_set=0.25, forgotten_cards=0.4, habit=0.15)


def choose(view: View, seed: int, network: Network | None = None) -> Move:
    return lapses.choose(view, seed, network, LAPSES)
