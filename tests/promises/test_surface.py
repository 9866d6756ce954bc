"""A program written against a release keeps working."""

import json
import pkgutil
import re
import uuid
from inspect import Parameter, signature
from pathlib import Path

import pytest
import typer

from cardhall.cli import app
from tests.support.coach import full_hint, record_text, review, upload
from tests.support.server import PASSWORD, Client, play_on

SURFACES = sorted(Path(__file__).parent.glob("*/surface.json"))
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


@pytest.fixture(params=SURFACES, ids=lambda path: path.parent.name)
def released(request):
    return json.loads(request.param.read_text())


def test_every_name_stays_and_takes_the_same_arguments(released):
    for name, parameters in released["names"].items():
        path, _, member = name.rpartition(".")
        owner = pkgutil.resolve_name(path)
        assert hasattr(owner, member) or member in getattr(owner, "__annotations__", {}), name
        if parameters:
            now, old = signature(getattr(owner, member)).parameters, parameters.replace("*", "").split()
            assert set(old) <= set(now), name
            by_place = [key for key in parameters.split() if not key.startswith("*")]
            still_by_place = [key for key in now if now[key].kind is not Parameter.KEYWORD_ONLY]
            assert still_by_place[: len(by_place)] == by_place, name
            added = [now[key] for key in now if key not in old]
            assert all(new.default is not Parameter.empty or new.kind in VARIADIC for new in added), name


def test_every_command_and_option_stays(released):
    for line, options in released["commands"].items():
        command = typer.main.get_command(app)
        for word in line.split()[1:]:
            command = command.commands[word]
        now = [name for parameter in command.params for name in (*parameter.opts, *parameter.secondary_opts)]
        assert {name for name in options.split() if name.startswith("-")} <= set(now), line
        assert sum(not name.startswith("-") for name in now) >= sum(map(str.isupper, options.split())), line


def test_every_route_stays(released, server):
    def unnamed(route):
        return re.sub(r"\{.*?\}", "{}", route)

    paths = server.http.get("/api/openapi.json").json()["paths"]
    now = {unnamed(f"{method.upper()} {path}") for path in paths for method in paths[path]}
    assert {unnamed(route) for route in released["routes"]} - now == set()


def has(reply, fields):
    assert set(fields.split()) - set(reply) == set()
    return reply


def test_a_spades_table_keeps_its_documented_fields(server):
    has(Client(server).post("/api/guests", name="Ann"), "token")
    account = Client(server).post("/api/accounts", name=uuid.uuid4().hex[:20], password=PASSWORD)
    ann = Client(server, has(account, "token"))
    has(Client(server).post("/api/sessions", name=ann.name, password=PASSWORD), "token")
    terms = {"pace": "instant", "clock": 600, "public": False, "watchers": True, "help": True}
    table = ann.table(["me", "open", "casual", "strong"], rules={"max_hands": 1}, **terms)
    bo = server.guest()
    has(bo.do(table, "join", seat=1), "over request turn")
    shown = play_on(table, [ann, bo], until=lambda shown: shown["request"] and shown["request"]["seat"] == 0)
    has(shown["request"], "protocol ask seat dealer rules hand_number scores bags hand bids blind")
    has(shown["request"], "passed received tricks legal")
    hint = has(full_hint(ann, table), "turn ask best ready why options by_points")
    has(hint["options"][0], "move equals win error points worse makes reason")
    has(ann.post(f"/api/coach/tables/{table}/tracker"), "voids top left needs to_penalty spare")
    play_on(table, [ann, bo])
    record = has(ann.get(f"/api/tables/{table}/record"), "format version rules players hands")
    has(record["hands"][0], "dealer deal bids plays")
    has(ann.request("GET", "/api/tables/none").json(), "error message")


def test_a_burst_table_keeps_its_documented_fields(server):
    ann = server.guest()
    table = ann.table(["me", "sharp"], game="burst", rules={}, choices="aloud")
    request = ann.my_turn(table)["request"]
    has(request, "seat ask round turn_player choices flips total cards_left limit tokens points sheets")
    has(request["sheets"][0], "boxes limit bust_points score busts role tokens total bust insured answer")
    has(ann.get(f"/api/tables/{table}/record"), "format version rules choices players rounds")


def test_the_coach_keeps_its_documented_fields(server):
    ann = server.guest()
    game = upload(ann, record_text())["id"]
    decisions = has(review(ann, game), "chances decisions pending")["decisions"]
    has(decisions[0], "hand trick seat ask move best win_loss loss mistake reason")
    has(next(decision["reason"] for decision in decisions if decision["reason"]), "code values")
    has(has(ann.get("/api/coach/statistics"), "total games pending")["games"][0], "id at rates")
    ann.call("DELETE", f"/api/coach/games/{game}")
