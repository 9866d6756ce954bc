"""What may be bid on a state row. Each set of moves has a bit for each move."""

from cardhall.spades.engine import State, count, jittable, layout
from cardhall.spades.engine.numbering import TRUMPS
from cardhall.spades.engine.scoring import best_rival, project

LOOK, BLIND_NIL = 0, 1
"""The answers to an offer to go blind. Any other is a blind contract's number of tricks."""

LEAST_SUICIDE_BID = 4


@jittable
def _between(least: int, most: int) -> int:
    return (2 << most) - (1 << least)


@jittable
def next_bidder(state: State, seat: int) -> int:
    """The dealer bids last, so the first bidder is the one after the dealer."""
    if not state[layout.TEAMS_IN_TURN] or seat == state[layout.DEALER]:
        return state[layout.NEXT + seat]
    # The dealer's partner follows the seat on the dealer's right.
    if state[layout.NEXT + seat] == state[layout.DEALER]:
        return state[layout.PARTNER + state[layout.DEALER]]
    return state[layout.PARTNER + seat]


@jittable
def _must_reach_minimum(state: State, partner_bid: int) -> bool:
    return state[layout.MIN_BID_WITH_NIL] != 0 and 0 <= partner_bid < state[layout.MIN_TEAM_BID]


@jittable
def blind_offers(state: State, seat: int) -> int:
    """The blind bids that the seat may make, before it has looked."""
    side, partner = state[layout.SIDE + seat], state[layout.PARTNER + seat]
    behind = state[layout.SCORE + best_rival(state, layout.SCORE, side)] - state[layout.SCORE + side]
    if state[layout.BLIND + partner] or max(behind, 0) < state[layout.BLIND_BEHIND]:
        return 0
    offers = 0
    if state[layout.BLIND_STAKE] > 0 and not _must_reach_minimum(state, state[layout.BID + partner]):
        offers |= 1 << BLIND_NIL
    if state[layout.BLIND_BID] > 0 and state[layout.BID + partner] < 0:
        offers |= _between(state[layout.BLIND_BID], state[layout.MOST_BLIND_BID])
    return offers


@jittable
def legal_bids(state: State, seat: int) -> int:
    partner, most = state[layout.PARTNER + seat], state[layout.HAND_SIZE]
    partner_bid, bidding = state[layout.BID + partner], state[layout.BIDDING]
    if bidding == layout.WHIZ or bidding == layout.MIRROR:
        return 1 << count(state[layout.HELD + seat] & TRUMPS) | int(bidding == layout.WHIZ)
    if bidding == layout.SUICIDE:
        return 1 if partner_bid > 0 else _between(LEAST_SUICIDE_BID, most) | int(partner_bid < 0)

    nil = state[layout.NIL_ALLOWED]
    if partner == layout.NOBODY:
        return nil | _between(state[layout.MIN_TEAM_BID], most)
    if partner_bid < 0 or (state[layout.NIL + partner] and not state[layout.MIN_BID_WITH_NIL]):
        return _between(0, most)
    bids = _between(max(state[layout.MIN_TEAM_BID] - partner_bid, 0), most - partner_bid)
    return bids if _must_reach_minimum(state, partner_bid) else bids | nil


@jittable
def place_bid(state: State, seat: int, bid: int, blind: bool) -> None:
    state[layout.BID + seat], state[layout.BLIND + seat] = bid, int(blind)
    state[layout.NIL + seat] = int(bid == 0) & state[layout.NIL_ALLOWED]
    project(state)


@jittable
def _own_exchange(state: State, seat: int) -> int:
    if not state[layout.NIL + seat]:
        return 0
    return state[layout.BLIND_EXCHANGE] if state[layout.BLIND + seat] else state[layout.NIL_EXCHANGE]


@jittable
def exchange_size(state: State, seat: int) -> int:
    """How many cards the seat and its partner each pass."""
    partner = state[layout.PARTNER + seat]
    return 0 if partner == layout.NOBODY else max(_own_exchange(state, seat), _own_exchange(state, partner))
