"""The players that the imitation copies: rules of thumb with their habits drawn at random, and the levels."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from cardhall.spades import bots
from cardhall.spades.bots import casual
from cardhall.spades.rules import Ask, Move, View
from cardhall.spades.training.family.bidding import bid
from cardhall.spades.training.family.habits import Habits
from cardhall.spades.training.family.play import play

LEVEL_SHARES = {"beginner": 5, "casual": 7, "regular": 5, "seasoned": 3}
"""In a hundred players."""

_HABIT_TRAITS = len(Habits.draw(Random(0)).traits())
TRAITS = len(LEVEL_SHARES) + _HABIT_TRAITS

STYLE_SIZE = 40
"""The numbers that the traits are boiled down to."""


class Player(NamedTuple):
    choose: Callable[[View], Move]
    traits: list[float]


def any_player(rng: Random) -> Player:
    shares = list(LEVEL_SHARES.values())
    [level] = rng.choices([*LEVEL_SHARES, None], [*shares, 100 - sum(shares)])
    return level_player(level, rng) if level else player_by_habit(rng)


def level_player(level: str, rng: Random) -> Player:
    traits = [2.0 * (level == each) for each in LEVEL_SHARES] + [0.0] * _HABIT_TRAITS
    return Player(partial(bots.choose, level, seed=rng.getrandbits(32)), traits)


def player_by_habit(rng: Random) -> Player:
    habits = Habits.draw(rng)
    return Player(partial(_choose, habits, Random(rng.random())), [0.0] * len(LEVEL_SHARES) + habits.traits())


def _choose(habits: Habits, rng: Random, view: View) -> Move:
    if view.ask is Ask.BID:
        return bid(view, habits, rng)
    if view.ask is Ask.PLAY:
        return rng.choice(view.legal) if rng.random() < habits.amounts["slips"] else play(view, habits, rng)
    return casual.choose(view, 0)
