"""What a hand scores, and when the game is won."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from cardhall import shapes
from cardhall.i18n import Refusal
from cardhall.spades.rules.options import Rules

TRICK_POINTS = 10
BIG_CONTRACT, BIG_CONTRACT_POINTS = 10, 200
"""What `ten_for_200` means."""

Ending: TypeAlias = Literal["boston", "target", "losing_score", "max_hands"]


@dataclass(frozen=True, slots=True)
class Standing:
    """Each side's totals before a hand. Bags are stored: a total's last digit misleads below zero."""

    scores: tuple[int, ...] = (0, 0)
    bags: tuple[int, ...] = (0, 0)
    hand_number: int = 1

    @classmethod
    def opening(cls, rules: Rules) -> "Standing":
        return cls().fitted(rules)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any], rules: Rules) -> "Standing":
        sides = len(rules.seating.sides)
        scores, bags = (
            tuple(
                shapes.number(one, key) for one in shapes.sequence(fields.get(key, [0] * sides), key, sides)
            )
            for key in ("scores", "bags")
        )
        standing = cls(scores, bags, shapes.number(fields.get("hand_number", 1), "hand_number"))
        standing.check(rules)
        return standing

    def fitted(self, rules: Rules) -> "Standing":
        """With an entry for each side. Totals left at their default are zero for any number of sides."""
        sides = len(rules.seating.sides)
        if len(self.scores) == len(self.bags) == sides:
            return self
        scores, bags = (
            tuple(shapes.sequence(totals, key, sides)) if any(totals) else (0,) * sides
            for key, totals in (("scores", self.scores), ("bags", self.bags))
        )
        return Standing(scores, bags, self.hand_number)

    def check(self, rules: Rules) -> None:
        if not all(0 <= bags < rules.bag_limit for bags in self.bags):
            raise Refusal("bags_range", most=rules.bag_limit - 1)
        if self.hand_number < 1:
            raise Refusal("hand_number_range")

    def behind(self, side: int) -> int:
        """Points behind the leader."""
        return max(self.scores) - self.scores[side]


@dataclass(frozen=True, slots=True)
class NilResult:
    seat: int
    blind: bool
    made: bool
    points: int


@dataclass(frozen=True, slots=True)
class SideSheet:
    """One side's lines on the score sheet. `tricks` are those that count towards the contract."""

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

    @property
    def made(self) -> bool:
        return self.tricks >= self.contract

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

    @property
    def ranks(self) -> tuple[int, ...]:
        """By side, from 1. The winner is first even with a lower total, and level totals share a rank."""
        merits = [(side == self.winner, score) for side, score in enumerate(self.after.scores)]
        return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def score_hand(
    rules: Rules,
    before: Standing,
    bids: Sequence[int | None],
    taken: Sequence[int],
    blind: Sequence[bool] = (),
) -> Sheet:
    """Scores a hand from each seat's bid and tricks. A seat that made no bid has None."""
    before, seating = before.fitted(rules), rules.seating
    blind = blind or [False] * len(taken)
    sides = tuple(_score_side(rules, before, side, bids, taken, blind) for side in range(len(seating.sides)))
    scores = tuple(score + side.points for score, side in zip(before.scores, sides, strict=True))
    bags = tuple(
        (old + side.new_bags) % rules.bag_limit for old, side in zip(before.bags, sides, strict=True)
    )
    after = Standing(scores, bags, before.hand_number + 1)

    for side, seats in enumerate(seating.sides):
        if rules.boston_wins and sum(taken[seat] for seat in seats) == rules.deck.hand_size:
            return Sheet(sides, after, side, "boston")
    # However else a game ends, the highest total wins it, and a tie for first plays on.
    ending, leader = _ending(rules, scores, before.hand_number), _leader(scores)
    return (
        Sheet(sides, after, None) if ending is None or leader is None else Sheet(sides, after, leader, ending)
    )


def score_duplicate(rules: Rules, total: Standing, alone: Sheet, last: bool) -> Sheet:
    """Adds a hand that was scored `alone`, from 0-0, to the `total`. A bag pays its share of the penalty."""
    sides = tuple(
        replace(side, penalty_points=-round(side.new_bags * rules.bag_penalty / rules.bag_limit))
        for side in alone.sides
    )
    scores = tuple(score + side.points for score, side in zip(total.scores, sides, strict=True))
    after = Standing(scores, (0,) * len(sides), total.hand_number + 1)
    return Sheet(sides, after, _leader(scores), "max_hands") if last else Sheet(sides, after, None)


def _leader(scores: Sequence[int]) -> int | None:
    return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None


def _score_side(
    rules: Rules,
    before: Standing,
    side: int,
    bids: Sequence[int | None],
    taken: Sequence[int],
    blind: Sequence[bool],
) -> SideSheet:
    seats = rules.seating.sides[side]
    tricks = sum(taken[seat] for seat in seats)
    if rules.bids_itself(before.hand_number):
        return SideSheet(tricks, tricks, TRICK_POINTS * tricks, (), 0, 0, 0, False)

    nils = tuple(
        _score_nil(rules, seat, taken[seat], blind[seat]) for seat in seats if rules.is_nil(bids[seat])
    )
    uncounted = 0 if rules.nil_tricks_count else sum(taken[nil.seat] for nil in nils)
    tricks -= uncounted
    contract = sum(bids[seat] or 0 for seat in seats)
    bid_blind = any(blind[seat] and bids[seat] for seat in seats)
    points = made_points(rules, contract, bid_blind) if tricks >= contract else -TRICK_POINTS * contract
    new_bags = max(tricks - contract, 0) + uncounted
    penalty = -((before.bags[side] + new_bags) // rules.bag_limit) * rules.bag_penalty
    return SideSheet(
        contract, tricks, points, nils, new_bags, penalty, new_bags * rules.bag_points, bid_blind
    )


def made_points(rules: Rules, contract: int, blind: bool = False) -> int:
    """What a contract scores if it is made, before bags."""
    if blind:
        return 2 * TRICK_POINTS * contract
    return BIG_CONTRACT_POINTS if rules.ten_for_200 and contract >= BIG_CONTRACT else TRICK_POINTS * contract


def _score_nil(rules: Rules, seat: int, tricks: int, blind: bool) -> NilResult:
    stake = rules.blind_nil if blind else rules.nil
    return NilResult(seat, blind, tricks == 0, stake if tricks == 0 else -stake)


def _ending(rules: Rules, scores: Sequence[int], hands_played: int) -> Ending | None:
    if max(scores) >= rules.target:
        return "target"
    if rules.losing_score is not None and min(scores) <= rules.losing_score:
        return "losing_score"
    if rules.max_hands is not None and hands_played >= rules.max_hands:
        return "max_hands"
    return None
