"""Scores hands that were played with real cards, of which only the bids and the tricks are known."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from cardhall import shapes
from cardhall.i18n import Refusal
from cardhall.spades.rules.bidding import LEAST_SUICIDE_BID, Bids, may_go_blind, why_not_bid
from cardhall.spades.rules.moves import IllegalMove
from cardhall.spades.rules.options import NIL, Rules
from cardhall.spades.rules.scoring import decide, score_unchecked
from cardhall.spades.rules.sheet import Sheet
from cardhall.spades.rules.standing import Standing


class Entry(NamedTuple):
    """One hand. `bids` and `blind` go by seat or both by side, and so may `taken`. `reneges` go by side."""

    bids: Bids
    blind: Sequence[bool]
    taken: Sequence[int]
    reneges: Sequence[int] = ()


class SideRefusal(IllegalMove):
    """Bids that one side could not have made."""

    def __init__(self, side: int, reason: Refusal) -> None:
        super().__init__(reason.code, **reason.values)
        self.side = side


def score_hand(
    rules: Rules,
    standing: Standing,
    bids: Bids,
    tricks: Sequence[int],
    blind: Sequence[bool] = (),
    reneges: Sequence[int] = (),
) -> Sheet:
    """Scores a hand from each seat's bid and tricks, or refuses figures that no hand could have had.

    A seat that made no bid has None. `reneges` go by side.
    """
    standing, most = standing.fitted(rules), rules.deck.hand_size
    standing.check(rules)
    blind = blind if len(blind) else [False] * rules.players
    for key, by_seat in (("bids", bids), ("tricks", tricks), ("blind", blind)):
        shapes.sequence(list(by_seat), key, rules.players)
    for count in shapes.sequence(list(reneges), "reneges", len(standing.scores)) if len(reneges) else ():
        shapes.number(count, "reneges", 0, most)
    if any(count not in range(most + 1) for count in tricks) or sum(tricks) != most:
        raise Refusal("tricks_total", total=most, tricks=shapes.clipped(", ".join(map(str, tricks))))
    for side, seats in enumerate(() if rules.bids_itself(standing.hand_number) else rules.seating.sides):
        if reason := _why_no_contract(rules, [bids[seat] for seat in seats], [blind[seat] for seat in seats]):
            raise SideRefusal(side, reason)
    return score_unchecked(rules, standing, bids, tricks, blind, reneges)


def score_entry(rules: Rules, before: Standing, entry: Entry) -> Sheet:
    """As `score_hand`, but also by side, and it refuses bids that the rules did not allow at the time."""
    by_team = len(entry.bids) < rules.players
    bids, blind, taken, reneges = by_seat(rules, entry)
    if len(entry.taken) < rules.players and any(map(rules.is_nil, bids)):
        raise Refusal("nil_by_seat")
    if rules.bids_itself(before.hand_number):
        if any(bid is not None for bid in bids) or any(blind):
            raise Refusal("hand_bids_itself")
    else:
        for side, seats in enumerate(rules.seating.sides):
            made, unseen = [bids[seat] for seat in seats], [blind[seat] for seat in seats]
            reason = _why_no_contract(rules, made, unseen)
            if reason := reason or _why_not_allowed(rules, before, side, made, unseen, by_team):
                raise SideRefusal(side, reason)
    if sum(taken) != rules.deck.hand_size:
        raise Refusal("tricks_total", total=rules.deck.hand_size, tricks=", ".join(map(str, entry.taken)))
    return score_hand(rules, before, bids, taken, blind, reneges)


def by_seat(rules: Rules, entry: Entry) -> Entry:
    """A team's one figure goes to its first seat."""
    more = rules.players - len(entry.bids)
    taken = [*entry.taken, *[0] * (rules.players - len(entry.taken))]
    return Entry([*entry.bids, *[None] * more], [*entry.blind, *[False] * more], taken, entry.reneges)


def corrected(rules: Rules, last: Sheet, side: int, points: int) -> Sheet:
    """The `last` sheet once the table has given a side these points. That may end the game, or reopen it."""
    scores = tuple(score + points * (other == side) for other, score in enumerate(last.after.scores))
    after = replace(last.after, scores=scores)
    return replace(last, after=after) if last.ending == "boston" else decide(rules, last.sides, after)


def _why_no_contract(rules: Rules, bids: Bids, blind: Sequence[bool]) -> Refusal | None:
    """Why one side's bids cannot be scored at all."""
    made, most = [bid for bid in bids if bid is not None], rules.deck.hand_size
    if not made or any(flag and bid is None for bid, flag in zip(bids, blind, strict=True)):
        return Refusal("bids_missing")
    if any(bid not in range(most + 1) for bid in made):
        return IllegalMove("not_a_bid")
    if rules.bidding == "free" and sum(made) > most:
        return Refusal("contract_too_high", most=most)
    for bid in (bid for bid, flag in zip(bids, blind, strict=True) if flag):
        if bid == NIL and not rules.blind_nil:
            return Refusal("blind_is_off")
        if bid != NIL and bid not in rules.blind_contracts:
            size = "least" if rules.blind_bid_or_more else "size"
            return Refusal(f"blind_contract_{size if rules.blind_bid else 'off'}", tricks=rules.blind_bid)
    return None


def _why_not_allowed(
    rules: Rules, before: Standing, side: int, bids: Bids, blind: Sequence[bool], by_team: bool
) -> Refusal | None:
    made = [bid for bid in bids if bid is not None]
    if sum(blind) > 1 or (any(blind) and not may_go_blind(rules, before, side)):
        return Refusal("blind_limits", behind=rules.blind_nil_behind)
    if any(bid and flag for bid, flag in zip(bids, blind, strict=True)):
        return Refusal("blind_contract_partner") if len(made) > 1 else None
    if by_team:
        if rules.bidding == "suicide" or rules.is_nil(made[0]):
            return Refusal("nil_by_seat")
        return Refusal("contract_too_low", least=rules.min_team_bid) if made[0] < rules.min_team_bid else None
    if len(made) < len(bids):
        return Refusal("bids_missing")
    # Whiz and Mirror bids follow from the cards, which are not known here.
    if rules.bidding in ("whiz", "mirror"):
        return None
    # Either partner may have bid first.
    if not all(_why_not_in_order(rules, order) for order in permutations(made)):
        return None
    if rules.bidding == "suicide":
        return Refusal("contract_suicide", least=LEAST_SUICIDE_BID)
    return Refusal("contract_too_low", least=rules.min_team_bid)


def _why_not_in_order(rules: Rules, bids: Sequence[int]) -> IllegalMove | None:
    reasons = (why_not_bid(rules, bid, earlier) for bid, earlier in zip(bids, (None, *bids), strict=False))
    return next(filter(None, reasons), None)
