"""What anyone who has watched the play could have counted."""

from cardhall.cards import NAMES, SPADES, SUITS
from cardhall.spades.coach.analysis.wire import Tracker
from cardhall.spades.rules import View
from cardhall.spades.rules.tricks import ruled_out


def track(view: View) -> Tracker:
    """The same for every seat: nothing here depends on the viewer's own cards."""
    deck, sides = view.deck, range(len(view.seating.sides))
    suits = dict(zip(SUITS, deck.suits, strict=True))
    left = {letter: cards & ~view.played for letter, cards in suits.items()}
    needs = [max(view.needs(side), 0) for side in sides]
    return {
        "voids": [
            [letter for letter, cards in suits.items() if out & cards]
            for out in ruled_out(view.rules, view.tricks)
        ],
        "top": {letter: NAMES[deck.highest(cards)] if cards else None for letter, cards in left.items()},
        "left": {letter: cards.bit_count() for letter, cards in left.items()},
        "spades_left": left[SUITS[SPADES]].bit_count(),
        "contracts": not _bids_itself(view) and (bool(view.tricks) or None not in view.bids),
        "needs": needs,
        "spare": deck.hand_size - sum(view.taken) - sum(needs),
        "to_penalty": [_bags_to_penalty(view, side) for side in sides],
    }


def _bids_itself(view: View) -> bool:
    return view.rules.bids_itself(view.standing.hand_number)


def _bags_to_penalty(view: View, side: int) -> int | None:
    """How many more bags bring the next penalty, counting those already taken in this hand."""
    rules = view.rules
    if not rules.bag_penalty:
        return None
    bags = view.standing.bags[side] + (0 if _bids_itself(view) else max(-view.needs(side), 0))
    if not rules.nil_tricks_count:
        bags += sum(view.taken[seat] for seat in view.seating.sides[side] if view.is_nil(seat))
    return rules.bag_limit - bags % rules.bag_limit
