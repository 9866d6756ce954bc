"""The rules again, on a state row and unchecked. Tests hold them move for move to `cardhall.spades`.

One thing differs: cards are passed one move at a time.
"""

from cardhall.bots.kernel import State, count, jittable
from cardhall.bots.kernel import state as at
from cardhall.cards import DECK, SPADES
from cardhall.spades import Ask, View

SUIT = 0x1FFF
SPADE_CARDS = SUIT << 13 * SPADES


@jittable
def start_hand(state: State) -> None:
    """Clears all but the header, leaving `HELD` for the caller to deal."""
    for field in range(at.HEADER, at.SIZE):
        state[field] = 0
    for seat in range(4):
        state[at.BID + seat] = -1
    _ask_for_bid(state, (state[at.DEALER] + 1) & 3)


@jittable
def may_go_blind(state: State, seat: int) -> bool:
    behind = state[at.SCORE + (~seat & 1)] - state[at.SCORE + (seat & 1)]
    allowed = state[at.BLIND_STAKE] > 0 and (state[at.BLIND_BEHIND] == 0 or behind >= state[at.BLIND_BEHIND])
    return allowed and state[at.BLIND + (seat ^ 2)] == 0


@jittable
def may_lead(held: int, spades_allowed: bool) -> int:
    others = held & ~SPADE_CARDS
    return held if spades_allowed or others == 0 else others


@jittable
def may_follow(held: int, led: int) -> int:
    in_suit = held & SUIT << 13 * led
    return in_suit if in_suit != 0 else held


