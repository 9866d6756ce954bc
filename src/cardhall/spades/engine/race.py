"""The network's inputs about contracts, bags, sets and the race for the game."""

from cardhall.spades.engine import Array, State, clip, inputs, jittable, layout
from cardhall.spades.engine.scoring import (
    best_rival,
    bids_itself,
    has_blind_contract,
    is_last_hand,
    limits_sets,
    sets_left,
)

NO_SUCH_BID = 99


@jittable
def squash(points: int) -> float:
    """Close to `2 * tanh(points / 300)`, and quicker."""
    x = clip(points, -900, 900) / 300
    return 2 * x * (27 + x * x) / (27 + 9 * x * x)


@jittable
def _band(points: int) -> int:
    """0 to 9, finest near zero, where a bag or a trick bid decides the game."""
    size = abs(points) - int(points > 0)
    band = int(size >= 3) + int(size >= 20) + int(size >= 60) + int(size >= 120)
    return 5 + band if points > 0 else 4 - band


@jittable
def tricks_wanted(state: State, side: int) -> int:
    """Those needed for the contract. A hand that bids itself looks like a contract that is always tight."""
    return (
        state[layout.TRICKS_LEFT] // state[layout.SIDES] + 1
        if bids_itself(state)
        else state[layout.NEEDED + side]
    )


@jittable
def _expected_score(state: State, side: int) -> int:
    """The projected score, with a fair share of the tricks for each bid still to come but the mover's."""
    score, partner = state[layout.PROJECTED_SCORE + side], state[layout.PARTNER + side]
    if not has_blind_contract(state, side) and not has_blind_contract(state, partner):
        for seat in (side, partner):
            if state[layout.BID + seat] < 0 and seat != layout.NOBODY and seat != state[layout.TURN]:
                score += 10 * (state[layout.HAND_SIZE] // state[layout.PLAYERS])
    return score


@jittable
def race_bids(state: State) -> tuple[int, int]:
    """The bids that the mover must make to reach the target, and to pass opponents who are going out."""
    side = state[layout.SIDE + state[layout.TURN]]
    ours, theirs = _expected_score(state, side), _expected_score(state, int(side == 0))
    for other in range(1, state[layout.SIDES]):
        if other != side:
            theirs = max(theirs, _expected_score(state, other))
    ending = theirs >= state[layout.TARGET] or is_last_hand(state)
    return (state[layout.TARGET] - ours + 9) // 10, (theirs - ours) // 10 + 1 if ending else NO_SUCH_BID


@jittable
def _on_last_set(state: State, side: int) -> bool:
    return sets_left(state, side) <= 1 and not bids_itself(state)


@jittable
def _limit(state: State, row: Array, start: int, side: int, lead: int) -> None:
    left, needed = sets_left(state, side), state[layout.NEEDED + side]
    if left <= 3 and not bids_itself(state):
        row[start + inputs.SETS_LEFT + max(left - 1, 0)] = 2
    if _on_last_set(state, side):
        row[start + inputs.IS_OUT] = 2 * state[layout.IS_SET + side]
        row[start + inputs.LAST_CONTRACT] = state[layout.CONTRACT + side] / 4
        row[start + inputs.LAST_LEAD] = squash(lead)
        if needed > 0 and not state[layout.IS_SET + side]:
            row[start + inputs.LAST_NEEDED] = 1 + needed / 4
            row[start + inputs.LAST_SLACK + min(state[layout.TRICKS_LEFT] - needed, 3)] = 1


@jittable
def _limits(state: State, row: Array, side: int, rival: int) -> None:
    lead = state[layout.SCORE + side] - state[layout.SCORE + rival]
    _limit(state, row, inputs.LIMITS, side, lead)
    _limit(state, row, inputs.LIMITS + inputs.LIMIT_WIDTH, rival, -lead)
    row[inputs.ONLY_RUNNING_SETS] = int(state[layout.SET_LIMIT] == 0)
    for seat in range(state[layout.PLAYERS] if state[layout.SIDES] == state[layout.PLAYERS] else 0):
        role = state[layout.ROLE + layout.MOST_SEATS * side + seat]
        row[inputs.SEAT_ON_LAST_SET + role] = 2 * int(_on_last_set(state, seat))


@jittable
def _wins_if_set(state: State, side: int, rival_score: int) -> int:
    return int(state[layout.SCORE_IF_SET + side] > rival_score and not _on_last_set(state, side))


@jittable
def _side(state: State, row: Array, start: int, side: int) -> None:
    needed = tricks_wanted(state, side)
    to_target = state[layout.TARGET] - state[layout.PROJECTED_SCORE + side]
    row[start + inputs.NEEDED + 2 + clip(needed, -2, 7)] = 1
    row[start + inputs.SLACK + 1 + clip(state[layout.TRICKS_LEFT] - needed, -1, 5)] = int(needed > 0)
    if state[layout.BAG_PENALTY] > 0:
        room = min(state[layout.BAG_LIMIT] - state[layout.PROJECTED_BAGS + side], 10)
        row[start + inputs.BAG_ROOM + min(room, 6) - 1] = min(state[layout.BAG_PENALTY] / 100, 2.0)
        row[start + inputs.BAGS_SCALED] = (10 - room) / 5
    row[start + inputs.TO_TARGET + _band(to_target)] = 1
    row[start + inputs.NEAR_TARGET] = (400 - clip(to_target, 0, 400)) / 400
    too_low = state[layout.SCORE_IF_SET + side] <= state[layout.LOSING_SCORE] < 0
    row[start + inputs.LOSES_IF_SET] = int(too_low or _on_last_set(state, side))
    row[start + inputs.CONTRACT_SCALED] = state[layout.CONTRACT + side] / 6
    row[start + inputs.NEEDED_SCALED] = needed / 4


@jittable
def encode_race(state: State, row: Array) -> None:
    side = state[layout.SIDE + state[layout.TURN]]
    rival = best_rival(state, layout.PROJECTED_SCORE, side)
    _side(state, row, inputs.SIDES, side)
    _side(state, row, inputs.SIDES + inputs.SIDE_WIDTH, rival)
    if limits_sets(state):
        _limits(state, row, side, rival)
    ours, theirs = state[layout.PROJECTED_SCORE + side], state[layout.PROJECTED_SCORE + rival]
    row[inputs.PROJECTED_LEAD] = squash(ours - theirs)
    row[inputs.LEAD] = squash(state[layout.SCORE + side] - state[layout.SCORE + rival])
    if state[layout.MAX_HANDS] > 0:
        row[inputs.HANDS_RUNNING_OUT] = 2 / max(state[layout.MAX_HANDS] - state[layout.HAND_NUMBER] + 1, 1)
    if is_last_hand(state) or max(ours, theirs) >= state[layout.TARGET]:
        row[inputs.FINAL_LEAD + _band(ours - theirs)] = 1
        row[inputs.FINISHES_AHEAD] = 1 if ours > theirs else -1
        row[inputs.WINS_IF_SET] = _wins_if_set(state, side, theirs)
        row[inputs.THEY_WIN_IF_SET] = _wins_if_set(state, rival, ours)
    if state[layout.PHASE] <= layout.BID_PHASE:
        to_go_out, to_overtake = race_bids(state)
        if to_go_out < state[layout.HAND_SIZE]:
            row[inputs.BID_TO_GO_OUT + clip(to_go_out, 0, 10)] = 1
        if to_overtake < NO_SUCH_BID:
            row[inputs.BID_TO_OVERTAKE + clip(to_overtake, 0, 10)] = 1
