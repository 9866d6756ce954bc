"""The score sheet of one hand."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from cardhall.spades.rules.standing import Standing

Ending: TypeAlias = Literal["boston", "sets", "target", "losing_score", "max_hands"]


@dataclass(frozen=True, slots=True)
class NilResult:
    seat: int
    blind: bool
    made: bool
    points: int


@dataclass(frozen=True, slots=True)
class SideSheet:
    """One side's lines. `tricks` are those that count towards the contract."""

    contract: int
    tricks: int
    contract_points: int
    nils: tuple[NilResult, ...]
    new_bags: int
    penalty_points: int
    bag_points: int
    """What the new bags score."""
    blind: bool
    """Whether the contract was bid blind."""
    boston: bool = False
    """Whether `contract_points` are the rules' `boston_points`."""

    @property
    def made(self) -> bool:
        return self.boston or self.tricks >= self.contract

    @property
    def points(self) -> int:
        nil_points = sum(nil.points for nil in self.nils)
        return self.contract_points + nil_points + self.bag_points + self.penalty_points


@dataclass(frozen=True, slots=True)
class Sheet:
    """`winner` is the side that has won the game, for the reason in `ending`."""

    sides: tuple[SideSheet, ...]
    after: Standing
    winner: int | None
    ending: Ending | None = None
    out: tuple[int, ...] = ()
    """The sides that have been set too often."""

    @property
    def ranks(self) -> tuple[int, ...]:
        """By side, from 1: the winner, then by total, with those that are out last. Equals share a rank."""
        merits = [
            (side == self.winner, side not in self.out, score) for side, score in enumerate(self.after.scores)
        ]
        return tuple(1 + sum(other > merit for other in merits) for merit in merits)
