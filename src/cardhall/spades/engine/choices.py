"""The moves worth telling apart, and which of the network's outputs speak for each.

A move's score is the sum of three outputs. For a card these are its place from the top of its suit, its
place from the bottom, and its role (such as the cheapest winner), so one card's lesson carries to the next.
"""

from cardhall.spades.engine import Array, Block, State, count, jittable, layout, lowest
from cardhall.spades.engine.features import live_cards, suit_slots
from cardhall.spades.engine.numbering import suit_places
from cardhall.spades.engine.play import cards_beating, legal_moves
from cardhall.spades.engine.race import race_bids
from cardhall.spades.rules.options import BLIND_BIDS

MOST_CHOICES = 19
"""Three players with jokers may bid from 0 to 18."""

TOP_RANKS, BOTTOM_RANKS, CARD_ROLES = 13, 6, 8
_outputs = Block()
FROM_TOP, FROM_BOTTOM, ROLE = (_outputs.add(4 * width) for width in (TOP_RANKS, BOTTOM_RANKS, CARD_ROLES))
CARD_OUTPUTS = _outputs.size
OWN_BID, TEAM_BID, LONE_BID = (_outputs.add(MOST_CHOICES) for _ in range(3))
PLAIN_ZERO, RACE_ROLE, GO_BLIND = _outputs.add(), _outputs.add(4), _outputs.add(3)
MORE_BLIND = _outputs.add(len(BLIND_BIDS) - 1)
"""By how many tricks a blind contract is over the least."""
OUTPUTS = _outputs.size


@jittable
def distinct_moves(state: State) -> int:
    """The legal moves, keeping only the lowest of cards that touch, since those are equals."""
    legal = legal_moves(state)
    if state[layout.PHASE] != layout.PLAY_PHASE:
        return legal
    return lowest_of_equals(legal, live_cards(state))


@jittable
def lowest_of_equals(cards: int, live: int) -> int:
    distinct = 0
    for suit in range(4):
        mine, gaps = cards & suit_places(suit), ~live & suit_places(suit)
        # Adding one above each card carries it over the dead cards, onto the next live one.
        distinct |= mine & ~((mine << 1) + gaps)
    return distinct


@jittable
def list_choices(state: State, moves: int, choices: Array) -> int:
    """Writes a row of (move, output, output, output) for each bit of `moves`, and returns how many."""
    if state[layout.PHASE] > layout.BID_PHASE:
        _list_cards(state, moves, choices)
    else:
        _list_bids(state, moves, choices)
    return count(moves)


@jittable
def _list_bids(state: State, moves: int, choices: Array) -> None:
    partner = state[layout.PARTNER + state[layout.TURN]]
    partner_bid = state[layout.BID + partner]
    to_go_out, to_overtake = race_bids(state)
    for row in range(count(moves)):
        move = lowest(moves)
        moves &= moves - 1
        own = second = OWN_BID + move
        third = RACE_ROLE + int(move >= to_go_out) + 2 * int(move >= to_overtake)
        if state[layout.PHASE] == layout.BLIND_PHASE:
            own = second = third = GO_BLIND + min(move, 2)
            if move > max(state[layout.BLIND_BID], 1):
                third = MORE_BLIND + move - state[layout.BLIND_BID] - 1
        elif move == 0 and state[layout.NIL_ALLOWED]:
            third = own
        elif move == 0:
            own = second = PLAIN_ZERO
        elif partner_bid > 0:
            second = TEAM_BID + min(move + partner_bid, MOST_CHOICES - 1)
        if state[layout.PHASE] == layout.BID_PHASE and partner == layout.NOBODY and own != PLAIN_ZERO:
            second = LONE_BID + move
        choices[row, 0], choices[row, 1], choices[row, 2], choices[row, 3] = move, own, second, third


@jittable
def _list_cards(state: State, cards: int, choices: Array) -> None:
    slots, row = suit_slots(state), 0
    winners = cards_beating(state[layout.TOP]) if state[layout.IN_TRICK] > 0 else 0
    for slot in range(4):
        suit = suit_places(slots[slot])
        live, rest = live_cards(state) & suit, cards & suit
        while rest != 0:
            card = lowest(rest)
            rest &= rest - 1
            wins, below = winners >> card & 1, (1 << card) - 1
            alike = cards & suit & (winners if wins else ~winners)
            role = 4 * wins + 2 * int(alike & below == 0) + int(alike >> card == 1)
            choices[row, 0] = card
            choices[row, 1] = FROM_TOP + TOP_RANKS * slot + min(count(live >> card + 1), TOP_RANKS - 1)
            choices[row, 2] = FROM_BOTTOM + BOTTOM_RANKS * slot + min(count(live & below), BOTTOM_RANKS - 1)
            choices[row, 3] = ROLE + CARD_ROLES * slot + role
            row += 1
