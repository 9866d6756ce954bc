"""What the critic is told. It is a second network, which says what a position between tricks is worth.

It sees every hand, so it judges only the deals that search and training imagine. Its inputs are those of the
seat on lead and then the ones below. Its outputs are the hand's worth to each seat's side, by role.
"""

from cardhall.spades.engine import Array, Block, State, clip, count, inputs, jittable, layout
from cardhall.spades.engine.features import encode, role_of, suit_slots, sure_tricks
from cardhall.spades.engine.numbering import TRUMPS, suit_places

UNIT = 50.0
"""The points that an output of 1 stands for."""

# Another seat's holding in one suit. The first two mark each card, by its rank among the live ones.
_suit = Block()
FROM_TOP, FROM_BOTTOM, LENGTH, LENGTH_SCALED = _suit.add(10), _suit.add(4), _suit.add(6), _suit.add()
SUIT_WIDTH = _suit.size

_all = Block()
_all.add(inputs.SIZE)
HOLDINGS = _all.add((layout.ROLES - 1) * 4 * SUIT_WIDTH)
SURE_TRICKS, PROJECTED_GAIN, IMITATING = (_all.add(layout.ROLES) for _ in range(3))
SIZE = _all.size


@jittable
def encode_all_hands(state: State, models: Array, row: Array) -> None:
    """Fills `row`, which must be all zeros. `models` is 0 for each seat that plays like the actor."""
    encode(state, row)
    slots, live = suit_slots(state), state[layout.PACK] & ~state[layout.PLAYED]
    for seat in range(state[layout.PLAYERS]):
        role, side, held = role_of(state, seat), state[layout.SIDE + seat], state[layout.HELD + seat]
        new_bags = state[layout.PROJECTED_BAGS + side] - state[layout.BAGS + side]
        gain = state[layout.PROJECTED_SCORE + side] - state[layout.SCORE + side]
        gain -= new_bags * state[layout.BAG_PENALTY] // state[layout.BAG_LIMIT]
        row[PROJECTED_GAIN + role] = clip(gain, -400, 400) / UNIT
        row[SURE_TRICKS + role] = sure_tricks(held & TRUMPS, live & TRUMPS & ~held) / 2
        row[IMITATING + role] = int(models[seat] > 0)
        if role != layout.ME:
            for slot in range(4):
                cards = suit_places(slots[slot])
                _holding(row, HOLDINGS + (4 * (role - 1) + slot) * SUIT_WIDTH, held & cards, live & cards)


@jittable
def _holding(row: Array, start: int, held: int, live: int) -> None:
    row[start + LENGTH + min(count(held), 5)] = 1
    row[start + LENGTH_SCALED] = count(held) / 3
    while held != 0:
        below = count(live & (held & -held) - 1)
        held &= held - 1
        row[start + FROM_TOP + min(count(live) - 1 - below, 9)] += 1
        row[start + FROM_BOTTOM + min(below, 3)] += int(below < 4)
