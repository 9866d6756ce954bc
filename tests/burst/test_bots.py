from functools import partial

import numpy as np
import pytest

from cardhall.burst import Game, read_ruleset
from cardhall.burst.bots import STYLES, bot_move
from cardhall.burst.fallback_bot import fallback_move
from cardhall.burst.solver.advice import best_move
from cardhall.burst.solver.simulation import Style, deal, play
from cardhall.burst.solver.values import solve
from tests.support.burst import (
    CONTEST,
    STANDARD,
    answer,
    play_out,
    random_powers,
    random_rules,
    random_tricks,
    ruleset,
    shuffled,
    track,
)

LEVELS = ("cautious", "bold", "sharp")


def bot(solution, level):
    return partial(bot_move, solution, level=level)


def match(solution, styles, games, seed):
    dealt = deal(solution.rules, len(styles), games, seed)
    return play(solution, styles, np.indices((len(styles), games))[0], dealt), dealt


@pytest.mark.parametrize(
    ("rival", "least"), [(Style(), 0.55), (STYLES["cautious"], 0.5), (STYLES["bold"], 0.5)]
)
def test_sharp_wins_most_decided_games(rival, least):
    solution = solve(STANDARD)
    mine, theirs = match(solution, [STYLES["sharp"], rival], 4_000, seed=7)[0].standing(solution)
    assert (mine > theirs).sum() / (mine != theirs).sum() > least


def test_cautious_busts_less_than_best_play_and_bold_more():
    played, _ = match(solve(STANDARD), [STYLES["cautious"], Style(), STYLES["bold"]], 2_000, seed=7)
    cautious, best, bold = played.busts.mean(axis=1)
    assert cautious < 0.7 * best < 0.7 * 0.7 * bold


@pytest.mark.parametrize("levels", [("sharp", "cautious"), ("sharp", "bold"), ("bold", "cautious", "bold")])
@pytest.mark.parametrize(
    "rules",
    [
        STANDARD,
        CONTEST,
        *(read_ruleset(make(seed)) for make in (random_rules, random_powers) for seed in range(5)),
        *(read_ruleset(random_tricks(seed)) for seed in range(12)),
    ],
)
def test_the_bots_at_a_table_play_just_as_in_the_measured_matches(rules, levels):
    solution = solve(rules)
    played, (roles, shuffles) = match(solution, [STYLES[level] for level in levels], 5, seed=3)
    for index in range(5):
        ids = [rules.roles[role].id for role in roles[:, index] if rules.roles]
        choosers = [bot(solution, level) for level in levels]
        game = play_out(rules, choosers, [cards[index] for cards in shuffles], roles=ids)
        held = [
            solution.positions.number(
                game.ticks[seat], game.role_of(seat), game.claims(seat), game.peeks_used(seat)
            )
            for seat in game.seats
        ]
        tops = [sum(each.rows[seat].top for each in game.rounds) for seat in game.seats]
        assert (held, list(game.busts), tops) == tuple(
            each[:, index].tolist() for each in (played.held, played.busts, played.tops)
        )


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_the_top_bonus_into_account(level):
    def goes_on(top_bonus):
        """The rival has stopped on 4. The total is 7, the next card is safe, and the box costs 9."""
        rules = ruleset(rounds=1, add={}, limit=13, top_bonus=top_bonus, tracks=[track("score", (9, 5))])
        return bot_move(solve(rules), answer(Game.start(rules, 2).flip(4), True, False).flip(3), 0, level)

    assert (goes_on(0), goes_on(2)) == (True, False)


def last_round(rival_buys, own_buys, aloud=False):
    """The total is 6 of 9, and half of the cards left bust. Each point is worth one of score."""
    tracks = [track("score", *[(1, 1)] * 20)]
    rules = ruleset(rounds=2, add={}, bust_points=0, tracks=tracks)
    game = answer(answer(Game.start(rules, 2, aloud=aloud).flip(6), False, False), own_buys, rival_buys)
    return solve(rules), answer(game.flip(4), True, True).flip(2)


def test_sharp_gambles_when_behind_and_not_when_ahead():
    solution, behind = last_round({"score": 2}, {})
    _, ahead = last_round({}, {"score": 2})
    assert best_move(solution, behind, 0) is False
    assert bot_move(solution, behind, 0, "sharp") is True
    assert bot_move(solution, ahead, 0, "sharp") is False


def test_sharp_uses_a_rivals_answer_only_if_it_was_given_aloud():
    def replies(aloud):
        solution, game = last_round({}, {"score": 1}, aloud)
        return [bot_move(solution, game.play(1, call), 0, "sharp") for call in (False, True)]

    # One ahead, it is sure to win by doing just what the rival does.
    assert replies(aloud=True) == [False, True]
    assert replies(aloud=False) == [False, False]


@pytest.mark.parametrize("seed", range(40))
def test_every_level_finishes_any_ruleset_at_any_table(seed):
    rules = read_ruleset((random_powers, random_tricks)[seed % 2](seed))
    solution = solve(rules)
    players = [*(bot(solution, level) for level in LEVELS), fallback_move]
    choosers = [players[(seed + seat) % 4] for seat in range(1 + seed % 8)]
    assert play_out(rules, choosers, shuffled(rules, seed), aloud=seed % 3 == 0).winners
