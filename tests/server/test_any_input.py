"""Whatever is sent to any route, the answer is a reply or a refusal, and never the server's own fault.

The routes are read from the application, so a new one is covered as soon as it is added.
"""

import json
import os
import re
from random import Random
from urllib.parse import quote

import pytest

from tests.support.burst import changed
from tests.support.deals import begin, challenge, finish, record
from tests.support.routes import hall_app
from tests.support.server import PASSWORD, Client, Server, seat_friends
from tests.support.tournaments import make, undecided

REQUESTS_PER_ROUTE = int(os.environ.get("CARDHALL_FUZZ", 10))
"""For a deeper search: CARDHALL_FUZZ=200 pytest tests/server/test_any_input.py"""
ROOMY = dict.fromkeys(
    [f"{kind}_per_minute" for kind in ("sign_ins", "tables", "hints", "chat", "exports")]
    + [f"{kind}_per_hour" for kind in ("challenges", "friend_requests", "reports", "tournaments")]
    + ["unfinished_tables"],
    10**6,
)
TEXTS = [
    "",
    " ",
    "\0",
    "a\0b",
    "\ud800",
    "{x}",
    "%s",
    "'",
    "../..",
    "민수",
    "²",
    "a" + "\u0301" * 150,
    "x" * 5000,
]
NUMBERS = [0, -1, 3, 2**31, 2**63, -(2**63) - 1, 10**40, 0.5, 1e308]
DATES = ["0001-01-01", "9999-12-31", "2031-02-30", "nan", "inf"]
ODD = [*TEXTS, *NUMBERS, *DATES, None, True, [], {}, [[]], [None] * 70, {"": {"": []}}]
FILES = [
    b"",
    b"\xff\xfe\0",
    b"\0",
    b"a=" + b"[" * 2000,
    b"[" * 2000,
    b"{}",
    b'{"a": NaN}',
    b"a = 1e999",
    b"null",
]
TYPES = [
    "application/json",
    "application/x+json",
    "text/plain",
    "multipart/form-data",
    "application/octet-stream",
]

ENDPOINTS = sorted(hall_app().state.endpoints, key=lambda each: (each.route.path, each.route.method))
# These end the session or a game, which the other routes need.
LAST = (
    "/api/me/delete",
    "/api/me/password",
    "/api/sessions",
    "/api/tables/{table_id}/leave",
    "/api/operator/tables/{table_id}/close",
)
# These are slow and store nothing, so once is enough.
NO_DATABASE = ("/api/burst/tune", "/api/burst/balance", "/api/burst/sheet")


@pytest.fixture(params=["sqlite", "postgresql"])
def hall(request, tmp_path):
    database = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    with Server(tmp_path, database=database, limits=ROOMY) as server:
        yield server


def likely_values(ann, friend, pest):
    """By the name of a field or a part of an address: what gets a request past the first checks."""
    deals = challenge(ann)
    played = finish(ann, deals)
    tables = [
        played,
        finish(ann, "/api/daily/burst"),
        begin(ann, "/api/ladder/spades", level="beginner"),
        ann.table(["me", "open", "open", "open"]),
        ann.table(["me", "me"], "burst"),
        seat_friends([ann, friend]),
    ]
    tournaments = [make(ann, "swiss", ["A", "B", "C"]), make(ann, "knockout", ["A", "B"])]
    ann.post(f"{tournaments[1]}/start")
    [match] = undecided(ann, tournaments[1])
    return {
        "club_id": [ann.post("/api/clubs", name="Friday")["id"]],
        "tournament_id": [path.rpartition("/")[2] for path in tournaments],
        "match_id": [match["id"]],
        "key": [match["key"]],
        "entry_id": ["e1"],
        "format": ["swiss", "mixer"],
        "scores": [[1, 2]],
        "people": [8],
        "minutes": [60],
        "table_id": tables,
        "game_id": [played, tables[1]],
        "set_id": [deals.rpartition("/")[2]],
        "game": ["spades", "burst"],
        "name": [friend.name, "Someone"],
        "partner": [friend.name],
        "player_id": [pest.id],
        "player": [pest.id],
        "table": tables,
        "reason": ["Rude"],
        "notice": ["Welcome"],
        "by_invitation": [False],
        "banned": [False],
        "admits": ["accounts"],
        "title": ["Friday"],
        "password": [PASSWORD],
        "old": [PASSWORD],
        "level": ["beginner", "bold"],
        "bot": ["beginner"],
        "pace": ["instant"],
        "seats": [["me", "open", "open", "beginner"], ["me", "bold"]],
        "rules": [{}, {"target": 100, "max_hands": 2}, changed(rounds=1, add={})],
        "from": [{"record": record(ann, played), "hand": 1, "moves": 5}],
        "turn": [ann.look(table)["turn"] or "1.0" for table in tables],
        "id": ["once"],
        "move": [3, "AS", True, {"steady": 1}],
        "text": ["hello"],
        # No game here has a second hand. A first would be reviewed, which compiles the search.
        "number": [2],
    }


