"""The speed of the engine beside OpenSpiel's, the speed of each level, and a hash of each level's play."""

import hashlib
from collections.abc import Callable
from importlib.util import find_spec
from random import Random
from statistics import fmean
from time import perf_counter
from typing import Any

import numpy as np

from cardhall.spades.bots import LEVELS, choose
from cardhall.spades.bots.match import Contestant, play_game
from cardhall.spades.engine import Array, layout
from cardhall.spades.engine.chance import card_at, new_generator, random_bits
from cardhall.spades.engine.jit import compiled
from cardhall.spades.engine.network import shipped
from cardhall.spades.engine.play import apply_unchecked, legal_moves
from cardhall.spades.engine.search import Lines
from cardhall.spades.engine.search.playouts import play_out
from cardhall.spades.engine.search.sampling import MODELS
from cardhall.spades.engine.search.trial import Trial, prepare_playouts
from cardhall.spades.engine.state import state_of
from cardhall.spades.rules import PRESETS, Ask, Game, Hand, Move, View

BENCH_PRESETS = ("standard", "easy-nil", "pagat", "quick")
"""Fixed, so that a hash can be compared from one version to the next."""

WARM_UP_MOVES = 8


def _rate(work: Callable[[], object], units: int, seconds: float) -> int:
    work()
    start, rounds = perf_counter(), 0
    while (elapsed := perf_counter() - start) < seconds or not rounds:
        work()
        rounds += 1
    return round(rounds * units / elapsed)


@compiled
def _random_playouts(start: Array, number: int, generator: Array) -> None:
    for _ in range(number):
        state = start.copy()
        while state[layout.PHASE] != layout.OVER:
            apply_unchecked(state, card_at(legal_moves(state), random_bits(generator)))


def _first_lead() -> Hand:
    hand = Game().deal_shuffled(Random(0)).hand
    while hand.turn is not None and hand.ask is not Ask.PLAY:
        hand = hand.move(hand.turn, 3)
    return hand


def engine_rate(seconds: float) -> int:
    """Random playouts from the first lead, by the engine that search and training use."""
    hand, generator, playouts = _first_lead(), new_generator(0), 5000
    state = np.array(state_of(hand.view(hand.tricks[0].leader)))
    state[layout.HELD :][: len(hand.held)] = hand.held
    return _rate(lambda: _random_playouts(state, playouts, generator), playouts, seconds)


def search_rate(seconds: float) -> int:
    """The search's playouts from the first lead to the last trick, with the network in every seat."""
    hand = _first_lead()
    view = hand.view(hand.tricks[0].leader)
    search = prepare_playouts(state_of(view), view.side, shipped(), horizon=0, seed=0)
    deals = np.concatenate(Trial(view, shipped(), 0).sample(96))
    deals[:, MODELS] = 0
    moves, unrecorded = np.array([1 << view.legal[0]]), Lines.empty(0, view)
    return _rate(lambda: play_out(search, moves, deals, unrecorded), len(deals), seconds)


def openspiel_rate(seconds: float) -> int | None:
    """OpenSpiel's C++ rollouts from the first lead, with no Python in the loop, if it is installed."""
    if find_spec("pyspiel") is None:
        return None
    import pyspiel

    game, rng, rollouts = pyspiel.load_game("spades"), Random(0), 5000
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    for _ in range(4):
        state.apply_action(state.legal_actions()[3])
    # Of two simulations, each evaluates one position: the first lead, and then the card after it.
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(rollouts, 0), 2.0, 2, 1000, False, 0, False)
    return _rate(lambda: bot.step(state), 2 * rollouts, seconds)


def positions(hands: int) -> list[View]:
    """Every real choice in some seeded hands between `casual` players, under four presets in turn."""
    views, presets = [], [PRESETS[name] for name in BENCH_PRESETS]

    def watch(view: View) -> Move:
        views.append(view)
        return choose("casual", view)

    for number in range(hands):
        play_game([Contestant("casual", watch)] * 4, presets[number % len(presets)], Random(number), 1)
    return views


def time_level(level: str, views: list[View]) -> dict[str, Any]:
    # The first moves load the network and compile the search.
    for view in views[:WARM_UP_MOVES]:
        choose(level, view)
    moves, times = [], []
    for view in views:
        start = perf_counter()
        moves.append(int(choose(level, view)))
        times.append(1000 * (perf_counter() - start))
    return {
        "ms_mean": round(fmean(times), 3),
        "ms_p99": round(sorted(times)[int(0.99 * len(times))], 3),
        "hash": hashlib.sha256(repr(moves).encode()).hexdigest()[:12],
    }


def bench(hands: int, seconds: float, progress: Callable[[float, float], None]) -> dict[str, Any]:
    views, levels = positions(hands), {}
    result = {
        "playouts_per_second": engine_rate(seconds),
        "search_playouts_per_second": search_rate(seconds),
        "openspiel_playouts_per_second": openspiel_rate(seconds),
    }
    for done, level in enumerate(LEVELS, 1):
        progress(done, len(LEVELS) + 1)
        levels[level] = time_level(level, views)
    return result | {"decisions": len(views), "levels": levels}
