"""What the network is told, from the mover's own cards and public facts alone.

Equal situations look equal: seats go by their roles to the mover, ranks are counted among the cards still
live, and the suits stand in slots: spades, then the suit led, then by length.
"""

from cardhall.cards import SPADES
from cardhall.spades.engine import Array, State, clip, count, highest, inputs, jittable, layout
from cardhall.spades.engine.numbering import PLAIN_SUIT, SUIT_SPACING, TRUMPS, suit_at, suit_places
from cardhall.spades.engine.play import cards_beating, legal_moves, may_lead_trumps
from cardhall.spades.engine.race import encode_race, squash, tricks_wanted
from cardhall.spades.engine.scoring import best_rival, bids_itself, boston_counts, has_every_trick


@jittable
def own_cards(state: State) -> int:
    return 0 if state[layout.PHASE] == layout.BLIND_PHASE else state[layout.HELD + state[layout.TURN]]


@jittable
def live_cards(state: State) -> int:
    """Those not yet played, and the one that is winning the open trick."""
    top = 1 << state[layout.TOP] if state[layout.IN_TRICK] > 0 else 0
    return state[layout.PACK] & ~state[layout.PLAYED] | top


@jittable
def role_of(state: State, seat: int) -> int:
    return state[layout.ROLE + layout.MOST_SEATS * state[layout.TURN] + seat]


@jittable
def _suit_key(state: State, suit: int) -> int:
    mine = own_cards(state) >> SUIT_SPACING * suit & PLAIN_SUIT
    gone = (state[layout.PLAYED] | ~state[layout.PACK]) >> SUIT_SPACING * suit & PLAIN_SUIT
    led = int(state[layout.IN_TRICK] > 0 and state[layout.LED] == suit)
    return led << 23 | count(mine) << 19 | count(gone) << 15 | mine << 2 | suit


@jittable
def suit_slots(state: State) -> tuple[int, int, int, int]:
    clubs, diamonds, hearts = _suit_key(state, 0), _suit_key(state, 1), _suit_key(state, 2)
    first, last = max(clubs, diamonds, hearts) & 3, min(clubs, diamonds, hearts) & 3
    return SPADES, first, 3 - first - last, last


@jittable
def encode(state: State, row: Array) -> None:
    """Fills `row`, which must be all zeros."""
    mine, live, slots = own_cards(state), live_cards(state), suit_slots(state)
    unseen = state[layout.PACK] & ~state[layout.PLAYED] & ~mine
    for slot in range(4):
        cards, start = suit_places(slots[slot]), inputs.SUITS + slot * inputs.SUIT_WIDTH
        _holding(row, start, mine & cards, live & cards, unseen & cards)
        _exchange(state, row, start, cards, unseen)
    for seat in range(state[layout.PLAYERS]):
        role = role_of(state, seat)
        _seat(state, row, inputs.SEATS + role * inputs.SEAT_WIDTH, seat)
        if role != layout.ME:
            for slot in range(4):
                start = inputs.SHOWN + (4 * (role - 1) + slot) * inputs.SHOWN_WIDTH
                _shown(state, row, start, seat, slots[slot], unseen)
    if state[layout.PHASE] == layout.PLAY_PHASE:
        _trick(state, row, mine, unseen)
    sure = sure_tricks(mine & TRUMPS, live & TRUMPS & ~mine)
    row[inputs.SURE_TRICKS], row[inputs.HAS_SURE_TRICK] = sure / 2, int(sure > 0)
    _winners(row, mine, unseen, sure)
    _progress(state, row)
    encode_race(state, row)
    _options(state, row)


