"""What a hand scores on a state row, and when the game is won."""

from cardhall.spades.engine import State, jittable, layout

PLAY_ON = -1

NO_LIMIT = 1 << 20
"""More sets than any rules allow."""


@jittable
def bids_itself(state: State) -> bool:
    return state[layout.FIRST_HAND_BIDS_ITSELF] != 0 and state[layout.HAND_NUMBER] == 1


@jittable
def has_blind_contract(state: State, seat: int) -> bool:
    return state[layout.BLIND + seat] != 0 and state[layout.BID + seat] > 0


@jittable
def side_tricks(state: State, side: int) -> int:
    return state[layout.TAKEN + side] + state[layout.TAKEN + state[layout.PARTNER + side]]


@jittable
def has_every_trick(state: State, side: int) -> bool:
    return side_tricks(state, side) == state[layout.HAND_SIZE] - state[layout.TRICKS_LEFT]


@jittable
def boston_counts(state: State) -> bool:
    return state[layout.BOSTON_WINS] + state[layout.BOSTON_POINTS] > 0


@jittable
def project(state: State) -> None:
    """Brings each side's contract and projected score up to date, after a bid or a trick."""
    for side in range(state[layout.SIDES]):
        if bids_itself(state):
            score = state[layout.SCORE + side] + 10 * side_tricks(state, side)
            state[layout.PROJECTED_SCORE + side] = state[layout.SCORE_IF_SET + side] = score
            state[layout.PROJECTED_BAGS + side] = state[layout.BAGS + side]
        else:
            _project_side(state, side)
        if state[layout.BOSTON_POINTS] and side_tricks(state, side) == state[layout.HAND_SIZE]:
            score = state[layout.SCORE + side] + _nil_points(state, side) + state[layout.BOSTON_POINTS]
            state[layout.PROJECTED_SCORE + side], state[layout.IS_SET + side] = score, 0
            state[layout.PROJECTED_BAGS + side] = state[layout.BAGS + side]


@jittable
def _nil_points(state: State, side: int) -> int:
    points = 0
    for seat in (side, state[layout.PARTNER + side]):
        if state[layout.NIL + seat]:
            stake = state[layout.BLIND_STAKE] if state[layout.BLIND + seat] else state[layout.NIL_STAKE]
            points += -stake if state[layout.TAKEN + seat] else stake
    return points


@jittable
def _project_side(state: State, side: int) -> None:
    contract = tricks = new_bags = 0
    score, blind = state[layout.SCORE + side] + _nil_points(state, side), False
    for seat in (side, state[layout.PARTNER + side]):
        taken, nil = state[layout.TAKEN + seat], state[layout.NIL + seat]
        contract += max(state[layout.BID + seat], 0)
        blind |= has_blind_contract(state, seat)
        if nil and not state[layout.NIL_TRICKS_COUNT]:
            new_bags += taken
        else:
            tricks += taken
    new_bags += max(tricks - contract, 0)
    penalties, bags = divmod(state[layout.BAGS + side] + new_bags, state[layout.BAG_LIMIT])
    score += new_bags * state[layout.BAG_POINTS] - penalties * state[layout.BAG_PENALTY]

    reward, loss = 20 * contract if blind else 10 * contract, 10 * contract
    if contract >= 10 and not blind:
        reward = state[layout.TEN_MADE] if state[layout.TEN_MADE] else reward
        loss = state[layout.TEN_SET] if state[layout.TEN_SET] >= 0 else loss
    is_set = contract - tricks > state[layout.TRICKS_LEFT]
    state[layout.CONTRACT + side], state[layout.NEEDED + side] = contract, contract - tricks
    state[layout.SCORE_IF_SET + side], state[layout.IS_SET + side] = score - loss, int(is_set)
    state[layout.PROJECTED_SCORE + side] = score + (-loss if is_set else reward)
    state[layout.PROJECTED_BAGS + side] = bags


@jittable
def best_rival(state: State, field: int, side: int) -> int:
    """Of the other sides, the first with the most in this field."""
    rival = int(side == 0)
    for other in range(rival + 1, state[layout.SIDES]):
        if other != side and state[field + other] > state[field + rival]:
            rival = other
    return rival


@jittable
def is_last_hand(state: State) -> bool:
    return 0 < state[layout.MAX_HANDS] <= state[layout.HAND_NUMBER]


@jittable
def limits_sets(state: State) -> bool:
    return state[layout.SET_LIMIT] + state[layout.RUNNING_LIMIT] > 0


@jittable
def sets_left(state: State, side: int) -> int:
    """How many sets in a row would put the side out, counting from before this hand."""
    left = state[layout.SET_LIMIT] - state[layout.SETS + side] if state[layout.SET_LIMIT] else NO_LIMIT
    if state[layout.RUNNING_LIMIT]:
        left = min(left, state[layout.RUNNING_LIMIT] - state[layout.SETS_RUNNING + side])
    return max(left, 0)


@jittable
def settle(state: State) -> int:
    """Scores a finished hand into the header and moves the deal on. Returns the winner, or `PLAY_ON`."""
    everyone = (1 << state[layout.SIDES]) - 1
    ended, still_in = is_last_hand(state), 0
    for side in range(state[layout.SIDES]):
        score = state[layout.SCORE + side] = state[layout.PROJECTED_SCORE + side]
        state[layout.BAGS + side] = state[layout.PROJECTED_BAGS + side]
        if limits_sets(state):
            is_set = state[layout.IS_SET + side]
            state[layout.SETS + side] += is_set
            state[layout.SETS_RUNNING + side] = (state[layout.SETS_RUNNING + side] + 1) * is_set
        still_in |= int(sets_left(state, side) > 0) << side
        ended |= score >= state[layout.TARGET] or score <= state[layout.LOSING_SCORE] < 0
    state[layout.HAND_NUMBER] += 1
    state[layout.DEALER] = state[layout.NEXT + state[layout.DEALER]]

    for side in range(state[layout.SIDES]):
        if state[layout.BOSTON_WINS] and has_every_trick(state, side):
            return side
    return _leader(state, still_in if still_in else everyone) if ended or still_in != everyone else PLAY_ON


@jittable
def _leader(state: State, among: int) -> int:
    leader, best = PLAY_ON, -(1 << 60)
    for side in range(state[layout.SIDES]):
        score = state[layout.SCORE + side]
        if among >> side & 1 and score >= best:
            leader, best = side if score > best else PLAY_ON, score
    return leader
