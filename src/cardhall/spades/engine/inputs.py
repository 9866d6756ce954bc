"""Where each of the network's inputs stands. `features.py` fills them.

An input several places wide is one-hot, unless its comment says otherwise. Any change here, in what
`features.py` writes or in the outputs of `choices.py` needs a new `LAYOUT_VERSION` and new weights.
"""

from cardhall.spades.engine import Block, layout

LAYOUT_VERSION = 3

# The mover's holding in one suit. The first two have a mark for each card, by its rank among the live ones.
_suit = Block()
FROM_TOP, FROM_BOTTOM = _suit.add(13), _suit.add(6)
LENGTH, LENGTH_SCALED, UNSEEN, UNSEEN_SCALED = _suit.add(8), _suit.add(), _suit.add(11), _suit.add()
GIVEN_FROM_TOP, GIVEN, RECEIVED, RECEIVED_RANK = _suit.add(3), _suit.add(), _suit.add(), _suit.add()
SUIT_WIDTH = _suit.size

# What another seat has shown in one suit. The last four count unseen cards.
_shown = Block()
VOID, CARDS_PLAYED, HAS_LED = (_shown.add() for _ in range(3))
ABOVE_LAST, BELOW_LAST, SKIPPED, UNUSED_WINNERS = (_shown.add() for _ in range(4))
SHOWN_WIDTH = _shown.size

# One seat. The last four are for a seat that is a side by itself.
_seat = Block()
BID, BID_SCALED, PLAIN_ZERO, LIVE_NIL, BLIND = (
    _seat.add(9),
    _seat.add(),
    _seat.add(),
    _seat.add(),
    _seat.add(),
)
TAKEN_SCALED, SHORT_OF_BID, TRUMPS_DECLARED, TRUMPS_SPENT = (
    _seat.add(),
    _seat.add(7),
    _seat.add(),
    _seat.add(),
)
IS_RIVAL, SEAT_LEAD, SEAT_BAGS, SEAT_IS_SET = (_seat.add() for _ in range(4))
SEAT_WIDTH = _seat.size

# One side: the mover's, then its best-placed rival.
_side = Block()
NEEDED, SLACK, BAG_ROOM, BAGS_SCALED = _side.add(10), _side.add(7), _side.add(6), _side.add()
TO_TARGET, NEAR_TARGET, LOSES_IF_SET = _side.add(10), _side.add(), _side.add()
CONTRACT_SCALED, NEEDED_SCALED = _side.add(), _side.add()
SIDE_WIDTH = _side.size

_all = Block()
SUITS = _all.add(4 * SUIT_WIDTH)
SHOWN = _all.add((layout.ROLES - 1) * 4 * SHOWN_WIDTH)
SEATS = _all.add(layout.ROLES * SEAT_WIDTH)
SIDES = _all.add(2 * SIDE_WIDTH)

# The open trick.
PLACE_IN_TRICK, TOP_ROLE, TRUMPS_LED, TRUMPED = (
    _all.add(4),
    _all.add(layout.ROLES - 1),
    _all.add(),
    _all.add(),
)
UNSEEN_ABOVE_TOP, UNSEEN_BELOW_TOP = _all.add(7), _all.add(6)
CAN_WIN, CAN_LOSE, CANNOT_FOLLOW, NIL_ON_TOP = (_all.add() for _ in range(4))

# How far the hand has gone.
PHASE, PLACE_FROM_DEALER, TRICKS_LEFT, EXTRA_TRICKS_LEFT = _all.add(4), _all.add(4), _all.add(13), _all.add()
MAY_LEAD_TRUMPS, PASS_LEFT, SPARE_TRICKS, TOTAL_BID = _all.add(), _all.add(), _all.add(8), _all.add(8)
SURE_TRICKS, HAS_SURE_TRICK, OUR_BOSTON, THEIR_BOSTON = (_all.add() for _ in range(4))

# The race for the game.
PROJECTED_LEAD, LEAD, HANDS_RUNNING_OUT = (_all.add() for _ in range(3))
FINAL_LEAD, FINISHES_AHEAD, WINS_IF_SET, THEY_WIN_IF_SET = _all.add(10), _all.add(), _all.add(), _all.add()
BID_TO_GO_OUT, BID_TO_OVERTAKE = _all.add(11), _all.add(11)

# The options.
NIL_STAKE, BLIND_STAKE, NIL_EXCHANGE, BLIND_EXCHANGE, NIL_TRICKS_VOID = (_all.add() for _ in range(5))
BAG_COST, TEN_MADE, MIN_TEAM_BID, ANY_LEAD, BAG_POINTS = (_all.add() for _ in range(5))
NO_PARTNERS, THREE_PLAYERS, EXTRA_TRUMPS, NO_FIRST_TRUMP = (_all.add() for _ in range(4))
FORCED_BIDDING = _all.add(3)
NO_NIL, MIN_BID_WITH_NIL, BLIND_BID, BIDS_ITSELF = (_all.add() for _ in range(4))
TEN_SET, BOSTON_POINTS, TEAMS_IN_TURN, BLIND_OR_MORE, NEEDS_TRUMP = (_all.add() for _ in range(5))

# How near each side is to being out: the mover's, then its best-placed rival.
_limit = Block()
SETS_LEFT, IS_OUT, LAST_CONTRACT, LAST_NEEDED, LAST_SLACK, LAST_LEAD = (
    _limit.add(3),
    _limit.add(),
    _limit.add(),
    _limit.add(),
    _limit.add(4),
    _limit.add(),
)
LIMIT_WIDTH = _limit.size
LIMITS = _all.add(2 * LIMIT_WIDTH)
SEAT_ON_LAST_SET, ONLY_RUNNING_SETS = _all.add(layout.ROLES), _all.add()

# The mover's winners in the side suits, and all its winners where its trumps can draw the others'.
SIDE_WINNERS, DRAWS_TRUMPS, WINNERS_AFTER_DRAWING = (_all.add() for _ in range(3))

SIZE = _all.size
