"""A real server in its own process, and people who talk to it over HTTP and WebSockets."""

import json
import multiprocessing
import random
import re
import socket
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import chain, repeat
from pathlib import Path

import httpx
import pytest
from typer.testing import CliRunner
from websockets.sync.client import connect

from cardhall.cli import app
from cardhall.hall.patches import patched
from tests.support import launch

ROOT = Path(__file__).parents[2]
PATIENCE_S = 60
PASSWORD = "correct horse"

# Imports are most of a server's start, so each is forked from a process that has made them.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["tests.support.preload"])


def pauses():
    """Short at first, and then long enough that a wait leaves the cores to other tests."""
    return (min(0.003 * 1.3**step, 0.05) for step in chain(range(12), repeat(12)))


def wait_for(condition, timeout=PATIENCE_S, every=None):
    """The condition's first true value."""
    deadline, pause = time.monotonic() + timeout, repeat(every) if every else pauses()
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(next(pause))
    return value


def free_port():
    """Below the range that outgoing connections draw from, so that it stays free across a restart."""
    while True:
        port = random.SystemRandom().randrange(12_000, 32_000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def first_legal(request):
    if request["ask"] == "bid":
        return 3 if 3 in request["legal"] else request["legal"][-1]
    return request["legal"][: request["count"]] if request["ask"] == "pass" else request["legal"][0]


class Server:
    """`deals` are each Spades table's first deals. `limits` takes rates, limits and times.

    `launch.blueprint` lists the other options. They may be changed in `options` before a restart.
    """

    def __init__(self, folder, *, seed=1, deals=(), limits=None, rated_rules=None, database=None, **others):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data = Path(folder, "hall")
        self.log = Path(folder, f"server-{self.port}.log")
        self.process = None
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE_S, trust_env=False, verify=False)
        self.options = {
            "port": self.port,
            "data": str(self.data),
            "database": database,
            "seed": seed,
            "deals": list(deals),
            "limits": limits or {},
            "rated_rules": rated_rules or {},
            # It is about noon there, so that no test meets midnight by chance.
            "zone": f"Etc/GMT{time.gmtime().tm_hour - 12:+}",
        } | others

    def __enter__(self):
        return self.start()

    def __exit__(self, *raised):
        self.kill()
        self.http.close()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    def start(self):
        self.log.parent.mkdir(parents=True, exist_ok=True)
        told, ready = FORKS.Pipe(duplex=False)
        self.process = FORKS.Process(target=launch.serve, args=(self.options, self.log, ready))
        with ready:
            self.process.start()
        with told, suppress(EOFError):
            assert told.recv() == self.url
            return self
        raise AssertionError(self.log.read_text())

    def kill(self):
        """As `kill -9` does."""
        if self.process:
            self.process.kill()
            self.process.join()
            self.process = None

    def restart(self):
        self.kill()
        self.start()

    def guest(self, name=None):
        return Client(self, Client(self).post("/api/guests", name=name))

    def account(self, name=None, password=PASSWORD):
        name = name or f"p{uuid.uuid4().hex[:12]}"
        return Client(self, Client(self).post("/api/accounts", name=name, password=password))

    def operator(self, name=None):
        account = self.account(name)
        admin(self, "operator", account.name)
        return account

    @property
    def static(self):
        """Where this build's modules are served."""
        return re.search(r'"(/static/\w+)/', self.http.get("/").text).group(1)

    def metric(self, name):
        lines = self.http.get("/metrics").text.splitlines()
        return next(float(line.split()[-1]) for line in lines if line.startswith(f"{name} "))


class Refused(Exception):
    def __init__(self, response):
        self.status, self.code = response.status_code, response.json()["error"]
        self.message = response.json()["message"]
        super().__init__(f"{self.status} {self.code}: {self.message}")


@contextmanager
def refused(status, code=None):
    with pytest.raises(Refused) as caught:
        yield
    assert (caught.value.status, caught.value.code) == (status, code or caught.value.code)


