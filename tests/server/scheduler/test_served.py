"""Slow work in a real server."""

import json
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import psutil
from distributed import LocalCluster

from cardhall.spades import Rules, write_record
from cardhall.spades.coach.analysis.decisions import decisions_of
from tests.support.burst import changed
from tests.support.server import Server, wait_for
from tests.support.spades import random_game


def test_a_flood_of_reports_does_not_cost_another_player_their_printed_sheet(server):
    greedy, ann = server.guest(), server.guest()
    small = {"rules": changed(rounds=1, add={})}
    with ThreadPoolExecutor(20) as threads:
        flood = [threads.submit(greedy.request, "POST", "/api/burst/balance", json=small) for _ in range(20)]
        wait(flood, return_when=FIRST_COMPLETED)
        assert ann.request("POST", "/api/burst/sheet", json=small).content.startswith(b"%PDF")
    assert {asked.result().status_code for asked in flood} <= {200, 429}


def test_a_designers_sheet_does_not_wait_for_their_own_reports(server):
    ann, small = server.guest(), {"rules": changed(rounds=1, add={})}
    ann.request("POST", "/api/burst/sheet", json=small)
    with ThreadPoolExecutor(1) as thread:
        report = thread.submit(ann.request, "POST", "/api/burst/balance", json={"rules": "contest"})
        time.sleep(0.3)
        assert ann.request("POST", "/api/burst/sheet", json=small).content.startswith(b"%PDF")
        assert not report.done()


def test_a_review_goes_through_a_cluster_that_loses_a_worker_on_the_way(tmp_path):
    def busy_worker():
        return next((address for address, tasks in client.processing().items() if tasks), None)

    game = random_game(Rules(), 0, hands=1)
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with (
        cluster,
        cluster.get_client() as client,
        Server(tmp_path, cluster=cluster.scheduler_address) as server,
    ):
        ann, processes = server.guest(), client.run(lambda: psutil.Process().pid)
        headers = {"content-type": "application/octet-stream"}
        imported = ann.call(
            "POST", "/api/coach/games", content=json.dumps(write_record(game)), headers=headers
        )
        time.sleep(0.5)
        with ThreadPoolExecutor(1) as thread:
            review = thread.submit(ann.post, f"/api/coach/games/{imported['id']}/hands/1/review")
            psutil.Process(processes[wait_for(busy_worker)]).kill()
            assert len(review.result()["decisions"]) == len(decisions_of(game, 0))
        assert psutil.Process(server.process.pid).children() == []