@jittable
def _holding(row: Array, start: int, mine: int, live: int, unseen: int) -> None:
    rest = mine
    while rest != 0:
        below = count(live & (rest & -rest) - 1)
        above = count(live) - 1 - below
        rest &= rest - 1
        row[start + inputs.FROM_TOP + min(above, 12)] = 1
        row[start + inputs.FROM_BOTTOM + min(below, 5)] += int(below < 6)
    row[start + inputs.LENGTH + min(count(mine), 7)] = 1
    row[start + inputs.LENGTH_SCALED] = count(mine) / 4
    row[start + inputs.UNSEEN + min(count(unseen), 10)] = 1
    row[start + inputs.UNSEEN_SCALED] = count(unseen) / 8


@jittable
def _exchange(state: State, row: Array, start: int, cards: int, unseen: int) -> None:
    me = state[layout.TURN]
    given = state[layout.PASSED + me] & unseen & cards
    while given != 0:
        card = highest(given)
        given ^= 1 << card
        row[start + inputs.GIVEN] += 1
        above = count((live_cards(state) & cards) >> card + 1)
        if above < 3:
            row[start + inputs.GIVEN_FROM_TOP + above] = 1
    received = state[layout.PASSED + state[layout.PARTNER + me]] & cards
    if received != 0:
        row[start + inputs.RECEIVED] = count(received)
        row[start + inputs.RECEIVED_RANK] = (7 - count((state[layout.PACK] & cards) >> highest(received))) / 4


@jittable
def _shown(state: State, row: Array, start: int, seat: int, suit: int, unseen: int) -> None:
    unseen &= suit_places(suit)
    played, last = (
        state[layout.PLAYED_BY + seat] & suit_places(suit),
        state[layout.LAST_CARD + 4 * seat + suit],
    )
    void = state[layout.VOIDS + seat] >> suit & 1
    row[start + inputs.VOID] = void
    row[start + inputs.CARDS_PLAYED] = count(played) / 3
    row[start + inputs.HAS_LED] = state[layout.SUITS_LED + seat] >> suit & 1
    row[start + inputs.ABOVE_LAST] = count(unseen >> last) * int(played != 0) / 5
    row[start + inputs.BELOW_LAST] = count(unseen & (1 << last) - 1) / 4
    row[start + inputs.SKIPPED] = min(count(unseen & state[layout.SKIPPED + seat]), 4) * (1 - void) / 2
    unused = count(unseen & state[layout.UNUSED_WINNERS + seat])
    row[start + inputs.UNUSED_WINNERS] = min(unused, 3) * (1 - void) / 2


@jittable
def _seat(state: State, row: Array, start: int, seat: int) -> None:
    bid, taken = state[layout.BID + seat], state[layout.TAKEN + seat]
    # A zero that is no nil is played much like a bid of one.
    plain_zero = int(bid == 0) - state[layout.NIL + seat]
    row[start + inputs.BID + 1 + min(bid, 7) + plain_zero] = 1
    row[start + inputs.PLAIN_ZERO] = plain_zero
    row[start + inputs.TAKEN_SCALED] = taken / 3
    if bid >= 0:
        row[start + inputs.BID_SCALED] = bid / 4
        row[start + inputs.LIVE_NIL] = 2 * state[layout.NIL + seat] * int(taken == 0)
        row[start + inputs.BLIND] = state[layout.BLIND + seat]
        row[start + inputs.SHORT_OF_BID + 2 + clip(bid - taken, -2, 4)] = 1
    if state[layout.BIDDING] == layout.MIRROR or (state[layout.BIDDING] == layout.WHIZ and bid > 0):
        left = bid - count(state[layout.PLAYED_BY + seat] & TRUMPS)
        row[start + inputs.TRUMPS_DECLARED] = max(left, 0) / 2
        row[start + inputs.TRUMPS_SPENT] = 2 * int(bid >= 0 and left <= 0)
    if state[layout.PARTNER + seat] == layout.NOBODY:
        me = state[layout.TURN]
        lead = state[layout.PROJECTED_SCORE + seat] - state[layout.PROJECTED_SCORE + me]
        room = state[layout.BAG_LIMIT] - state[layout.PROJECTED_BAGS + seat]
        row[start + inputs.IS_RIVAL] = int(seat == best_rival(state, layout.PROJECTED_SCORE, me))
        row[start + inputs.SEAT_LEAD] = squash(2 * lead)
        row[start + inputs.SEAT_BAGS] = int(state[layout.BAG_PENALTY] > 0) * max(4 - room, 0) / 2
        row[start + inputs.SEAT_IS_SET] = int(state[layout.NEEDED + seat] > state[layout.TRICKS_LEFT])