class Client:
    """One person, or with no session a stranger."""

    def __init__(self, server, session=None):
        self.server, self.session = server, session
        self.token = session and session["token"]
        self.id = session and session["player"]["id"]
        self.name = session and session["player"]["name"]
        self.headers = {"Authorization": f"Bearer {self.token}"} if session else {}

    def on(self, server):
        return Client(server, self.session)

    def request(self, method, path, **options):
        self.server.http.cookies.clear()
        return self.server.http.request(
            method, path, headers=self.headers | options.pop("headers", {}), **options
        )

    def call(self, method, path, **options):
        response = self.request(method, path, **options)
        if response.is_error:
            raise Refused(response)
        return response.json()

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, /, **body):
        return self.call("POST", path, json=body)

    def table(self, seats=("me", "beginner", "beginner", "beginner"), game="spades", **options):
        return self.post("/api/tables", **{"game": game, "seats": seats, "pace": "instant"} | options)["id"]

    def look(self, table):
        return self.get(f"/api/tables/{table}")

    def do(self, table, command, /, **body):
        return self.post(f"/api/tables/{table}/{command}", **body)

    def until(self, table, condition):
        return wait_for(lambda: (shown := self.look(table)) and condition(shown) and shown)

    def my_turn(self, table):
        """The table once this person is to act, or the game is over."""
        return self.until(table, lambda shown: shown["turn"] or shown["over"])

    def move(self, table, move):
        return self.do(table, "moves", turn=self.my_turn(table)["turn"], id=uuid.uuid4().hex, move=move)

    def socket(self, table, **options):
        url = f"ws://127.0.0.1:{self.server.port}/api/tables/{table}/socket"
        options = {"open_timeout": PATIENCE_S, "close_timeout": 0.1, "max_queue": None} | options
        return Socket(connect(url, additional_headers=self.headers, proxy=None, **options))


class Socket:
    """Keeps all that it has received in `seen`."""

    def __init__(self, opening):
        self.connection = opening.__enter__()
        self.seen = []
        self.table = None

    def __enter__(self):
        return self

    def __exit__(self, *raised):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self, timeout=PATIENCE_S):
        """The next message, with a patch made into the whole table as a browser does."""
        message = json.loads(self.connection.recv(timeout))
        if message["type"] == "patch":
            message = patched(self.table, message["patch"])
        if message["type"] == "table":
            self.table = message
        self.seen.append(message)
        return message

    def until(self, kind="table", condition=lambda message: True):
        while True:
            if self.receive()["type"] == kind and condition(self.seen[-1]):
                return self.seen[-1]


def play_on(table, people, choose=first_legal, until=lambda shown: shown["over"]):
    """Plays everyone's turns, and gives the table as the last of them to look saw it."""
    deadline, pause = time.monotonic() + 3 * PATIENCE_S, pauses()
    while time.monotonic() < deadline:
        for person in people:
            shown = person.look(table)
            if until(shown):
                return shown
            if shown["request"]:
                move, pause = choose(shown["request"]), pauses()
                person.do(table, "moves", turn=shown["turn"], id=uuid.uuid4().hex, move=move)
        time.sleep(next(pause))
    raise AssertionError("the game did not get there")


def seat_friends(people, seats=None, **options):
    """A table made by the first, with the others in its open seats in order."""
    seats = seats or ["me", *["open"] * (len(people) - 1), *["beginner"] * (4 - len(people))]
    table = people[0].table(seats, **options)
    for person in people[1:]:
        person.do(table, "join")
    return table


def seat_rated(people):
    """Queues four accounts. Gives their table, and the same people in seat order."""
    for person in people:
        person.post("/api/queue")
    table = wait_for(lambda: min(person.get("/api/queue")["table"] or "" for person in people))
    order = [seat["player"] for seat in people[0].look(table)["seats"]]
    return table, sorted(people, key=lambda person: order.index(person.id))


def admin(server, *arguments):
    """Runs an operator's command on the server's hall."""
    hall = ["--database", url] if (url := server.options["database"]) else ["--data", str(server.data)]
    line = ["admin", *map(str, arguments), *hall, "--json"]
    # On a thread, since Playwright keeps an event loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        return json.loads(
            thread.submit(CliRunner().invoke, app, line, catch_exceptions=False).result().stdout
        )


def befriend(one, other):
    one.post(f"/api/friends/{other.id}")
    other.post(f"/api/friends/{one.id}")
