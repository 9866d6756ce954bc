"""What each choice is worth in expected final score: hints before a move, and its cost afterwards.

The top bonus is counted only where it is certain: in the round in hand, once every other player is out.
"""

from collections.abc import Iterator, Mapping
from math import inf
from typing import NamedTuple

import numpy as np

from cardhall.burst.rules.game import PEEK, Game, Move, added
from cardhall.burst.rules.record import decisions
from cardhall.burst.rules.ruleset import Ticks
from cardhall.burst.solver.challenge import BUST, EQUAL, STILL_IN
from cardhall.burst.solver.plan import NO_BAR, RoundPlan
from cardhall.burst.solver.positions import Ints
from cardhall.burst.solver.values import Solution


class Judged(NamedTuple):
    """A decision, with the expected score that it gave up."""

    position: Game
    seat: int
    move: Move
    best: Move
    loss: float


def held_by(solution: Solution, game: Game, seat: int, ticks: Ticks | None = None) -> Ints:
    """With these boxes, or else with those that the seat has."""
    used = game.claims(seat), game.peeks_used(seat)
    return np.array([solution.positions.number(ticks or game.ticks[seat], game.role_of(seat), *used)])


def plan_of(solution: Solution, game: Game) -> RoundPlan:
    return solution.plan(game.round).against(game.dealers_card)


def flip_set_of(plan: RoundPlan, *flips: int) -> int:
    return int(plan.flip_sets.numbers(np.array(flips))[-1])


def outcome_of(game: Game, seat: int) -> int:
    """One who is asked about insurance has none yet, whether or not they have answered."""
    row = game.rows[seat]
    asked = game.phase == "insure" and (seat in game.waiting or game.answers[seat] is not None)
    return STILL_IN if asked or row.total is None else row.stop or BUST


def bar_for(game: Game, *seats: int) -> int:
    """What these seats must pass to have a stop above every other seat's."""
    others = [outcome_of(game, other) for other in game.seats if other not in seats]
    return NO_BAR if len(game.seats) == 1 or STILL_IN in others else max(others, default=BUST)


def calls(solution: Solution, game: Game, seat: int, bust_penalty: float = 0) -> dict[bool | str, float]:
    """The final score to expect from stopping, from going on and from any peek, by what this seat knows."""
    plan, limit, total = plan_of(solution, game), game.amount("limit", seat), game.total_for(seat)
    sweep = plan.sweep(held_by(solution, game, seat), limit, bar_for(game, seat), bust_penalty)
    stop, overshoot = sweep.prizes.stop[total], sweep.prizes.overshoot[total]
    if card := game.peeked_card(seat):
        go = overshoot if game.total + card > limit else sweep.worth[flip_set_of(plan, *game.flips, card)]
        return {False: float(stop[0]), True: float(go[0])}
    flip_set = flip_set_of(plan, *game.flips)
    layer = next(layer for layer in plan.flip_sets.layers(limit) if flip_set < layer.rows.stop)
    row = flip_set - layer.rows.start
    worths: dict[bool | str, float] = {
        False: float(stop[0]),
        True: float(layer.after_flip(sweep.worth, overshoot)[row, 0]),
    }
    return worths | ({PEEK: float(layer.after_peek(sweep.peeked)[row, 0])} if sweep.peeked else {})


def best_call(worths: Mapping[bool | str, float]) -> bool | str:
    """Of equals, stopping comes before going on, and both before a peek."""
    best = worths[True] > worths[False] + EQUAL
    return PEEK if worths.get(PEEK, -inf) > max(worths[True], worths[False]) + EQUAL else best


def worth_of(solution: Solution, game: Game, seat: int, move: Move) -> float:
    """The final score to expect from best play after this move."""
    plan, held = plan_of(solution, game), held_by(solution, game, seat)
    if isinstance(move, Mapping):
        ticks = added(game.ticks[seat], tuple(move.get(track.id, 0) for track in game.rules.tracks))
        return float(plan.worth_after[held_by(solution, game, seat, ticks)[0]])
    if game.phase == "role":
        return solution.by_role[str(move)]
    if game.phase == "go":
        return calls(solution, game, seat)[move]
    outcome = game.total_for(seat, game.flips[:-1]) if move else BUST
    held = solution.positions.claimed[held] if move else held
    return float(plan.value(np.array(outcome), held, bar_for(game, seat))[0])


def best_move(solution: Solution, game: Game, seat: int) -> Move:
    if game.phase == "role":
        return max((role.id for role in game.roles_left), key=solution.by_role.__getitem__)
    if game.phase == "go":
        return best_call(calls(solution, game, seat))
    plan, held = plan_of(solution, game), held_by(solution, game, seat)
    if game.phase == "insure":
        return bool(
            plan.claims(np.array(game.total_for(seat, game.flips[:-1])), held, bar_for(game, seat))[0]
        )
    after = plan.buy(np.array(game.rows[seat].points), held)
    return game.rules.by_track(solution.positions.bought(int(held[0]), int(after[0])))


def review(solution: Solution, game: Game) -> Iterator[Judged]:
    """Every decision of the finished rounds."""
    for position, seat, move in decisions(game):
        best = best_move(solution, position, seat)
        loss = worth_of(solution, position, seat, best) - worth_of(solution, position, seat, move)
        yield Judged(position, seat, move, best, max(0.0, round(loss, 9)))