@jittable
def _trick(state: State, row: Array, mine: int, unseen: int) -> None:
    if state[layout.IN_TRICK] == 0:
        row[inputs.PLACE_IN_TRICK] = 1
        return
    top, top_seat, legal = state[layout.TOP], state[layout.TOP_SEAT], legal_moves(state)
    rivals = unseen & suit_places(suit_at(top))
    # Counted from the end, so that the last to play has one input at any table.
    row[inputs.PLACE_IN_TRICK + state[layout.IN_TRICK] + layout.MOST_SEATS - state[layout.PLAYERS]] = 1
    row[inputs.TOP_ROLE + role_of(state, top_seat) - 1] = 1
    row[inputs.TRUMPS_LED] = int(state[layout.LED] == SPADES)
    row[inputs.TRUMPED] = int(suit_at(top) != state[layout.LED])
    row[inputs.UNSEEN_ABOVE_TOP + min(count(rivals >> top), 6)] = 1
    row[inputs.UNSEEN_BELOW_TOP + min(count(rivals & (1 << top) - 1), 5)] = 1
    row[inputs.CAN_WIN] = int(legal & cards_beating(top) != 0)
    row[inputs.CAN_LOSE] = int(legal & ~cards_beating(top) != 0)
    row[inputs.CANNOT_FOLLOW] = int(mine & suit_places(state[layout.LED]) == 0)
    row[inputs.NIL_ON_TOP] = 2 * state[layout.NIL + top_seat] * int(state[layout.TAKEN + top_seat] == 0)


@jittable
def sure_tricks(mine: int, others: int) -> int:
    """From two sets of trumps. Each of the others can beat at most one of mine."""
    sure = 0
    while mine != 0:
        sure = max(sure, count(mine) - count(others & -(mine & -mine)))
        mine &= mine - 1
    return sure


@jittable
def _winners(row: Array, mine: int, unseen: int, sure: int) -> None:
    winners = 0
    for suit in range(SPADES):
        winners += count((mine & suit_places(suit)) >> highest(unseen & suit_places(suit)) + 1)
    top_trumps = count((mine & TRUMPS) >> highest(unseen & TRUMPS) + 1)
    row[inputs.SIDE_WINNERS] = winners / 3
    # The others' trumps seldom all lie in one hand.
    if top_trumps > 0 and 2 * top_trumps > count(unseen & TRUMPS):
        row[inputs.DRAWS_TRUMPS] = 1
        row[inputs.WINNERS_AFTER_DRAWING] = (sure + winners) / 4


@jittable
def _progress(state: State, row: Array) -> None:
    left, place = state[layout.TRICKS_LEFT], state[layout.TURN] - state[layout.DEALER]
    row[inputs.PHASE + state[layout.PHASE]] = 2
    row[inputs.PLACE_FROM_DEALER + place + (state[layout.PLAYERS] if place < 0 else 0)] = 1
    row[inputs.TRICKS_LEFT + min(left, 13) - 1] = 1
    row[inputs.EXTRA_TRICKS_LEFT] = max(left - 13, 0) / 3
    row[inputs.MAY_LEAD_TRUMPS] = int(may_lead_trumps(state))
    row[inputs.PASS_LEFT] = state[layout.PASS_LEFT] / 2
    if state[layout.PHASE] <= layout.BID_PHASE:
        return
    spare, unbid = left, 0 if bids_itself(state) else state[layout.HAND_SIZE]
    for side in range(state[layout.SIDES]):
        spare -= max(tricks_wanted(state, side), 0)
        unbid -= state[layout.CONTRACT + side]
        if boston_counts(state) and has_every_trick(state, side):
            ours = side == state[layout.SIDE + state[layout.TURN]]
            stake = 2.0 if state[layout.BOSTON_WINS] else min(state[layout.BOSTON_POINTS], 500) / 250
            row[inputs.OUR_BOSTON if ours else inputs.THEIR_BOSTON] = stake * (
                1 - left / state[layout.HAND_SIZE]
            )
    row[inputs.SPARE_TRICKS + 2 + clip(spare, -2, 5)] = 1
    row[inputs.TOTAL_BID + clip(6 - unbid, 0, 7)] = 1


