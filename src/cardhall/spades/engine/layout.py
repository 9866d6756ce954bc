"""Where each fact about a hand stands in a state row. `state.py` builds such rows."""

from cardhall.spades.engine import Block

BLIND_PHASE, BID_PHASE, PASS_PHASE, PLAY_PHASE, OVER = range(5)
FREE, WHIZ, MIRROR, SUICIDE = range(4)

MOST_SEATS = 4
NOBODY = MOST_SEATS
"""The partner of a seat that has none. It has a place in each list by seat, and never bids or plays."""

ME, LEFT, PARTNER_ROLE, RIGHT, ACROSS = range(5)
ROLES = 5
"""What one seat is to another. `ACROSS` is the opponent who sits where a partner would."""

_row = Block()
_BY_SEAT, _BY_SIDE = MOST_SEATS + 1, MOST_SEATS

# The options. "None" is stored as 0, which none of them may be, but as -1 for `TEN_SET`.
TARGET, LOSING_SCORE, MAX_HANDS, BOSTON_WINS, SET_LIMIT, RUNNING_LIMIT = (_row.add() for _ in range(6))
BIDDING, MIN_TEAM_BID, MIN_BID_WITH_NIL, FIRST_HAND_BIDS_ITSELF, TEAMS_IN_TURN = (
    _row.add() for _ in range(5)
)
NIL_ALLOWED, NIL_STAKE, NIL_EXCHANGE, NIL_TRICKS_COUNT = (_row.add() for _ in range(4))
BLIND_STAKE, BLIND_BEHIND, BLIND_EXCHANGE, BLIND_BID, MOST_BLIND_BID = (_row.add() for _ in range(5))
BAG_LIMIT, BAG_PENALTY, BAG_POINTS, TEN_MADE, TEN_SET, BOSTON_POINTS = (_row.add() for _ in range(6))
ANY_LEAD, TRUMP_FIRST_TRICK = (_row.add() for _ in range(2))
OPENING_CARD = _row.add()
"""The card that must be led to the first trick, as a set: empty if the lead is free."""
NEEDS_TRUMP, NEEDS_FACE = (_row.add() for _ in range(2))
"""Cards of which each hand must be dealt one: the whole pack where there is no such misdeal."""

# The pack and the seating. A side has the number of its first seat.
PACK, HAND_SIZE, PLAYERS, SIDES = (_row.add() for _ in range(4))
SIDE, PARTNER, NEXT = (_row.add(MOST_SEATS) for _ in range(3))
ROLE = _row.add(MOST_SEATS * MOST_SEATS)
"""By `MOST_SEATS * seat + other`."""

# The standing before the hand.
SCORE, BAGS, SETS, SETS_RUNNING = (_row.add(_BY_SIDE) for _ in range(4))
HAND_NUMBER, DEALER = (_row.add() for _ in range(2))
HEADER = _row.size

# The hand so far. `LED` is a suit, and `TOP` the card that is winning the open trick.
PHASE, TURN, PASS_LEFT, PLAYED, TRICKS_LEFT, IN_TRICK, LED, TOP, TOP_SEAT = (_row.add() for _ in range(9))

# `BID` is -1 for a seat that has made none. `VOIDS` and `SUITS_LED` have a bit for each suit.
HELD, BID, NIL, BLIND, PASSED, TAKEN, PLAYED_BY, VOIDS, SUITS_LED = (_row.add(_BY_SEAT) for _ in range(9))
SKIPPED = _row.add(_BY_SEAT)
"""The cards that lay between one that the seat played and the one then winning."""
UNUSED_WINNERS = _row.add(_BY_SEAT)
"""The cards with which the seat, had it held them, could have beaten an opponent that it let win."""
LAST_CARD = _row.add(MOST_SEATS * 4)
"""By `4 * seat + suit`: the last card that the seat played in that suit, if it has played any."""

# By side, kept up by `scoring.project`. `NEEDED` is below zero for tricks over the contract.
CONTRACT, NEEDED, SCORE_IF_SET = (_row.add(_BY_SIDE) for _ in range(3))
PROJECTED_SCORE, PROJECTED_BAGS = (_row.add(_BY_SIDE) for _ in range(2))
"""If the contract, while it still can be, and the live nils are made."""
IS_SET = _row.add(_BY_SIDE)
"""Whether the contract can no longer be made."""

SIZE = _row.size
