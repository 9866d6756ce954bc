from collections import Counter
from itertools import permutations, product
from math import ceil
from statistics import fmean

import pytest

from benchmarks.burst.recursion import expected_score
from cardhall.burst import Game, read_ruleset
from cardhall.burst.fallback_bot import fallback_move
from cardhall.burst.hosting.help import hint
from cardhall.burst.rules.record import decisions
from cardhall.burst.solver import challenge
from cardhall.burst.solver.advice import best_move, review
from cardhall.burst.solver.forecast import forecast
from cardhall.burst.solver.positions import Positions
from cardhall.burst.solver.values import score_with_habit, solve
from tests.support.burst import (
    STANDARD,
    TRICKS,
    answer,
    changed,
    play_out,
    random_powers,
    random_rules,
    random_tricks,
    ruleset,
    track,
)

SHORT = {"rounds": 3, "add": {"2": [7], "3": [8]}}
TINY = ruleset(
    rounds=2,
    deck=[1, 3, 4],
    limit=5,
    bust_points=2,
    add={"2": [3]},
    tracks=[track("limit", (3, 2)), track("bust", (1, 2)), track("score", (2, 1), (4, 6), (5, 9))],
)
TINY_WITH_POWERS = read_ruleset(
    TINY.to_json()
    | {
        "exact_bonus": 2,
        "tracks": [*TINY.to_json()["tracks"], track("insurance", (1, 1))],
        "bonuses": [{"needs": {"limit": 1, "score": 1}, "score": 3}],
        "roles": [{"id": "mender", "insurance": 1, "limit": -1, "score": 2}],
    }
)
TINY_WITH_TRICKS = read_ruleset(
    TINY_WITH_POWERS.to_json()
    | {
        "high_ace": 3,
        "dealer": {"adds": 1, "bonus": 1},
        "deck": [1, 2, 3, 4],
        "add": {},
        "roles": [{"id": "seer", "insurance": 1, "peek": 2}],
    }
)


def every_game(rules, chooser):
    orders = [list(permutations(rules.deck_in(number))) for number in range(1, rules.rounds + 1)]
    return [play_out(rules, [chooser], shuffles) for shuffles in product(*orders)]


def test_the_standard_ruleset():
    solution = solve(STANDARD)
    assert solution.expected_score == pytest.approx(54.32719077712641, abs=1e-9)
    assert solution.target == 55


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param(SHORT | {"deck": [2, 2, 2, 3, 3, 5]}, id="repeated cards"),
        pytest.param(SHORT | {"deck": [1, 2, 3], "limit": 30}, id="a deck that runs out"),
        pytest.param(SHORT | {"deck": [2, 5, 12, 13]}, id="a first card that busts"),
        pytest.param(SHORT | {"deck": [12, 13], "limit": 2}, id="every first card busts"),
        pytest.param({"rounds": 1, "add": {}}, id="one round"),
        pytest.param(SHORT | {"bust_points": 12, "limit": 19}, id="a bust that pays best"),
        pytest.param(
            SHORT
            | {
                "tracks": [
                    track(e, (2, 1), (4, 3), id=e + n) for e in ("limit", "bust", "score") for n in "ab"
                ]
            },
            id="several tracks with one effect",
        ),
    ],
)
def test_an_awkward_ruleset_agrees_with_plain_recursion(changes):
    assert solve(ruleset(**changes)).expected_score == pytest.approx(
        expected_score(changed(**changes)), abs=1e-9
    )


@pytest.mark.parametrize("generate", [random_rules, random_powers, random_tricks])
@pytest.mark.parametrize("seed", range(100))
def test_a_generated_ruleset_agrees_with_plain_recursion_and_its_own_forecast(seed, generate):
    solution, plain = solve(read_ruleset(generate(seed))), expected_score(generate(seed))
    _, finished = forecast(solution)
    assert solution.expected_score == pytest.approx(plain, abs=1e-9)
    assert (finished.sum(), finished @ solution.positions.score) == pytest.approx((1, plain), abs=1e-9)


def test_the_worked_case_with_all_three_tricks():
    assert solve(read_ruleset(TRICKS)).expected_score == pytest.approx(12.837120407769591, abs=1e-9)


def test_the_size_of_a_batch_changes_nothing(monkeypatch):
    whole = solve(ruleset(**SHORT)).expected_score
    monkeypatch.setattr(challenge, "CELLS", 100)
    assert solve(ruleset(**SHORT)).expected_score == pytest.approx(whole, abs=1e-12)


