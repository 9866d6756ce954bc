"""The compiled search as a worker process uses it. A server imports this, and never numba."""

from random import Random

from cardhall.spades.bots import choose
from cardhall.spades.rules import Game


def warm_up() -> None:
    """Compiles the search, or loads it from the cache."""
    from cardhall.spades.engine.network import shipped
    from cardhall.spades.engine.search import Budget, run_trial

    game = Game().deal_shuffled(Random(0))
    while game.turn is not None:
        game = game.move(game.turn, choose("beginner", game.view(game.turn)))
    game = game.deal_shuffled(Random(0))
    run_trial(game.view((game.hand.dealer + 1) % 4), shipped(), {3: 0.0}, Budget(12, 12), 0)
