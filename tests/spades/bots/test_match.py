import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from cardhall import workers
from cardhall.i18n import Refusal
from cardhall.spades import PRESETS, Rules
from cardhall.spades.bots.match import Match, bots_of, run_match
from cardhall.spades.bots.outside import arguments
from cardhall.workers import Pool


def play(a, b, count, place=None, *, rules=None, single_hands=True, timeout=60):
    with place or ThreadPoolExecutor(1) as executor:
        match = Match((a, b), rules or Rules(), single_hands, 5, timeout)
        return run_match(match, count, executor, lambda done, total: None)


def program(source):
    return shlex.join([sys.executable, "-c", source])


def test_equal_players_finish_exactly_level():
    result = play("casual", "casual", 20)
    assert (result["played"], result["margin"], result["ci95"]) == (20, 0, 0)
    assert play("casual", "casual", 4, rules=PRESETS["quick"], single_hands=False)["win_rate"] == 0.5


@pytest.mark.parametrize(("preset", "share"), [("three", 0.3333), ("solo", 0.25)])
def test_equal_players_alone_win_their_exact_share(preset, share):
    rules = replace(PRESETS[preset], max_hands=2)
    assert play("casual", "casual", 12, rules=rules, single_hands=False)["win_rate"] == share


@pytest.mark.parametrize("preset", ["street", "whiz", "mirror", "suicide", "solo", "three"])
def test_casual_beats_beginner_in_the_variants(preset):
    # With its bids forced, Mirror leaves less room for skill.
    hands = 600 if preset == "mirror" else 120
    result = play("casual", "beginner", hands, rules=replace(PRESETS[preset], first_hand_bids_itself=False))
    assert result["margin"] > result["ci95"]


def test_the_levels_rank_in_order():
    for better, worse in (("casual", "beginner"), ("strong", "casual")):
        result = play(better, worse, 300)
        assert result["margin"] > result["ci95"] > 0


def test_a_mixed_pair_seats_one_of_each():
    nil_rates = [
        play(side, "casual", 60)["a"]["nil_rate"] for side in ("beginner", "beginner+strong", "strong")
    ]
    assert 0 == nil_rates[0] < nil_rates[1] < nil_rates[2]


def test_an_outside_bot_plays_as_its_level_does():
    command = shlex.join([sys.executable, "-m", "cardhall", "spades", "bot", "casual"])
    rules = PRESETS["easy-nil"]
    assert play(command, "strong", 4, rules=rules) == play("casual", "strong", 4, rules=rules)
    paired = play(f"{command}+beginner", "casual", 4, rules=PRESETS["jokers"])
    assert paired == play("casual+beginner", "casual", 4, rules=PRESETS["jokers"])


def test_a_plus_parts_two_bots_only_beside_a_level():
    assert bots_of("strong + ./c++bot") == ["strong", "./c++bot"]
    assert bots_of("./c++bot") == ["./c++bot"]


def test_windows_is_given_a_command_with_its_backslashes():
    command = r'"C:\Program Files\Python\python.exe" bots\mine.py'
    assert arguments(command, "nt") == command
    assert arguments(r"my\ bot --fast", "posix") == ["my bot", "--fast"]


@pytest.mark.parametrize(
    ("bot", "timeout", "message"),
    [
        (program("import time; time.sleep(100)"), 0.2, "gave no answer in 0.2 s"),
        (program("pass"), 60, "ended before the match did"),
        (program("while input(): print('hello', flush=True)"), 60, "no readable move: hello"),
        (program("""while input(): print('{"move": 14}', flush=True)"""), 60, "illegal move: A bid is"),
        ("stronk", 60, "is not a level"),
    ],
)
def test_a_bot_that_fails_is_named(bot, timeout, message):
    with pytest.raises(Refusal, match=message) as refusal:
        play("casual", bot, 2, timeout=timeout)
    assert bot in str(refusal.value)


def test_processes_and_a_dask_cluster_give_the_same_result():
    distributed = pytest.importorskip("distributed")
    alone = play("strong", "casual", 16)
    assert play("strong", "casual", 16, Pool(2)) == alone
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert play("strong", "casual", 16, workers.cluster(cluster.scheduler_address)) == alone
        with pytest.raises(Refusal, match="ended before the match did"):
            play("casual", program("pass"), 2, workers.cluster(cluster.scheduler_address))