@pytest.mark.parametrize("rules", [TINY, TINY_WITH_POWERS, TINY_WITH_TRICKS])
def test_following_the_advice_on_every_shuffle_gives_the_solved_figures(rules):
    solution = solve(rules)
    games = every_game(rules, lambda game, seat: best_move(solution, game, seat))
    assert fmean(game.scores[0] for game in games) == pytest.approx(solution.expected_score)
    for index, expected in enumerate(forecast(solution)[0]):
        rows = [game.rounds[index].rows[0] for game in games]
        assert fmean(row.bust for row in rows) == pytest.approx(expected.bust)
        assert fmean(row.insured is True for row in rows) == pytest.approx(expected.insured)
        assert fmean(row.points for row in rows) == pytest.approx(expected.earned)
        assert fmean(row.exact for row in rows) == pytest.approx(expected.exact if rules.exact_bonus else 0)
        assert fmean(len(row.peeks) for row in rows) == pytest.approx(expected.peeks)
        assert fmean(row.beat_dealer for row in rows) == pytest.approx(expected.beats_dealer)
        stops = Counter(row.stop for row in rows if row.stop)
        assert {total: count / len(rows) for total, count in stops.items()} == pytest.approx(expected.stops)
        risks = [
            position.bust_chance(0)
            for game in games
            for position, _, _ in decisions(game)
            if (position.round, position.phase) == (index + 1, "go") and not position.has_peeked(0)
        ]
        assert sum(0.15 <= risk <= 0.7 for risk in risks) / len(games) == pytest.approx(expected.dilemmas)


@pytest.mark.parametrize("rules", [TINY, TINY_WITH_POWERS, TINY_WITH_TRICKS])
def test_the_costs_in_reviews_add_up_to_what_a_player_loses(rules):
    def hasty(game, seat):
        return len(game.flips) < 2 if game.phase == "go" else fallback_move(game, seat)

    solution, games = solve(rules), every_game(rules, hasty)
    lost = fmean(sum(decision.loss for decision in review(solution, game)) for game in games)
    assert lost > 0.1
    assert fmean(game.scores[0] for game in games) + lost == pytest.approx(solution.expected_score)


def test_a_target_can_always_be_beaten():
    rules = ruleset(limit=20)
    solution = solve(rules)
    assert ceil(solution.expected_score) == rules.score_of(rules.full)
    assert solution.target == rules.score_of(rules.full) - 1


def test_help_counts_the_top_bonus_once_it_is_certain():
    rules = ruleset(rounds=1, add={}, top_bonus=3, tracks=[track("score", *[(1, 1)] * 20)])
    solution, game = solve(rules), Game.start(rules, 2).flip(4)
    assert hint(solution, answer(game, True, True).flip(2), 0)["stop"] == 6
    assert hint(solution, answer(game, True, False).flip(2), 0)["stop"] == 9
    assert hint(solution, Game.start(rules, 1).flip(6), 0)["stop"] == 6


def test_help_weighs_a_token_against_a_bust():
    rules = ruleset(
        rounds=1, add={}, roles=[{"id": "a", "insurance": 1}], tracks=[track("score", *[(1, 1)] * 20)]
    )
    game = answer(Game.start(rules, 1, roles=["a"]).flip(5), True).flip(6)
    told = hint(solve(rules), game, 0)
    assert (told["ask"], told["best"], told["insure"], told["bust"]) == ("insure", True, 5, 3)


def test_a_hint_gives_the_worth_of_each_call():
    rules = ruleset(rounds=1, add={}, bust_points=0, tracks=[track("score", *[(1, 1)] * 9)])
    game = answer(Game.start(rules, 1).flip(4), True).flip(2)
    advice = hint(solve(rules), game, 0)
    # Of 1, 3, 5 and 6, the first two make 7 and 9, where it is best to stop.
    assert {key: advice[key] for key in ("best", "expected_score", "stop", "go")} == {
        "best": False,
        "expected_score": 6,
        "stop": 6,
        "go": pytest.approx((7 + 9) / 4),
    }


def test_best_play_stops_when_going_on_is_worth_no_more():
    rules = ruleset(rounds=1, add={}, tracks=[track("score", (1, 1))])
    assert best_move(solve(rules), Game.start(rules, 1).flip(1), 0) is False


@pytest.mark.parametrize(("max_risk", "score"), [(-1, 2), (0, (3.5 + 2 + 3) / 3), (1, 0)])
def test_a_habit_is_valued_exactly(max_risk, score):
    rules = ruleset(
        rounds=1, add={}, deck=[1, 2, 3], limit=4, bust_points=0, tracks=[track("score", *[(1, 1)] * 4)]
    )
    # Without risk, only a first 1 goes on, to 3 or 4.
    assert score_with_habit(Positions(rules), max_risk=max_risk) == pytest.approx(score)