def spoilt(value, random):
    """The same, with one piece of it replaced."""
    if isinstance(value, dict | list) and value and random.random() < 0.85:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = spoilt(value[key], random)
        return value
    return random.choice(ODD)


def request_for(endpoint, likely, random):
    def some(names):
        return {name: random.choice(likely.get(name, [1])) for name in names}

    names = [each.name for each in endpoint.body if each.default is each.empty or random.random() < 0.3]
    if endpoint.route.path in NO_DATABASE:
        # Their default ruleset takes seconds.
        names.append("rules")
    if endpoint.takes_other_keys:
        names.append(random.choice(["rules", "from", "choices", "names"]))
    fields, path = some(names), some(re.findall(r"{(\w+)", endpoint.route.path))
    query = {
        each.name: random.choice(ODD)
        for each in endpoint.address
        if each.name not in path and random.random() < 0.5
    }
    if path and random.random() < 0.25:
        path[random.choice(list(path))] = random.choice(ODD)
    elif fields:
        fields = spoilt(fields, random)

    def escaped(value):
        return quote(str(value).encode(errors="surrogatepass"), safe="")

    address = endpoint.route.path.replace(":path", "").format(
        **{name: escaped(value) for name, value in path.items()}
    )
    address += "?" + "&".join(f"{name}={escaped(value)}" for name, value in query.items())
    if random.random() < 0.1:
        return address, random.choice(FILES), random.choice(TYPES)
    return address, json.dumps(fields).encode(), random.choice(TYPES[:2])


def test_no_request_is_the_servers_fault(hall):
    ann, faults, answered = hall.operator(), [], set()
    likely = likely_values(ann, hall.account(), hall.account())
    endpoints = [
        each for each in ENDPOINTS if not (hall.options["database"] and each.route.path in NO_DATABASE)
    ]
    for endpoint in sorted(endpoints, key=lambda each: each.route.path in LAST):
        method, route = endpoint.route.method, endpoint.route
        random, caller = Random(f"{method} {route.path}"), ann
        for _ in range(REQUESTS_PER_ROUTE):
            address, body, kind = request_for(endpoint, likely, random)
            if route.path in LAST and "table" not in route.path:
                caller = hall.account()
            sender = caller if random.random() < 0.95 else Client(hall)
            reply = sender.request(method, address, content=body, headers={"content-type": kind})
            if route.path == "/api/operator/hall":
                ann.post(route.path, name="", notice="", by_invitation=False)
            if reply.status_code >= 500:
                faults.append((method, address[:200], body[:200], reply.text))
            elif reply.is_error:
                assert set(reply.json()) == {"error", "message"}, address
            else:
                answered.add((method, route.path))
            if method == "GET" and not endpoint.address:
                break
    assert faults == []
    assert len(answered) > len(ENDPOINTS) / 2, "too few requests got past the first checks"
