"""The courses, and which of them teaches the point of a mistake."""

from cardhall.spades.coach.analysis.wire import Reason
from cardhall.spades.rules import Ask, Hand

COURSES = (
    *("counting", "contract", "voids", "bags"),
    *("nil_bid", "nil_play", "nil_cover", "nil_break"),
    *("set", "two_nils", "endgame"),
)
"""In the order of study."""

_VOIDS = {"into_void", "high_into_void", "to_ruff", "trumped", "partner_void"}

_BY_STAKE = {
    "contract": "contract",
    "tricks": "contract",
    "set": "set",
    "rival_set": "set",
    "bag": "bags",
    "feed_bags": "bags",
    "own_nil": "nil_play",
    "partner_nil": "nil_cover",
    "rival_nil": "nil_break",
    "their_nil": "nil_break",
    "frees_nil": "nil_break",
}


def course_for(hand: Hand, ask: Ask, reason: Reason) -> str | None:
    """The reasons of 0.1.0, which stored reviews still hold, are placed too."""
    code = reason["code"]
    if ask == Ask.BID:
        return (
            "endgame" if code.startswith("bid_to_") else "nil_bid" if code.startswith("nil_") else "counting"
        )
    if code in _VOIDS:
        return "voids"
    course = _BY_STAKE.get(reason.get("also", reason)["code"])
    rules = hand.rules
    nil_sides = {rules.seating.side_of(seat) for seat, bid in enumerate(hand.bids) if rules.is_nil(bid)}
    return "two_nils" if course and course.startswith("nil_") and len(nil_sides) > 1 else course
