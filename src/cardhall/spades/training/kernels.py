"""The engine's part in training. Each kernel works on the columns of `states` that `which` lists."""

from cardhall.spades.engine import Array, count, critic, layout, lowest
from cardhall.spades.engine.chance import deal
from cardhall.spades.engine.choices import distinct_moves, list_choices
from cardhall.spades.engine.features import encode, role_of
from cardhall.spades.engine.lines import between_tricks, position_key
from cardhall.spades.engine.odds import outcome
from cardhall.spades.engine.play import apply_unchecked, clear_hand
from cardhall.spades.training.forecasts import write_forecasts, write_trick_forecasts
from cardhall.spades.training.machines import kernel

NO_MOVE = NO_TURN = -1


@kernel
def deal_hands(place: int, which: Array, states: Array, given: Array, generators: Array) -> None:
    """`given` are cards that each seat must get."""
    state = states[:, which[place]]
    clear_hand(state)
    for seat in range(state[layout.PLAYERS]):
        state[layout.HELD + seat] = given[place, seat]
    deal(state, generators[place])


@kernel
def advance(place: int, which: Array, states: Array, moves: Array, until: Array, turns: Array) -> None:
    """Makes the move, if any, and the forced ones after it. It stops once `until` tricks are left.

    `turns` gets the seat that then has a choice to make.
    """
    line, move = which[place], moves[place]
    state, turns[line] = states[:, line], NO_TURN
    while True:
        if move != NO_MOVE:
            apply_unchecked(state, move)
        if state[layout.PHASE] == layout.OVER:
            return
        if between_tricks(state) and state[layout.TRICKS_LEFT] <= until[line]:
            return
        offered = distinct_moves(state)
        if count(offered) > 1:
            turns[line] = state[layout.TURN]
            return
        move = lowest(offered)


@kernel
def describe(place: int, which: Array, states: Array, inputs: Array, choices: Array) -> None:
    state = states[:, which[place]]
    encode(state, inputs[:, place])
    list_choices(state, distinct_moves(state), choices[place])


@kernel
def describe_all_hands(place: int, which: Array, states: Array, imitating: Array, inputs: Array) -> None:
    critic.encode_all_hands(states[:, which[place]], imitating[place], inputs[:, place])


@kernel
def find_keys(place: int, which: Array, states: Array, keys: Array) -> None:
    keys[place] = position_key(states[:, which[place]], 0)


@kernel
def settle(place: int, which: Array, states: Array, odds: Array, results: Array, winners: Array) -> None:
    winners[place] = outcome(states[:, which[place]], odds, results[place])


@kernel
def actor_targets(place: int, which: Array, states: Array, finals: Array, forecasts: Array) -> None:
    write_forecasts(states[:, which[place]], finals[:, place], forecasts[place])


@kernel
def critic_targets(
    place: int, which: Array, states: Array, finals: Array, by_side: Array, forecasts: Array, by_role: Array
) -> None:
    state = states[:, which[place]]
    write_trick_forecasts(state, finals[:, place], forecasts[place])
    for seat in range(state[layout.PLAYERS]):
        by_role[place, role_of(state, seat)] = by_side[place, state[layout.SIDE + seat]]
