"""What a large hall costs on SQLite: its upgrade, its size, an export, a backup and a restore.

    python benchmarks/growth.py --games 20000

The hall is written in the first schema, a row for each event. Its games are copies, under new ids, of forty
rated games of Spades among four people, with the long move ids that 0.1.0's browser made.
`--short-ids` gives them today's.
Each game is packed by itself, so copies take as much room as distinct games would.
"""

import argparse
import base64
import hashlib
import json
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import orjson

from cardhall.hall import commands, events, records
from cardhall.hall.table import Seat, Table, Terms, replay
from cardhall.spades.hosting.adapter import Spades
from cardhall.store import archive
from cardhall.store.database import Database, sqlite_url

CARDHALL = [sys.executable, "-m", "cardhall"]
DISTINCT = 40
REGULAR = "f" * 16
"""This player sat at one game in ten."""
RUNS = 3

Played = tuple[Table, list[archive.Row]]


def move_id(random: Random, short: bool) -> str:
    if short:
        return base64.b64encode(random.randbytes(6)).decode()
    return "-".join(str(random.getrandbits(32)) for _ in range(3))


def play(number: int, short_ids: bool) -> Played:
    random, game, now = Random(number), Spades(), time.time()
    people = [REGULAR if number % 10 == seat == 0 else random.randbytes(8).hex() for seat in range(4)]
    terms = Terms(clock=30, watchers=True, rated=True)
    opened = commands.opening("spades", game.setup({}, 4), terms, [Seat(person) for person in people], None)
    entries = [events.Entry(1, now, opened)]
    table = replay("", entries, {"spades": game})
    while table.status != "over":
        event: events.Event
        if outcome := game.chance(table.state, random):
            event = events.Chance(outcome)
        else:
            seat, command = next(iter(table.turns)), move_id(random, short_ids)
            event = events.Move(seat, game.bot_move(table.state, seat, "casual", 0), "person", command)
            now += random.expovariate(0.4)
        entries.append(events.Entry(table.seq + 1, now, event))
        table = table.after(entries[-1])
    stored = (orjson.loads(orjson.dumps(events.encode(entry.event))) for entry in entries)
    bodies = ({key: value for key, value in body.items() if key != "level"} for body in stored)
    return table, [(entry.seq, entry.at, body) for entry, body in zip(entries, bodies, strict=True)]


def table_id(number: int) -> str:
    return hashlib.sha256(b"%d" % number).hexdigest()[:24]


def write_old_hall(file: Path, played: Sequence[Played], games: int) -> None:
    Database.open(sqlite_url(file), "0001").close()
    with closing(sqlite3.connect(file)) as hall, hall:
        hall.executescript("PRAGMA journal_mode = OFF; CREATE TEMP TABLE logs (game, seq, at, body)")
        hall.execute("CREATE INDEX logs_by_game ON logs (game, seq)")
        for number, (table, rows) in enumerate(played):
            log = ((number, seq, at, orjson.dumps(body).decode()) for seq, at, body in rows)
            hall.executemany("INSERT INTO logs VALUES (?, ?, ?, ?)", log)
            account = "INSERT OR IGNORE INTO players VALUES (?1, ?1, ?1, '', 0, 0, 0, 25, 8, 0, 0, 0, 0)"
            hall.executemany(account, ([person] for person in table.people))
        hall.execute("INSERT INTO sessions VALUES (?, ?, 0)", [hashlib.sha256(b"token").hexdigest(), REGULAR])
        for number in range(games):
            write_old_game(hall, number, played[number % DISTINCT][0])


def write_old_game(hall: sqlite3.Connection, number: int, table: Table) -> None:
    assert table.result and table.decided_at
    key, at = table_id(number), table.decided_at - number
    summary = json.dumps({"rules": {}, "clock": 30, "scores": table.result.scores})
    head = "INSERT INTO tables VALUES (?1, ?2, NULL, 0, 0, 'spades', 'over', 0, 1, 1, ?3, ?4, ?4, ?4)"
    hall.execute(head, [key, table.seq, summary, at])
    hall.execute(
        "INSERT INTO events SELECT ?, seq, at, body FROM logs WHERE game = ?", [key, number % DISTINCT]
    )
    for seat, person in enumerate(seat.player for seat in table.seats):
        outcome = "won" if seat in table.result.winners else "lost"
        hall.execute("INSERT INTO seats VALUES (?, ?, ?, NULL, ?)", [key, seat, person, outcome])
        rating = "INSERT INTO ratings VALUES (?, ?, ?, ?, 0.9, 12.3, ?, 0)"
        hall.execute(rating, [key, person, seat, at, f"{person} {person}"])


