"""Which house rules contradict each other, and which leave another with nothing to do.

They are data, so that a set-up page can offer only what fits together without a copy of the rules.
"""

from typing import NamedTuple


class Condition(NamedTuple):
    """That an option has one of these values, or with `among` false that it has none of them."""

    option: str
    values: tuple[object, ...]
    among: bool = True

    def holds(self, rules: object) -> bool:
        return (getattr(rules, self.option) in self.values) == self.among


def _is(option: str, value: object) -> Condition:
    return Condition(option, (value,))


def _is_not(option: str, value: object) -> Condition:
    return Condition(option, (value,), among=False)


_NO_NIL = _is("nil_allowed", False)
_NO_PARTNERS = _is("partners", False)
_THREE = _is("players", 3)
_BLIND_NIL = _is_not("blind_nil", 0)
_BLIND_BID = _is_not("blind_bid", 0)
_NEED_FREE_BIDDING = (
    _BLIND_NIL,
    _BLIND_BID,
    _is_not("min_team_bid", 0),
    _is("first_hand_bids_itself", True),
    _NO_NIL,
)
_NEED_PARTNERS = (
    _is("bidding", "suicide"),
    _BLIND_BID,
    _is("teams_bid_in_turn", True),
    _is("renege_gives_tricks", True),
)

CONFLICTS = (
    (_THREE, _is("partners", True)),
    (_BLIND_NIL, _NO_NIL),
    (_is_not("ten_made", None), _is("ten_for_200", True)),
    (_is_not("top_trumps", ()), _is_not("pack", "standard")),
    *((_is_not("bidding", "free"), other) for other in _NEED_FREE_BIDDING),
    *((rule, alone) for rule in _NEED_PARTNERS for alone in (_THREE, _NO_PARTNERS)),
)
"""Pairs that may not both hold."""

IDLE = {
    "nil": [[_NO_NIL]],
    "nil_exchange": [[_NO_NIL], [_NO_PARTNERS]],
    "nil_tricks_count": [[_NO_NIL], [_NO_PARTNERS]],
    "blind_nil_behind": [[_is("blind_nil", 0), _is("blind_bid", 0)]],
    "blind_nil_exchange": [[_is("blind_nil", 0)], [_NO_PARTNERS]],
    "blind_bid_or_more": [[_is("blind_bid", 0)]],
    "min_bid_with_nil": [[_is("min_team_bid", 0)], [_NO_NIL], [_NO_PARTNERS]],
}
"""An option changes nothing while every condition in one of its lists holds. That is allowed."""
