"""Where a game stands before a hand."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cardhall import shapes
from cardhall.i18n import Refusal
from cardhall.spades.rules.options import Rules

_SET_COUNTS = ("sets", "sets_running")
_BY_SIDE = ("scores", "bags", *_SET_COUNTS)


@dataclass(frozen=True, slots=True, repr=False)
class Standing:
    """Each side's totals. Bags are stored: a total's last digit misleads below zero.

    Sets are counted only under rules that limit them. `sets_running` are those in consecutive hands.
    """

    scores: tuple[int, ...] = (0, 0)
    bags: tuple[int, ...] = (0, 0)
    hand_number: int = 1
    sets: tuple[int, ...] = ()
    sets_running: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        for key in _SET_COUNTS:
            object.__setattr__(self, key, tuple(getattr(self, key)) or (0,) * len(self.scores))

    def __repr__(self) -> str:
        keys = ("scores", "bags", "hand_number", *(_SET_COUNTS if self.has_sets else ()))
        return f"Standing({', '.join(f'{key}={getattr(self, key)!r}' for key in keys)})"

    @classmethod
    def opening(cls, rules: Rules) -> "Standing":
        return cls().fitted(rules)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any], rules: Rules) -> "Standing":
        sides = len(rules.seating.sides)
        totals = {key: tuple(shapes.sequence(fields.get(key, [0] * sides), key, sides)) for key in _BY_SIDE}
        standing = cls(hand_number=fields.get("hand_number", 1), **totals)
        standing.check(rules)
        return standing

    def to_json(self, rules: Rules) -> dict[str, Any]:
        keys = _BY_SIDE if rules.limits_sets or self.has_sets else ("scores", "bags")
        return {"hand_number": self.hand_number} | {key: list(getattr(self, key)) for key in keys}

    @property
    def has_sets(self) -> bool:
        return any(self.sets) or any(self.sets_running)

    def fitted(self, rules: Rules) -> "Standing":
        """With an entry for each side. Totals left at their default are zero for any number of sides."""
        sides = len(rules.seating.sides)
        if len(self.scores) == len(self.bags) == len(self.sets) == len(self.sets_running) == sides:
            return self
        totals = {
            key: tuple(shapes.sequence(given, key, sides))
            if any(given := getattr(self, key))
            else (0,) * sides
            for key in _BY_SIDE
        }
        return Standing(hand_number=self.hand_number, **totals)

    def check(self, rules: Rules) -> None:
        for key in _BY_SIDE:
            for total in getattr(self, key):
                shapes.number(total, key, 0 if key in _SET_COUNTS else -shapes.MAX_NUMBER)
        if not all(0 <= bags < rules.bag_limit for bags in self.bags):
            raise Refusal("bags_range", most=rules.bag_limit - 1)
        if shapes.number(self.hand_number, "hand_number") < 1:
            raise Refusal("hand_number_range")

    def behind(self, side: int) -> int:
        """Points behind the leader."""
        return max(self.scores) - self.scores[side]

    def sets_left(self, rules: Rules, side: int) -> int | None:
        """How many sets in a row would put the side out: 0 if it is out, and None if no number would."""
        limits = (rules.set_limit, self.sets[side]), (rules.sets_running_limit, self.sets_running[side])
        return min((max(limit - count, 0) for limit, count in limits if limit is not None), default=None)
