"""Two choices side by side, and the tests that a difference between them must pass to be spoken of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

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
    shared = min(len(better), len(worse))
    return estimate(better[:shared] * 1.0 - worse[:shared])


def beyond_noise(gain: Difference, z: float = SIGNIFICANT_Z) -> bool:
    return gain.mean > z * gain.error + 1e-9


@dataclass(frozen=True)
class Comparison:
    known: Knowledge
    move: Move
    best: Move
    worse: Outcomes
    better: Outcomes
    """On the same deals as `worse`, for telling whether a difference is real."""
    quoted: Outcomes
    """The best choice's own deals. Its figures come from these, so they are the same in every sentence."""

    def chance(self, fact: Fact, way: int, least: float = MIN_CHANCE) -> Shift | None:
        return self._shift(fact, way, least, percent)

    def count(self, fact: Fact, way: int, least: float = MIN_AVERAGE) -> Shift | None:
        return self._shift(fact, way, least, average)

    def _shift(self, fact: Fact, way: int, least: float, figure: Callable[[Array], float]) -> Shift | None:
        worse = fact(self.worse)
        change = paired(way * fact(self.better), way * worse)
        if change.mean < least or not beyond_noise(change):
            return None
        shift = Shift(figure(worse), figure(fact(self.quoted)), change.mean)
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
