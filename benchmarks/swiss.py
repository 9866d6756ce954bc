"""Times the rounds of a large Swiss through a real server, and another table's moves meanwhile.

    python -m benchmarks.swiss --pairs 256 --rounds 8

A round is timed from sending the last result of the one before, to the reply that comes once every new table
is stored. The other table moves 50 times a second, and the baseline is that table before the tournament.
"""

import argparse
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.caller import Caller

MOVE_EVERY_S = 0.02
BASELINE_S = 5
LIMITS = ("passwords_per_minute", "new_players_per_minute", "requests_per_10s", "tables_per_minute")


def moves(player: Caller, stop: threading.Event) -> list[tuple[float, float]]:
    """When each was sent, and how long it took. All the seats of a long game are the one player's."""
    timed: list[tuple[float, float]] = []
    table = None
    while not stop.wait(MOVE_EVERY_S):
        if table is None or (shown := player.get(table))["over"]:
            table = "/api/tables/" + player.post("/api/tables", game="burst", seats=["me"] * 4)["id"]
        elif shown["request"]:
            move: object = {} if shown["request"]["ask"] == "spend" else True
            started = time.perf_counter()
            player.post(f"{table}/moves", turn=shown["turn"], id=shown["turn"], move=move)
            timed.append((started, time.perf_counter() - started))
    return timed


def rounds(director: Caller, path: str) -> Iterator[tuple[float, float]]:
    """When each round's pairing began, and how long it took."""
    random, last_step = Random(1), partial(director.post, f"{path}/start")
    while True:
        started = time.perf_counter()
        last_step()
        took, page = time.perf_counter() - started, director.get(path)
        if page["over"]:
            return
        yield started, took
        due = [match for match in page["matches"] if not match["decided"]]
        assert len(due) == len(page["entries"]) // 2 and all(match["table"] for match in due)
        *steps, last_step = (
            partial(
                director.post, f"{path}/matches/{match['id']}/result", scores=random.sample(range(500), 2)
            )
            for match in due
        )
        for step in steps:
            step()


@contextmanager
def hall(database: str | None) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        where = ["--data", folder, *(["--database", database] if database else [])]
        limits = [word for name in LIMITS for word in ("--limit", f"{name}=100000")]
        command = [sys.executable, "-m", "cardhall", "serve", "--port", "0", *where, *limits]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                yield next(word for word in server.stdout.readline().split() if word.startswith("http"))
            finally:
                server.terminate()


def describe(title: str, seconds: list[float]) -> None:
    p99 = quantiles(seconds, n=100, method="inclusive")[-1]
    print(f"{title}: {len(seconds)} moves, p50 {1000 * median(seconds):.0f} ms, p99 {1000 * p99:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pairs", type=int, default=256)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--database", help="an empty PostgreSQL database, in place of SQLite")
    options, stop = parser.parse_args(), threading.Event()

    with hall(options.database) as url, ThreadPoolExecutor(1) as thread:
        director, other = Caller(url, "Director"), Caller(url, "Other")
        made = director.post(
            "/api/tournaments", game="spades", title="Open", format="swiss", rounds=options.rounds
        )
        path = f"/api/tournaments/{made['id']}"
        for pair in range(options.pairs):
            names = [f"North {pair}", f"South {pair}"]
            for name in names:
                Caller(url, name).http.close()
            director.post(f"{path}/entries", players=names)
        moving = thread.submit(moves, other, stop)
        try:
            time.sleep(BASELINE_S)
            pairings = list(rounds(director, path))
        finally:
            stop.set()

    timed, times = moving.result(), [took for _, took in pairings]
    print(f"A round is paired and seated in {median(times):.2f} s ({min(times):.2f} to {max(times):.2f})")
    describe("The other table at rest", [took for at, took in timed if at < pairings[0][0]])
    describe("During the tournament", [took for at, took in timed if at >= pairings[0][0]])
    overlapping = [took for at, took in timed if any(at < s + t and s < at + took for s, t in pairings)]
    describe("While a round is being paired", overlapping)


if __name__ == "__main__":
    main()
