"""Tournaments that are played while `faults` kills the servers, and their audit.

Nobody here mends anything. Each sends the same request again until it is answered, and plays whichever table
they are called to.
"""

import time
from collections import Counter
from itertools import cycle

import httpx

from tests.support.burst import changed
from tests.support.deals import simply
from tests.support.server import PATIENCE_S, Client, Refused
from tests.support.tournaments import make

PLAYERS = 5
# The matches of each format among that many. A double knockout may play its final again.
MATCHES = {"swiss": {6}, "knockout": {4}, "round_robin": {10}, "double_knockout": {8, 9}, "mixer": {3}}
RULES = changed(rounds=1, add={}, deck=[5, 5, 5])
REST_S = 0.05


class Persistent(Client):
    """Asks any node, and again for as long as none answers."""

    def __init__(self, nodes, random):
        self.nodes, self.random = nodes, random
        super().__init__(nodes[0], nodes[0].account().session)

    def call(self, method, path, **options):
        deadline = time.monotonic() + PATIENCE_S
        while True:
            self.server = self.random.choice(self.nodes)
            try:
                return super().call(method, path, **options)
            except (httpx.TransportError, Refused) as trouble:
                if getattr(trouble, "status", 503) != 503 or time.monotonic() > deadline:
                    raise
            time.sleep(4 * REST_S)


class Matches:
    def __init__(self, nodes, random):
        self.director, *self.people = (Persistent(nodes, random) for _ in range(1 + PLAYERS))
        self.ended = []

    def run(self, stop):
        """The tournament in hand is played to its end."""
        for format in cycle(MATCHES):
            self.ended.append(self._play(self._start(format)))
            if stop.is_set():
                return

    def _start(self, format):
        rounds = 3 if format in ("swiss", "mixer") else None
        path = make(
            self.director, format, game="burst", rules=RULES, rounds=rounds, clock=600, wait_minutes=60
        )
        for person in self.people:
            person.post(f"{path}/entries")
        self.director.post(f"{path}/start")
        return path

    def _play(self, path):
        last_move = time.monotonic()
        while not (page := self.director.get(path))["over"]:
            assert time.monotonic() < last_move + 2 * PATIENCE_S, f"a match is stuck: {page['matches']}"
            for match in (match for match in page["matches"] if match["table"] and not match["decided"]):
                for side, entry in enumerate(match["entries"]):
                    if self._move(self.people[int(entry[1:]) - 1], match["table"], side):
                        last_move = time.monotonic()
            time.sleep(REST_S)
        return page

    def _move(self, person, table, side):
        """Only the first side buys anything, so that no game is level."""
        shown = person.look(table)
        if request := shown["request"]:
            move = {"steady": 1} if request["ask"] == "spend" and side == 0 else simply(request)
            person.do(table, "moves", turn=shown["turn"], id=shown["turn"], move=move)
        return request

    def audit(self, rows):
        matches = [match for page in self.ended for match in page["matches"]]
        assert all(len(page["matches"]) in MATCHES[page["plan"]["format"]] for page in self.ended)
        opened = Counter(table.id for table in rows["tables"] if table.kind == "match")
        assert opened == Counter(match["table"] for match in matches), "a table was lost or doubled"
        for match in matches:
            assert match["scores"] == self.director.look(match["table"])["result"]["scores"]
        return {"tournaments": len(self.ended), "matches": len(matches)}
