import json
import os
import subprocess
import sys


def loadtest(*arguments, **environment):
    command = [sys.executable, "-m", "cardhall", "loadtest", "--tables", "3", "--seconds", "2", "--json"]
    done = subprocess.run(
        [*command, *arguments], env=os.environ | environment, capture_output=True, check=True
    )
    return json.loads(done.stdout)


def test_against_its_own_server_and_never_the_operators_hall(tmp_path):
    report = loadtest("--interval", "0.1", CARDHALL_DATABASE=f"sqlite:///{tmp_path}/real.db")
    assert (report["errors"], list(tmp_path.iterdir())) == (0, [])
    assert 0 < report["moves"] <= 63
    assert 0 < report["p50_ms"] <= report["p99_ms"]
    assert report["server_rss_mb"] > 0 < report["server_ms_per_move"]


def test_solo_tables_against_a_given_server(server):
    before = server.metric("cardhall_move_seconds_count")
    report = loadtest("--solo", "--runs", "2", "--interval", "0.1", "--url", server.url)
    assert report["errors"] == 0
    first, second = (run["moves"] for run in report["runs"])
    assert report["moves"] == max(first, second)
    assert 0 < first + second <= server.metric("cardhall_move_seconds_count") - before


def test_visitors_play_bots_and_take_hints_and_a_review(server):
    report = loadtest("--mix", "--seconds", "12", "--interval", "0.01", "--url", server.url)
    assert report["errors"] == 0 and report["p99_ms"] > 0
    assert min(report[name] for name in ("hint_p95_ms", "first_hand_p95_ms", "master_moves")) > 0
