"""What a hand scores, and when the game is won."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardhall.spades.rules.options import Rules
from cardhall.spades.rules.sheet import Ending, NilResult, Sheet, SideSheet
from cardhall.spades.rules.standing import Standing

TRICK_POINTS = 10
BIG_CONTRACT, BIG_CONTRACT_POINTS = 10, 200
"""What `ten_for_200` means."""


def score_unchecked(
    rules: Rules,
    before: Standing,
    bids: Sequence[int | None],
    taken: Sequence[int],
    blind: Sequence[bool],
    reneges: Sequence[int] = (),
) -> Sheet:
    """For a hand that the rules have played or a bot imagines. `scorepad.score_hand` checks its input."""
    tricks = _tricks_by_side(rules, taken, reneges)
    sides = tuple(
        _score_side(rules, before, side, count, bids, taken, blind) for side, count in enumerate(tricks)
    )
    after = _standing_after(rules, before, sides)
    if rules.boston_wins and rules.deck.hand_size in tricks:
        return Sheet(sides, after, tricks.index(rules.deck.hand_size), "boston")
    return decide(rules, sides, after)


def decide(rules: Rules, sides: tuple[SideSheet, ...], after: Standing) -> Sheet:
    """The sheet, with the winner if these totals end the game. A tie for first plays on."""
    everyone = range(len(after.scores))
    out = tuple(side for side in everyone if after.sets_left(rules, side) == 0) if after.has_sets else ()
    ending = "sets" if out else _ending(rules, after)
    winner = ending and _leader(after.scores, [side for side in everyone if side not in out] or everyone)
    return Sheet(sides, after, winner, None if winner is None else ending, out)


def score_duplicate(rules: Rules, total: Standing, alone: Sheet, last: bool) -> Sheet:
    """Adds a hand that was scored `alone`, from 0-0, to the `total`. A bag pays its share of the penalty."""
    sides = tuple(
        replace(side, penalty_points=-round(side.new_bags * rules.bag_penalty / rules.bag_limit))
        for side in alone.sides
    )
    scores = tuple(score + side.points for score, side in zip(total.scores, sides, strict=True))
    after = Standing(scores, (0,) * len(sides), total.hand_number + 1)
    if last:
        return Sheet(sides, after, _leader(scores, range(len(sides))), "max_hands")
    return Sheet(sides, after, None)


def made_points(rules: Rules, contract: int, blind: bool = False) -> int:
    """What a contract scores if it is made, before bags."""
    if blind:
        return 2 * TRICK_POINTS * contract
    big = BIG_CONTRACT_POINTS if rules.ten_for_200 else rules.ten_made
    return big if big is not None and contract >= BIG_CONTRACT else TRICK_POINTS * contract


def set_points(rules: Rules, contract: int, blind: bool = False) -> int:
    """What a contract loses if it is set."""
    if rules.ten_set is not None and contract >= BIG_CONTRACT and not blind:
        return rules.ten_set
    return TRICK_POINTS * contract


def _tricks_by_side(rules: Rules, taken: Sequence[int], reneges: Sequence[int]) -> list[int]:
    tricks = [sum(taken[seat] for seat in seats) for seats in rules.seating.sides]
    if not any(reneges):
        return tricks
    lost = [min(own, count * rules.renege_tricks) for own, count in zip(tricks, reneges, strict=True)]
    gained = lost[::-1] if rules.renege_gives_tricks else [0] * len(lost)
    return [own - fewer + more for own, fewer, more in zip(tricks, lost, gained, strict=True)]


def _score_side(
    rules: Rules,
    before: Standing,
    side: int,
    tricks: int,
    bids: Sequence[int | None],
    taken: Sequence[int],
    blind: Sequence[bool],
) -> SideSheet:
    seats = rules.seating.sides[side]
    nils = tuple(
        _score_nil(rules, seat, taken[seat], blind[seat]) for seat in seats if rules.is_nil(bids[seat])
    )
    contract = tricks if rules.bids_itself(before.hand_number) else sum(bids[seat] or 0 for seat in seats)
    bid_blind = any(blind[seat] and bids[seat] for seat in seats)
    if rules.boston_points is not None and tricks == rules.deck.hand_size:
        return SideSheet(contract, tricks, rules.boston_points, nils, 0, 0, 0, bid_blind, boston=True)
    if rules.bids_itself(before.hand_number):
        return SideSheet(contract, tricks, TRICK_POINTS * tricks, (), 0, 0, 0, False)

    uncounted = 0 if rules.nil_tricks_count else min(sum(taken[nil.seat] for nil in nils), tricks)
    tricks -= uncounted
    made = tricks >= contract
    points = made_points(rules, contract, bid_blind) if made else -set_points(rules, contract, bid_blind)
    new_bags = max(tricks - contract, 0) + uncounted
    penalty = -((before.bags[side] + new_bags) // rules.bag_limit) * rules.bag_penalty
    return SideSheet(
        contract, tricks, points, nils, new_bags, penalty, new_bags * rules.bag_points, bid_blind
    )


def _score_nil(rules: Rules, seat: int, tricks: int, blind: bool) -> NilResult:
    stake = rules.blind_nil if blind else rules.nil
    return NilResult(seat, blind, tricks == 0, stake if tricks == 0 else -stake)


def _standing_after(rules: Rules, before: Standing, sides: Sequence[SideSheet]) -> Standing:
    scores = tuple(score + side.points for score, side in zip(before.scores, sides, strict=True))
    bags = tuple(
        (old + side.new_bags) % rules.bag_limit for old, side in zip(before.bags, sides, strict=True)
    )
    sets, running = before.sets, before.sets_running
    if rules.limits_sets:
        sets = tuple(old + (not side.made) for old, side in zip(sets, sides, strict=True))
        running = tuple(0 if side.made else old + 1 for old, side in zip(running, sides, strict=True))
    return Standing(scores, bags, before.hand_number + 1, sets, running)


def _ending(rules: Rules, after: Standing) -> Ending | None:
    if max(after.scores) >= rules.target:
        return "target"
    if rules.losing_score is not None and min(after.scores) <= rules.losing_score:
        return "losing_score"
    if rules.max_hands is not None and after.hand_number > rules.max_hands:
        return "max_hands"
    return None


def _leader(scores: Sequence[int], among: Iterable[int]) -> int | None:
    first, *rest = sorted(among, key=scores.__getitem__, reverse=True)
    return None if rest and scores[rest[0]] == scores[first] else first
