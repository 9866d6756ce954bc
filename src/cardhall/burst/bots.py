"""The three bots. All choose roles, insure and buy for the best expected score. They differ in stopping."""

from dataclasses import replace

import numpy as np

from cardhall.burst.rules.game import PEEK, Game, Move
from cardhall.burst.solver.advice import (
    bar_for,
    best_call,
    best_move,
    calls,
    flip_set_of,
    held_by,
    outcome_of,
    plan_of,
)
from cardhall.burst.solver.challenge import STILL_IN
from cardhall.burst.solver.duel import Duel, duel_goes, ending_of
from cardhall.burst.solver.simulation import Style
from cardhall.burst.solver.values import Solution

STYLES = {"cautious": Style(bust_penalty=2.0), "bold": Style(bust_penalty=-0.4), "sharp": Style(to_win=True)}


def bot_move(solution: Solution, game: Game, seat: int, level: str) -> Move:
    if not game.aloud:
        game = replace(game, answers=(None,) * len(game.seats))
    style = STYLES[level]
    if game.phase != "go":
        return best_move(solution, game, seat)
    call = best_call(calls(solution, game, seat, style.bust_penalty * solution.stake))
    # A duel knows nothing of peeks.
    if style.to_win and len(game.seats) > 1 and call != PEEK and not game.has_peeked(seat):
        return _goes_to_win(solution, game, seat)
    return call


def _goes_to_win(solution: Solution, game: Game, seat: int) -> bool:
    # What a rival has peeked at is theirs alone to know.
    game = replace(game, rounds=(*game.rounds[:-1], replace(game.rounds[-1], next_card=None)))
    others = [other for other in game.seats if other != seat]
    rival = max(others, key=lambda other: _prospects(solution, game, other))
    plan, insured = plan_of(solution, game), bool(game.rows[rival].insured)
    flip_set = flip_set_of(plan, *game.flips)
    # A duel starts from the positions before the round, and so before any claim or peek in it.
    blank = replace(game, rounds=game.rounds[:-1])
    mine, theirs = held_by(solution, blank, seat), held_by(solution, blank, rival)
    they_go = plan.goes(theirs, game.amount("limit", rival))
    if game.answers[rival] is not None:
        they_go[flip_set] = game.answers[rival]
    busts_before = [busts - row.bust for busts, row in zip(game.busts, game.rows, strict=True)]
    edge = np.array([busts_before[rival] - busts_before[seat]])
    goes = duel_goes(solution, plan, Duel(mine, theirs, edge, they_go, bar_for(game, seat, rival)))
    return bool(goes[flip_set, ending_of(plan, np.array(outcome_of(game, rival)), np.array(insured)), 0])


def _prospects(solution: Solution, game: Game, seat: int) -> float:
    if (outcome := outcome_of(game, seat)) == STILL_IN:
        return max(calls(solution, game, seat).values())
    return float(plan_of(solution, game).value(np.array(outcome), held_by(solution, game, seat))[0])
