"""`master` at a served table: who really moves, and a stop while it thinks."""

import psutil

from tests.support.processes import has_ended
from tests.support.server import PATIENCE_S, Server, first_legal, play_on, wait_for

MASTERS = ["me", "master", "master", "master"]


def moves_by(server, level):
    name = f'cardhall_bot_moves_total{{game="spades",level="master",played_by="{level}"}} '
    lines = server.http.get("/metrics").text.splitlines()
    return sum(float(line.removeprefix(name)) for line in lines if line.startswith(name))


def test_master_waits_for_its_search_and_a_stop_in_mid_thought_is_clean(tmp_path):
    def is_masters_alone():
        before = moves_by(server, "strong")
        table = ann.table(MASTERS)
        ann.move(table, first_legal(ann.my_turn(table)["request"]))
        ann.until(table, lambda shown: shown["view"]["phase"] == "play")
        ann.do(table, "leave")
        return moves_by(server, "strong") == before

    with Server(tmp_path) as server:
        ann = server.guest()
        wait_for(is_masters_alone, 200, every=1)
        before = moves_by(server, "strong")
        for table in [ann.table(MASTERS) for _ in range(6)]:
            ann.move(table, first_legal(ann.my_turn(table)["request"]))
        assert moves_by(server, "strong") == before and moves_by(server, "master") >= 3
        workers = psutil.Process(server.process.pid).children(recursive=True)
        server.process.terminate()
        server.process.join(PATIENCE_S)
        assert server.process.exitcode == 0
        wait_for(lambda: all(map(has_ended, workers)))


def test_a_stand_in_is_shown_at_the_table_and_counted_and_recorded(tmp_path):
    with Server(tmp_path, master_waits_s=0) as server:
        ann = server.guest()
        table = ann.table(MASTERS, rules={"max_hands": 1})
        with ann.socket(table) as socket:
            play_on(table, [ann], until=lambda shown: shown["view"]["sheets"])
            socket.until("table", lambda shown: shown["cause"].get("level") == "strong")
        ann.do(table, "leave")
        stand_ins = ann.get(f"/api/tables/{table}/record")["stand_ins"]
        assert {entry["level"] for entry in stand_ins} == {"strong"}
        assert 0 < sum(len(entry["moves"]) for entry in stand_ins) <= moves_by(server, "strong")
