"""`regular`: mostly bids by counting honours, often plays by habit, and misses many a chance to set."""

from cardhall.spades.bots import lapses
from cardhall.spades.engine.network import Network
from cardhall.spades.rules import Move, View

LAPSES = lapses.Lapses(misjudged_bid=0.65, missed_set=0.55, forgotten_cards=0.8, habit=0.35)


def choose(view: View, seed: int, network: Network | None = None) -> Move:
    return lapses.choose(view, seed, network, LAPSES)