def kill_halfway_through_upgrade(file: Path, games: int) -> None:
    """The packed games gather in the write-ahead log, at about 10 KB each."""
    log, command = Path(f"{file}-wal"), [*CARDHALL, "serve", "--port", "0", "--data", str(file.parent)]
    with subprocess.Popen(command) as server:
        while server.poll() is None and not (log.exists() and log.stat().st_size > games * 5000):
            time.sleep(0.02)
        server.kill()
    with closing(Database(sqlite_url(file))) as hall:
        assert hall.revision() == "0001", "the upgrade was not interrupted"


def check_and_fill_in(file: Path, played: Sequence[Played], games: int) -> None:
    """Compares every log with what was played, and stores the records that a server would in time."""
    packed = [archive.pack_record(records.unnamed(table)) for table, _ in played]
    with closing(sqlite3.connect(file)) as hall, hall:
        for number in range(games):
            (body,) = hall.execute(
                "SELECT body FROM archives WHERE table_id = ?", [table_id(number)]
            ).fetchone()
            assert archive.unpack(body) == played[number % DISTINCT][1]
            hall.execute(
                "INSERT OR IGNORE INTO records VALUES (?, ?)", [table_id(number), packed[number % DISTINCT]]
            )


@contextmanager
def serving(file: Path) -> Iterator[str]:
    limits = ["--limit", "exports_per_minute=100", "--limit", "requests_per_10s=100000"]
    command = [*CARDHALL, "serve", "--port", "0", "--data", str(file.parent), *limits]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[4]
        finally:
            server.terminate()


def beside_a_table(url: str, work: Callable[[], object]) -> dict[str, float]:
    """How long the work takes, and how long a player's moves take meanwhile."""
    with httpx.Client(base_url=url, trust_env=False) as http, ThreadPoolExecutor(1) as thread:
        http.post("/api/guests")
        new = {
            "game": "spades",
            "seats": ["me", *["beginner"] * 3],
            "pace": "instant",
            "rules": {"target": 99_999},
        }
        path, waits = f"/api/tables/{http.post('/api/tables', json=new).json()['id']}", []
        job = thread.submit(timed, work)
        while not job.done():
            time.sleep(0.02)
            if request := (shown := http.get(path).json())["request"]:
                choice = 3 if request["ask"] == "bid" else request["legal"][0]
                move, began = (
                    {"turn": shown["turn"], "id": shown["turn"], "move": choice},
                    time.perf_counter(),
                )
                http.post(f"{path}/moves", json=move).raise_for_status()
                waits.append(1000 * (time.perf_counter() - began))
    return {"seconds": job.result(), "move_median_ms": statistics.median(waits), "move_max_ms": max(waits)}


def export(url: str, to: Path) -> None:
    reply = httpx.get(
        f"{url}/api/me/export", headers={"authorization": "Bearer token"}, timeout=600, trust_env=False
    )
    to.write_bytes(reply.raise_for_status().content)


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def report(name: str, runs: Sequence[float] | Sequence[dict[str, float]]) -> None:
    rows: list[Any] = [run if isinstance(run, dict) else {"": run} for run in runs]
    for key in rows[0]:
        figures = [row[key] for row in rows]
        spread = f" ({min(figures):.1f} to {max(figures):.1f})" if len(figures) > 1 else ""
        print(f"{name} {key}".strip() + f": {statistics.median(figures):.1f}{spread}", flush=True)


def measure(folder: Path, games: int, short_ids: bool) -> None:
    file, exported = folder / "hall.db", folder / "export.json"
    played = [play(number, short_ids) for number in range(DISTINCT)]
    report("events a game", [statistics.mean(table.seq for table, _ in played)])
    write_old_hall(file, played, games)
    report("KB a game, as rows", [file.stat().st_size / games / 1000])

    kill_halfway_through_upgrade(file, games)
    began = time.perf_counter()
    with serving(file) as url:
        report("upgrade, seconds", [time.perf_counter() - began])
        report("first export", [beside_a_table(url, lambda: export(url, exported))])
    check_and_fill_in(file, played, games)
    report("KB a game, packed", [file.stat().st_size / games / 1000])

    with serving(file) as url:
        report("rest", [beside_a_table(url, lambda: time.sleep(2)) for _ in range(RUNS)])
        report("export", [beside_a_table(url, lambda: export(url, exported)) for _ in range(RUNS)])
        report(
            "games exported", [sum("record" in game for game in orjson.loads(exported.read_bytes())["games"])]
        )

        def admin(*arguments: object) -> float:
            command = [*CARDHALL, "admin", *map(str, arguments), "--data", str(folder)]
            return timed(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))

        report("backup, seconds", [admin("backup", folder / f"backup-{run}") for run in range(RUNS)])
        report(
            "restore, seconds",
            [admin("restore", folder / f"backup-{run}", "--replace") for run in range(RUNS)],
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--short-ids", action="store_true")
    with TemporaryDirectory(prefix="cardhall-growth-") as scratch:
        measure(Path(scratch), **vars(parser.parse_args()))