@jittable
def cards_beating(top: int) -> int:
    return (SUIT << 13 * (top // 13) | SPADE_CARDS) & -2 << top


@jittable
def spades_allowed(state: State) -> bool:
    return state[at.ANY_LEAD] != 0 or state[at.PLAYED] & SPADE_CARDS != 0


@jittable
def legal_moves(state: State) -> int:
    """A bit for each legal move of the seat on turn."""
    seat, phase = state[at.TURN], state[at.PHASE]
    held = state[at.HELD + seat]
    if phase == at.PLAY_PHASE:
        if state[at.IN_TRICK] > 0:
            return may_follow(held, state[at.LED])
        return may_lead(held, spades_allowed(state))
    if phase == at.BID_PHASE:
        partner = max(state[at.BID + (seat ^ 2)], 0)
        least = max(1, state[at.MIN_TEAM_BID] - partner) if partner > 0 else 1
        return 1 | (1 << 14 - partner) - (1 << least)
    return held if phase == at.PASS_PHASE else 3


@jittable
def apply_unchecked(state: State, move: int) -> None:
    seat, phase = state[at.TURN], state[at.PHASE]
    if phase == at.PLAY_PHASE:
        _play(state, seat, move)
    elif phase == at.PASS_PHASE:
        state[at.HELD + seat] &= ~(1 << move)
        state[at.HELD + (seat ^ 2)] |= 1 << move
        state[at.PASSED + seat] |= 1 << move
        _ask_for_pass(state)
    elif phase == at.BLIND_PHASE and move == 0:
        state[at.PHASE] = at.BID_PHASE
    else:
        state[at.BLIND + seat] = int(phase == at.BLIND_PHASE)
        state[at.BID + seat] = 0 if phase == at.BLIND_PHASE else move
        if seat == state[at.DEALER]:
            _ask_for_pass(state)
        else:
            _ask_for_bid(state, (seat + 1) & 3)


@jittable
def _ask_for_bid(state: State, seat: int) -> None:
    state[at.TURN] = seat
    state[at.PHASE] = at.BLIND_PHASE if may_go_blind(state, seat) else at.BID_PHASE


@jittable
def _own_exchange(state: State, seat: int) -> int:
    if state[at.BID + seat] != 0:
        return 0
    return state[at.BLIND_EXCHANGE] if state[at.BLIND + seat] else state[at.NIL_EXCHANGE]


@jittable
def exchange_size(state: State, seat: int) -> int:
    return max(_own_exchange(state, seat), _own_exchange(state, seat ^ 2))


@jittable
def _ask_for_pass(state: State) -> None:
    for step in range(1, 5):
        seat = (state[at.DEALER] + step) & 3
        if state[at.BID + seat] == 0:
            for giver in (seat, seat ^ 2):
                left = exchange_size(state, seat) - count(state[at.PASSED + giver])
                if left > 0:
                    state[at.PHASE], state[at.TURN], state[at.PASS_LEFT] = at.PASS_PHASE, giver, left
                    return
    start_play(state)


@jittable
def start_play(state: State) -> None:
    state[at.PHASE], state[at.TURN], state[at.PASS_LEFT] = at.PLAY_PHASE, (state[at.DEALER] + 1) & 3, 0


@jittable
def _play(state: State, seat: int, card: int) -> None:
    suit = card // 13
    if state[at.IN_TRICK] == 0:
        if suit == SPADES and not spades_allowed(state):
            state[at.VOIDS + seat] |= 0b0111
        state[at.LED], state[at.TOP], state[at.TOP_SEAT] = suit, card, seat
        state[at.SUITS_LED + seat] |= 1 << suit
    else:
        if suit != state[at.LED]:
            state[at.VOIDS + seat] |= 1 << state[at.LED]
        if cards_beating(state[at.TOP]) >> card & 1:
            state[at.TOP], state[at.TOP_SEAT] = card, seat
    state[at.HELD + seat] &= ~(1 << card)
    state[at.PLAYED] |= 1 << card
    state[at.PLAYED_BY + seat] |= 1 << card
    state[at.LAST_CARD + 4 * seat + suit] = card
    state[at.IN_TRICK] = (state[at.IN_TRICK] + 1) & 3
    state[at.TURN] = (seat + 1) & 3
    if state[at.IN_TRICK] == 0:
        state[at.TURN] = state[at.TOP_SEAT]
        state[at.TAKEN + state[at.TOP_SEAT]] += 1
        if state[at.PLAYED] == DECK:
            state[at.PHASE] = at.OVER


@jittable
def contract(state: State, team: int) -> int:
    return max(state[at.BID + team], 0) + max(state[at.BID + team + 2], 0)


@jittable
def tricks_needed(state: State, team: int) -> int:
    """Below zero, the tricks that the team has over."""
    needed = contract(state, team)
    for seat in (team, team + 2):
        if state[at.BID + seat] != 0 or state[at.NIL_TRICKS_COUNT]:
            needed -= state[at.TAKEN + seat]
    return needed


@jittable
def team_result(state: State, team: int, made: bool) -> tuple[int, int]:
    """The team's (score, bags) if the hand ended now, with its contract made or set."""
    bid, needed = contract(state, team), tricks_needed(state, team)
    points = (200 if state[at.TEN_FOR_200] and bid >= 10 else 10 * bid) if made else -10 * bid
    new_bags = max(-needed, 0)
    for seat in (team, team + 2):
        if state[at.BID + seat] == 0:
            stake = state[at.BLIND_STAKE] if state[at.BLIND + seat] else state[at.NIL_STAKE]
            points += -stake if state[at.TAKEN + seat] else stake
            new_bags += 0 if state[at.NIL_TRICKS_COUNT] else state[at.TAKEN + seat]
    penalties, bags = divmod(state[at.BAGS + team] + new_bags, state[at.BAG_LIMIT])
    return state[at.SCORE + team] + points + new_bags - penalties * state[at.BAG_PENALTY], bags


@jittable
def settle(state: State) -> bool:
    """Scores a finished hand into the header and moves the deal on. True if the game is over."""
    for team in range(2):
        made = tricks_needed(state, team) <= 0
        state[at.SCORE + team], state[at.BAGS + team] = team_result(state, team, made)
    state[at.HAND_NUMBER] += 1
    state[at.DEALER] = (state[at.DEALER] + 1) & 3
    first, second = state[at.SCORE], state[at.SCORE + 1]
    return first != second and (
        max(first, second) >= state[at.TARGET]
        or min(first, second) <= state[at.LOSING_SCORE] < 0
        or 0 < state[at.MAX_HANDS] < state[at.HAND_NUMBER]
    )


def state_of(view: View) -> list[int]:
    """The state as one seat knows it: the other seats hold nothing."""
    state = at.header(view.rules, view.standing, view.dealer) + [0] * (at.SIZE - at.HEADER)
    state[at.BID : at.BID + 4] = [-1 if bid is None else bid for bid in view.bids]
    state[at.BLIND : at.BLIND + 4] = map(int, view.blind)
    state[at.PASSED + view.seat], state[at.PASSED + view.partner] = view.passed, view.received
    if view.ask is Ask.PLAY:
        start_play(state)
        for trick in view.tricks:
            for card in trick.cards:
                apply_unchecked(state, card)
    state[at.PHASE], state[at.TURN], state[at.PASS_LEFT] = at.PHASES[view.ask], view.seat, view.count
    state[at.HELD + view.seat] = view.hand
    return state
