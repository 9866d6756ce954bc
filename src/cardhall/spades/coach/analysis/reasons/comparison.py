"""Two choices side by side, and the tests that a difference between them must pass to be spoken of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from cardhall.spades.coach.analysis.knowledge import Knowledge, naming, written
from cardhall.spades.coach.analysis.outcomes import Outcomes, average, percent
from cardhall.spades.coach.analysis.wire import Reason, Values
from cardhall.spades.engine import Array
from cardhall.spades.engine.search import Difference
from cardhall.spades.engine.search.trial import estimate
from cardhall.spades.rules import Move

SIGNIFICANT_Z = 2.0
"""Standard errors by which a fact must differ between the two choices."""

MIN_CHANCE, MIN_AVERAGE = 0.05, 0.1
"""The least differences worth a sentence: in a chance, and in a number of tricks or bags."""

TELLING = 0.15
"""The least change in who takes a trick that explains a loss by itself."""

LIKELY, REAL_CHANCE = 60, 20
"""In percent: often enough to count on, and often enough to hope for or to fear."""

MOST = 0.5
"""The share of a loss that a cause must account for."""

MORE, LESS = 1, -1
"""Which way the better choice moves a fact."""

Fact: TypeAlias = Callable[[Outcomes], Array]


class Shift(NamedTuple):
    """A fact's figure after the worse choice and after the better, as a sentence gives them."""

    worse: float
    better: float
    size: float
    """The difference, unrounded, and as a fraction if it is a chance."""

    @property
    def figures(self) -> Values:
        return {"worse": self.worse, "better": self.better}


def paired(better: Array, worse: Array) -> Difference:
    """How far one is above the other, on the deals that they share."""
    return estimate(_less(better, worse))


def _less(better: Array, worse: Array) -> Array:
    shared = min(len(better), len(worse))
    return np.subtract(better[:shared], worse[:shared], dtype=float)


def beyond_noise(gain: Difference) -> bool:
    return gain.mean > SIGNIFICANT_Z * gain.error + 1e-9


@dataclass(frozen=True)
class Comparison:
    known: Knowledge
    move: Move
    best: Move
    worse: Outcomes
    better: Outcomes
    in_points: bool
    """Whether what the worse choice gives up is points, in a game that is all but decided."""

    @cached_property
    def loss(self) -> Array:
        """On each deal that they share."""
        better, worse = (after.points if self.in_points else after.win for after in (self.better, self.worse))
        return _less(better, worse)

    def is_cause(self, fact: Fact) -> bool:
        """Whether most of the loss falls on the deals where the two choices differ in this fact."""
        differs = _less(fact(self.better), fact(self.worse)) != 0
        return bool(self.loss[differs].sum() > MOST * self.loss.sum())

    def chance(self, fact: Fact, way: int, least: float = MIN_CHANCE) -> Shift | None:
        return self._shift(fact, way, least, percent)

    def count(self, fact: Fact, way: int, least: float = MIN_AVERAGE) -> Shift | None:
        return self._shift(fact, way, least, average)

    def _shift(self, fact: Fact, way: int, least: float, figure: Callable[[Array], float]) -> Shift | None:
        worse = fact(self.worse)
        change = paired(way * fact(self.better), way * worse)
        if change.mean < least or not beyond_noise(change) or not self.is_cause(fact):
            return None
        shift = Shift(figure(worse), figure(fact(self.better)), change.mean)
        return shift if way * (shift.better - shift.worse) > 0 else None

    def about_cards(self, code: str, *parts: Values | Shift, **values: int | float | str) -> Reason:
        """A reason that names the two cards."""
        filled: Values = {"card": written(self.move), "best": written(self.best)}
        for part in (*parts, values):
            filled |= part.figures if isinstance(part, Shift) else part
        return Reason(code=code, values=filled)


def the_top_card(known: Knowledge) -> Values:
    """The card that is winning the open trick, and whose it is."""
    assert known.top is not None and known.top_seat is not None
    return {"top": written(known.top)} | naming(known.top_seat)
