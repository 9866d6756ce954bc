"""Counts from one seat's games. They add up across games, and rates are taken from the sums."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from cardhall.spades.coach.analysis.grading import marks
from cardhall.spades.coach.analysis.wire import Verdict
from cardhall.spades.coach.study import fair_pack
from cardhall.spades.rules import Game

COUNTED_GAMES = 200
"""The statistics cover this many of the latest games."""


def tally(game: Game, seat: int, verdicts: Iterable[Verdict] | None = None) -> dict[str, float]:
    counts: dict[str, float] = defaultdict(int)
    rules, side = game.rules, game.rules.seating.side_of(seat)
    for hand, sheet in zip(game.hands, game.sheets, strict=False):
        counts["hands"] += 1
        for name, value in fair_pack.tally(hand, seat).items():
            counts[name] += value
        if rules.bids_itself(hand.standing.hand_number):
            counts["hands_unbid"] += 1
            continue
        ours, bid, taken = sheet.sides[side], hand.bids[seat], hand.taken[seat]
        faced = [nil for other, theirs in enumerate(sheet.sides) if other != side for nil in theirs.nils]
        counts["sets"] += not ours.made
        counts["bags"] += ours.new_bags
        counts["nils_faced"] += len(faced)
        counts["nils_broken"] += sum(not nil.made for nil in faced)
        if rules.is_nil(bid):
            counts["nils_bid"] += 1
            counts["nils_made"] += taken == 0
        elif bid is not None and not ours.blind:
            counts["bids"] += 1
            counts["bids_exact"] += taken == bid
            counts["tricks_off"] += abs(taken - bid)
    if verdicts is not None:
        counts["hands_reviewed"] = counts["hands"]
        for verdict in verdicts:
            if verdict["seat"] == seat:
                in_play = verdict["ask"] in ("play", "pass")
                counts["lost_in_play" if in_play else "lost_in_bidding"] += verdict["loss"]
                counts["decisions"] += 1
                counts["marks"] += marks(verdict)
    return dict(counts)


def rates(tallies: Iterable[Mapping[str, float]]) -> dict[str, float | None]:
    """A rate is None until there is something to divide by."""
    total: dict[str, float] = defaultdict(int)
    for counts in tallies:
        for name, value in counts.items():
            total[name] += value
    total["hands_bid"] = total["hands"] - total["hands_unbid"]

    def per(name: str, base: str) -> float | None:
        return round(total[name] / total[base], 3) if total[base] else None

    return {
        **{name: total[name] for name in ("hands", "nils_bid", "nils_made", "nils_faced", "nils_broken")},
        "accuracy": per("marks", "decisions"),
        "bid_accuracy": per("bids_exact", "bids"),
        "tricks_off": per("tricks_off", "bids"),
        "set_rate": per("sets", "hands_bid"),
        "bags_per_hand": per("bags", "hands_bid"),
        "lost_in_bidding": per("lost_in_bidding", "hands_reviewed"),
        "lost_in_play": per("lost_in_play", "hands_reviewed"),
    }
