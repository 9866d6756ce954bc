"""`master` at a served table: who really moves, and a stop while it thinks."""

import time

import psutil

from tests.support.processes import has_ended
from tests.support.server import PATIENCE_S, Server, first_legal, play_on, wait_for

MASTERS = ["me", "master", "master", "master"]


def moves_by(server, level):
    name = f'cardhall_bot_moves_total{{game="spades",level="master",played_by="{level}"}} '
    lines = server.http.get("/metrics").text.splitlines()
    return sum(float(line.removeprefix(name)) for line in lines if line.startswith(name))


def test_stand_ins_are_counted_and_recorded_and_a_stop_in_mid_thought_is_clean(tmp_path):
    def master_bids():
        time.sleep(0.5)
        before = moves_by(server, "master")
        table = ann.table(MASTERS)
        ann.move(table, first_legal(ann.my_turn(table)["request"]))
        ann.until(table, lambda shown: shown["view"]["phase"] == "play")
        ann.do(table, "leave")
        return moves_by(server, "master") >= before + 3

    with Server(tmp_path) as server:
        ann = server.guest()
        table = ann.table(MASTERS, rules={"max_hands": 1})
        play_on(table, [ann], until=lambda shown: shown["view"]["sheets"])
        ann.do(table, "leave")
        # The search's process starts cold, so the first bid at least was strong's.
        stand_ins = ann.get(f"/api/tables/{table}/record")["stand_ins"]
        assert {entry["level"] for entry in stand_ins} == {"strong"}
        assert 0 < sum(len(entry["moves"]) for entry in stand_ins) <= moves_by(server, "strong")

        wait_for(master_bids, 200)
        for _ in range(3):
            table = ann.table(MASTERS)
            ann.move(table, first_legal(ann.my_turn(table)["request"]))
        workers = psutil.Process(server.process.pid).children(recursive=True)
        server.process.terminate()
        server.process.join(PATIENCE_S)
        assert server.process.exitcode == 0
        wait_for(lambda: all(map(has_ended, workers)))
