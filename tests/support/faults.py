"""Plays many tables while servers are killed and the database crashes, and then audits the database.

The full form:

    python -m tests.support.faults --tables 50 --kills 20 --hands 5 [--sqlite]
"""

import argparse
import asyncio
import json
import signal
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random

import httpx
from sqlalchemy import select
from websockets.exceptions import WebSocketException

from cardhall.hall.events import encode
from cardhall.store import Store
from cardhall.store.database import Database, tables_of
from cardhall.store.location import locate
from tests.support.errands import Errands
from tests.support.matches import Matches
from tests.support.postgres import Postgres
from tests.support.server import Refused, Server, wait_for

TROUBLE = (OSError, WebSocketException, httpx.TransportError)
PATIENCE_S = 180
# Players are held back between faults, for longer than a rated clock on a busy machine.
# There the queue also fills more slowly than a place in it lapses.
LONG_CLOCK = {"rated_clock_s": 600, "ticket_s": 600, "tournaments_per_hour": 1000}


class Party:
    """The people at one table. Each has a socket to a node, and resends a move until it is acknowledged."""

    def __init__(self, table, people, nodes, random, moves_a_hand):
        self.table, self.people, self.nodes, self.random = table, people, nodes, random
        self.moves_a_hand = moves_a_hand
        self.acknowledged = []
        self.resent = set()
        self.hands_allowed = 0
        self.sockets = []
        self.seen_seq = 0
        self.last_sender = None

    @property
    def hands_played(self):
        return len(self.acknowledged) / self.moves_a_hand

    def play(self, stop):
        pending = None
        while not stop.is_set():
            try:
                self.connect()
                while not stop.is_set():
                    pending = pending or self.decide()
                    if pending is None:
                        return self.disconnect()
                    while self.hands_played >= self.hands_allowed and not stop.wait(0.1):
                        pass
                    self.send(*pending)
                    self.acknowledged.append(pending[1])
                    pending = None
                    if self.random.random() < 0.1:
                        self.repeat()
            except TROUBLE:
                self.resent |= {pending[1]["id"]} if pending else set()
                time.sleep(0.5)
        return self.disconnect()

    def connect(self):
        self.disconnect()
        for person in self.people:
            first, *others = self.random.sample(self.nodes, len(self.nodes))
            try:
                self.sockets.append(person.on(first).socket(self.table))
            except ConnectionError:
                if not others:
                    raise
                self.sockets.append(person.on(others[0]).socket(self.table))
            assert self.sockets[-1].until()["seq"] >= self.seen_seq, "a step that was shown has been lost"

    def disconnect(self):
        while self.sockets:
            self.sockets.pop().connection.close()

    def latest(self, number, condition):
        socket = self.sockets[number]
        shown = next(message for message in reversed(socket.seen) if message["type"] == "table")
        shown = shown if condition(shown) else socket.until("table", condition)
        socket.seen[:] = [shown]
        self.seen_seq = max(self.seen_seq, shown["seq"])
        return shown

    def decide(self):
        def wants_a_person(shown):
            seats = [shown["seats"][seat]["kind"] for seat in shown["to_act"]]
            return shown["seq"] >= self.seen_seq and (shown["over"] or seats == ["person"])

        shown = self.latest(0, wants_a_person)
        if shown["over"]:
            return None
        number = [person.id for person in self.people].index(shown["seats"][shown["to_act"][0]]["player"])
        shown = self.latest(number, wants_a_person)
        assert shown["turn"], f"the table moved on by itself: {shown}"
        legal = shown["view"]["legal"]
        choice = self.random.choice(legal[2:5] if shown["view"]["phase"] == "bid" else legal)
        return number, {"turn": shown["turn"], "id": f"move-{len(self.acknowledged)}", "move": choice}

    def send(self, number, move):
        socket = self.sockets[number]
        socket.send(type="move", **move)
        while (answer := socket.receive(PATIENCE_S))["type"] != "ack":
            if answer["type"] == "refused":
                assert answer["error"] == "unavailable", answer
                raise ConnectionError
        self.seen_seq = max(self.seen_seq, int(move["turn"].partition(".")[0]) + 1)
        self.last_sender = self.people[number]

    def repeat(self):
        """An acknowledged move, sent again by HTTP to any node."""
        try:
            self.last_sender.on(self.random.choice(self.nodes)).do(
                self.table, "moves", **self.acknowledged[-1]
            )
        except Refused as refusal:
            assert refusal.status == 503, refusal