@jittable
def _options(state: State, row: Array) -> None:
    """All zeros under the standard rules, and bounded under extreme ones."""
    extra_bag_points = state[layout.BAG_POINTS] - 1
    bag_cost = min(state[layout.BAG_PENALTY] / state[layout.BAG_LIMIT], 25.0) - extra_bag_points
    first_trick = state[layout.TRICKS_LEFT] == state[layout.HAND_SIZE]
    row[inputs.NIL_STAKE] = min(state[layout.NIL_STAKE], 250) / 50 - 2
    row[inputs.BLIND_STAKE] = min(state[layout.BLIND_STAKE], 300) / 100
    row[inputs.NIL_EXCHANGE] = state[layout.NIL_EXCHANGE] / 2
    row[inputs.BLIND_EXCHANGE] = state[layout.BLIND_EXCHANGE] / 2
    row[inputs.NIL_TRICKS_VOID] = 1 - state[layout.NIL_TRICKS_COUNT]
    row[inputs.BAG_COST] = (bag_cost - 10) / 5
    row[inputs.TEN_MADE] = min(state[layout.TEN_MADE], 300) / 100 - 1 if state[layout.TEN_MADE] else 0
    row[inputs.TEN_SET] = min(state[layout.TEN_SET], 300) / 100 - 1 if state[layout.TEN_SET] >= 0 else 0
    row[inputs.BOSTON_POINTS] = min(state[layout.BOSTON_POINTS], 500) / 500
    row[inputs.TEAMS_IN_TURN] = state[layout.TEAMS_IN_TURN]
    row[inputs.NEEDS_TRUMP] = int(state[layout.NEEDS_TRUMP] != state[layout.PACK])
    row[inputs.MIN_TEAM_BID] = min(state[layout.MIN_TEAM_BID], 8) / 4
    row[inputs.ANY_LEAD] = state[layout.ANY_LEAD]
    row[inputs.BAG_POINTS] = extra_bag_points / 5
    row[inputs.NO_PARTNERS] = 2 * int(state[layout.SIDES] == state[layout.PLAYERS])
    row[inputs.THREE_PLAYERS] = 2 * (layout.MOST_SEATS - state[layout.PLAYERS])
    row[inputs.EXTRA_TRUMPS] = (count(state[layout.PACK] & TRUMPS) - SUIT_SPACING) / 2
    row[inputs.NO_FIRST_TRUMP] = int(first_trick and not state[layout.TRUMP_FIRST_TRICK])
    if state[layout.BIDDING] != layout.FREE:
        row[inputs.FORCED_BIDDING + state[layout.BIDDING] - 1] = 2
    row[inputs.NO_NIL] = 1 - state[layout.NIL_ALLOWED]
    row[inputs.BIDS_ITSELF] = 2 * int(bids_itself(state))
    if state[layout.PHASE] <= layout.BID_PHASE:
        row[inputs.MIN_BID_WITH_NIL] = state[layout.MIN_BID_WITH_NIL]
        row[inputs.BLIND_BID] = state[layout.BLIND_BID] / 4
        row[inputs.BLIND_OR_MORE] = int(state[layout.MOST_BLIND_BID] > state[layout.BLIND_BID])
