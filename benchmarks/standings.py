"""Times today's standings, through a real server, in a hall where many accounts have finished the deal.

    python benchmarks/standings.py --players 10000

Each figure is from sending the request to having read the whole reply. The baseline is `/api/leaderboard`
in the same hall, which lists nobody. Requests are spaced so that they stay inside the caller's share.
"""

import argparse
import json
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from sqlalchemy import insert

from cardhall.features.duplicate.storage.schema import attempts, part_scores
from cardhall.store.database import Database
from cardhall.store.location import locate
from cardhall.store.players import token_hash
from cardhall.store.schema import players, sessions

DAILY = "/api/daily/burst"
TOKEN = "the first player's"
PAUSE_S = 0.3


def fill(database: Database, set_id: str, parts: int, count: int) -> None:
    random = Random(1)
    numbers = (
        "created_at",
        "rating",
        "mu",
        "sigma",
        "rated_played",
        "rated_won",
        "rated_streak",
        "queue_after",
    )
    account = dict.fromkeys(numbers, 0) | {"banned": False, "password_hash": ""}
    ids = [f"{random.getrandbits(64):016x}" for _ in range(count)]
    finished = {"set_id": set_id, "state": "finished", "in_time": True}
    results, by_part = [], []
    for number, player_id in enumerate(ids):
        scores = [round(random.gauss(0, 80)) for _ in range(parts)]
        table_id = f"{random.getrandbits(96):024x}"
        scored = {"score": sum(scores), "updated_at": number}
        results.append(finished | scored | {"player_id": player_id, "table_id": table_id})
        by_part += [
            {"table_id": table_id, "set_id": set_id, "part": n, "score": s} for n, s in enumerate(scores)
        ]
    with database.writing() as connection:
        named = [
            {"id": each, "name": f"Player {number}", "name_key": each} for number, each in enumerate(ids)
        ]
        connection.execute(insert(players), [account | player for player in named])
        connection.execute(
            insert(sessions).values(token_hash=token_hash(TOKEN), player_id=ids[0], created_at=0)
        )
        connection.execute(insert(attempts), results)
        connection.execute(insert(part_scores), by_part)


def fetch(url: str, token: str = "") -> bytes:
    with build_opener(ProxyHandler({})).open(
        Request(url, headers={"Authorization": f"Bearer {token}"})
    ) as reply:
        return bytes(reply.read())


def report(title: str, server: psutil.Process, runs: int, url: str, token: str = "") -> None:
    size, times = len(fetch(url, token)), []
    spent = sum(server.cpu_times()[:2])
    for _ in range(runs):
        time.sleep(PAUSE_S)
        started = time.perf_counter()
        fetch(url, token)
        times.append(1000 * (time.perf_counter() - started))
    spent = 1000 * (sum(server.cpu_times()[:2]) - spent) / runs
    spread = f"({min(times):.1f} to {max(times):.1f})"
    print(f"{title:38} {median(times):6.1f} {spread:18} {spent:6.1f} {size / 1024:6.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--database", help="an empty PostgreSQL database, in place of SQLite")
    options = parser.parse_args()

    with TemporaryDirectory() as folder:
        where = ["--data", folder, *(["--database", options.database] if options.database else [])]
        command = [sys.executable, "-m", "cardhall", "serve", "--port", "0", *where]
        with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = next(word for word in server.stdout.readline().split() if word.startswith("http"))
                today = json.loads(fetch(url + DAILY))
                with closing(Database(locate(Path(folder), options.database))) as database:
                    fill(database, today["id"], today["parts"], options.players)
                assert len(json.loads(fetch(url + DAILY))["standings"]) == options.players

                print(f"{'':38} median ms (range), server's processor ms, KB")
                report("Baseline", server, options.runs, f"{url}/api/leaderboard")
                report("Every finisher", server, options.runs, url + DAILY)
                report(
                    "The top 50, and one's own comparison",
                    server,
                    options.runs,
                    f"{url}{DAILY}?top=50",
                    TOKEN,
                )
                report("The week", server, options.runs, f"{url}{DAILY}/week", TOKEN)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
