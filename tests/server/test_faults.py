"""The short form of `tests.support.faults`, whose audit holds the assertions about each move and rating."""

from tests.support import faults

SHORT = {"tables": 5, "kills": 3, "hands": 1, "seed": 1, "lease_s": 0.5}


def test_two_nodes_lose_nothing_to_kills_and_a_database_crash(tmp_path, postgres):
    report = faults.run(tmp_path, postgres, **SHORT)
    assert (report["ratings"], report["database_crashes"]) == (16, 1)
    assert report["resent"] > 0


def test_one_node_on_sqlite_loses_nothing_to_kills(tmp_path):
    report = faults.run(tmp_path, None, **SHORT)
    assert report["ratings"] == 16
    assert report["resent"] > 0