def seat(nodes, tables, hands, random):
    """One table in five is a person with three bots, and the rest are rated."""
    solo = [nodes[0].guest() for _ in range(tables // 5)]
    seated = {person.table(rules={"max_hands": hands}): [person] for person in solo}
    accounts = [random.choice(nodes).account() for _ in range(4 * (tables - len(solo)))]
    for person in accounts:
        person.post("/api/queue")
    for person in accounts:
        seated.setdefault(wait_for(lambda p=person: p.get("/api/queue")["table"]), []).append(person)
    return [
        Party(table, people, nodes, Random(random.random()), 14 * len(people))
        for table, people in seated.items()
    ]


def inflict(faults, parties, games, hands, random):
    """Each fault falls at a random point of its share of the play, so that all strike moves in flight."""
    for number, fault in enumerate(faults):
        for party in parties:
            party.hands_allowed = hands * (number + 1) / len(faults)
        due = len(parties) * hands * (number + random.uniform(0.3, 0.9)) / len(faults)

        def is_due(due=due):
            for game in games:
                if game.done():
                    game.result()
            return (
                sum(hands if g.done() else p.hands_played for p, g in zip(parties, games, strict=True)) >= due
            )

        wait_for(is_due, PATIENCE_S)
        fault()
    for party in parties:
        party.hands_allowed = float("inf")


def audit(database, parties, errands, matches):
    with database.reading() as connection:
        rows = {table.name: connection.execute(select(table)).all() for table in tables_of(connection)}
    logs = {party.table: asyncio.run(Store(database).tables.entries(party.table, 0)) for party in parties}
    assert {table.status for table in rows["tables"] if table.id in logs} == {"over"}
    for party in parties:
        log = [(entry.seq, encode(entry.event)) for entry in logs[party.table]]
        assert [seq for seq, _ in log] == list(range(1, len(log) + 1))
        assert {event["kind"] for _, event in log} == {"opened", "chance", "move"}, "nobody is a leaver"
        moves = [(e["command"], e["move"]) for _, e in log if e["kind"] == "move" and e["by"] != "bot"]
        assert moves == [(move["id"], move["move"]) for move in party.acknowledged]

    rated = [party for party in parties if len(party.people) == 4]
    assert Counter(line.table_id for line in rows["ratings"]) == {party.table: 4 for party in rated}
    standings = Counter((round(p.rating, 6), p.rated_played) for p in rows["players"] if p.rated_played)
    assert standings == {(0.9, 1): 2 * len(rated), (0, 1): 2 * len(rated)}
    return {
        "tables": len(parties),
        "acknowledged": sum(len(party.acknowledged) for party in parties),
        "resent": sum(len(party.resent) for party in parties),
        "events": sum(map(len, logs.values())),
        "ratings": len(rows["ratings"]),
        **errands.audit(rows),
        **matches.audit(rows),
    }


def run(folder, postgres, tables, kills, hands, seed, **limits):
    """On two nodes and `postgres`, which crashes once in ten kills, or with None on one node and SQLite."""
    random, stop = Random(seed), threading.Event()
    options = {"database": postgres and postgres.new_database(), "rated_rules": {"max_hands": hands}}
    with ExitStack() as stack:
        nodes = [
            Server(folder, seed=seed + n, limits=LONG_CLOCK | limits, **options)
            for n in range(2 if postgres else 1)
        ]
        for node in nodes:
            stack.enter_context(node)
        faults = [random.choice(nodes).restart for _ in range(kills)]
        for _ in range(max(1, kills // 10) if postgres else 0):
            faults.insert(random.randrange(len(faults)), lambda: (postgres.crash(), postgres.start()))

        parties = seat(nodes, tables, hands, random)
        threads = stack.enter_context(ThreadPoolExecutor(tables + 2))
        stack.callback(stop.set)
        games = [threads.submit(party.play, stop) for party in parties]
        errands = Errands(nodes, Random(seed))
        running = threads.submit(errands.run, stop)
        matches = Matches(nodes, Random(seed))
        contested = threads.submit(matches.run, stop)
        inflict(faults, parties, games, hands, random)
        for game in games:
            game.result(PATIENCE_S)
        wait_for(lambda: len(errands.done) == 5 or running.done(), PATIENCE_S)
        stop.set()
        running.result(PATIENCE_S)
        contested.result(PATIENCE_S)
        with closing(Database(locate(nodes[0].data, options["database"]))) as database:
            return audit(database, parties, errands, matches) | {
                "kills": kills,
                "database_crashes": len(faults) - kills,
            }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name, default in {"tables": 50, "kills": 20, "hands": 5, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--sqlite", action="store_true")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    options = vars(parser.parse_args())
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        postgres = None if options.pop("sqlite") else stack.enter_context(Postgres())
        print(json.dumps(run(folder, postgres, **options)))


if __name__ == "__main__":
    main()
