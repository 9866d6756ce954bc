import asyncio
import json
import os
import subprocess
import sys

import pytest

from cardhall.cli.loadtest.api import Api
from cardhall.cli.loadtest.players import sample_records
from cardhall.cli.loadtest.tally import Plan, Tally
from cardhall.cli.loadtest.visitors import Visitor
from cardhall.spades import Rules
from tests.support.server import wait_for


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


@pytest.mark.anyio
async def test_a_visitor_plays_master_and_takes_hints_and_a_review(server):
    tally = Tally(plan := Plan(tables=1, seconds=3600, interval=0.01, mix=True))
    visitor, [run] = Visitor(Api(server.url), plan, tally, 0), tally.runs
    await visitor.sit_down(sample_records(Rules(max_hands=1), 1))
    await visitor.warm_up()
    tally.begin()
    playing = asyncio.create_task(visitor.play())
    await asyncio.to_thread(
        wait_for, lambda: playing.done() or (run.first_hands and run.hints and run.masters_moves)
    )
    tally.ends_at = 0
    await playing
    report = run.report(plan)
    assert (
        report["errors"] == 0
        and min(report[name] for name in ("p50_ms", "hint_p95_ms", "first_hand_p95_ms")) > 0
    )
