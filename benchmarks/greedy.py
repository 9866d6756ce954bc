"""Times one player's move, hint and first reviewed hand: alone, and beside each kind of greedy visitor.

    python -m benchmarks.greedy --runs 5

Each kind gets a new hall on loopback, in which the player is first timed alone.
"""

import argparse
import json
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

import httpx

from benchmarks.caller import Caller
from cardhall.burst import load_ruleset
from cardhall.cli.loadtest.players import sample_records
from cardhall.cli.loadtest.target import own_server
from cardhall.spades import Rules
from cardhall.spades.bots.searcher import warm_up

[RECORD] = sample_records(Rules(target=10_000, max_hands=3), 1)
LARGE = load_ruleset(str(Path(__file__).with_name("burst") / "large.toml")).to_json()
FRESH = count(10_001)
"""Each game gets a target of its own, so that no answer is remembered from the last."""


class Guest(Caller):
    def table(self, level: str, **more: Any) -> str:
        made = self.post("/api/tables", game="spades", seats=["me", *[level] * 3], pace="instant", **more)
        return f"/api/tables/{made['id']}"

    def turn(self, table: str) -> Callable[[], object] | None:
        """The next move, if it is this guest's turn."""
        shown = self.get(table)
        if not (request := shown["request"]):
            return None
        move = request["legal"][min(3, len(request["legal"]) - 1)]
        return partial(self.post, f"{table}/moves", turn=shown["turn"], id=shown["turn"], move=move)

    def hint(self, table: str) -> None:
        while not self.post(f"{table}/hint")["ready"]:
            time.sleep(0.05)

    def imported(self) -> str:
        made = (
            self.http.post("/api/coach/games", content=json.dumps(fresh_record())).raise_for_status().json()
        )
        return f"/api/coach/games/{made['id']}"


def fresh_record() -> dict[str, Any]:
    return RECORD | {"rules": RECORD["rules"] | {"target": next(FRESH)}}


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def visit(url: str) -> tuple[float, float, float]:
    """The median move and the mean hint of one hand, and a review's first hand."""
    guest, moves, hints = Guest(url), list[float](), list[float]()
    table = guest.table("casual", **{"from": {"record": fresh_record()}})
    while len(moves) < 12:
        time.sleep(0.03)
        if move := guest.turn(table):
            hints += [] if len(moves) % 4 else [timed(partial(guest.hint, table))]
            moves.append(timed(move))
    return (
        median(moves),
        sum(hints) / len(hints),
        timed(partial(guest.post, f"{guest.imported()}/hands/1/review")),
    )


def challenges(guest: Guest) -> list[Callable[[], object]]:
    for _ in range(20):
        made = guest.post("/api/challenges", game="spades", title="Long", parts=24)
        guest.post(f"/api/challenges/{made['id']}/tables")
    return []


def masters(guest: Guest) -> list[Callable[[], object]]:
    def play(table: str) -> None:
        time.sleep(0.1)
        if move := guest.turn(table):
            move()

    return [partial(play, guest.table("master", rules={"target": 10_000})) for _ in range(8)]


def scorepads(guest: Guest) -> list[Callable[[], object]]:
    del guest.http.headers["authorization"]
    guest.http.cookies.clear()
    hands = [{"bids": [3, 3, 3, 3], "taken": [3, 3, 3, 4]}] * 200
    return [partial(guest.post, "/api/spades/score", rules={"target": 100_000}, hands=hands)] * 6


def rulesets(guest: Guest) -> list[Callable[[], object]]:
    def challenge() -> None:
        tracks = [*LARGE["tracks"], {"id": "more", "effect": "score", "boxes": [[5, 5]] * 9}]
        rules = LARGE | {"tracks": tracks, "limit": 40, "name": str(next(FRESH))}
        made = guest.post("/api/challenges", game="burst", title="Large", rules=rules)
        guest.post(f"/api/challenges/{made['id']}/tables")

    return [challenge]


def reviews(guest: Guest) -> list[Callable[[], object]]:
    def review() -> None:
        game = guest.imported()
        for hand in (1, 2, 3):
            guest.post(f"{game}/hands/{hand}/review")

    return [review] * 20


def reports(guest: Guest) -> list[Callable[[], object]]:
    def abandon() -> None:
        with suppress(httpx.TimeoutException):
            guest.http.post("/api/burst/balance", json={"rules": "contest"}, timeout=1)

    return [abandon] * 3


KINDS = {kind.__name__: kind for kind in (challenges, masters, scorepads, rulesets, reviews, reports)}


@contextmanager
def repeated(errands: list[Callable[[], object]]) -> Iterator[None]:
    """Each on a thread of its own, with a pause whenever the hall says that it is too much."""

    def repeat(errand: Callable[[], object]) -> None:
        while not stop.is_set():
            try:
                errand()
            except httpx.HTTPStatusError as error:
                if error.response.status_code not in (429, 503):
                    raise
                stop.wait(0.5)

    stop = threading.Event()
    with ThreadPoolExecutor(len(errands) + 1) as threads:
        running = [threads.submit(repeat, errand) for errand in errands]
        try:
            yield
            assert not any(each.done() and each.result() for each in running)
        finally:
            stop.set()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kinds", nargs="*", default=list(KINDS))
    parser.add_argument("--runs", type=int, default=5)
    given = parser.parse_args()
    # Or the first hint would be asked for again and again while the search is compiled.
    warm_up()
    print("In ms: a move, a hint, and a review's first hand")
    for kind in given.kinds:
        with own_server(None, 1) as hall:
            visit(hall.url)
            alone = [visit(hall.url) for _ in range(given.runs)]
            with repeated(KINDS[kind](Guest(hall.url))):
                time.sleep(3)
                beside = [visit(hall.url) for _ in range(given.runs)]
        for title, runs in (("alone", alone), (kind, beside)):
            cells = (f"{median(ms):.1f} ({min(ms):.1f} to {max(ms):.1f})" for ms in zip(*runs, strict=True))
            print(title.ljust(12), *(cell.ljust(28) for cell in cells), flush=True)


if __name__ == "__main__":
    main()
