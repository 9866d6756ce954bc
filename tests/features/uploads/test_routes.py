"""Games handed in by a device."""

import uuid
from random import Random

import pytest

from cardhall.spades.hosting.adapter import Spades
from tests.support.server import first_legal, refused

ASKED = {"game": "spades", "seats": ["me", "casual", "casual", "casual"], "rules": {"max_hands": 1}}


def finished_game():
    game, events = Spades(), []
    state = game.start(game.setup(ASKED, 4), 4)
    while game.result(state) is None:
        if outcome := game.chance(state, Random(1)):
            state = game.apply_chance(state, outcome)
            events.append({"kind": "chance", "outcome": outcome})
        (seat,) = game.to_act(state)
        move = first_legal(game.request(state, seat))
        state = game.apply(state, seat, move)
        events.append({"kind": "move", "seat": seat, "move": move, "by": "bot" if seat else "person"})
    return events


def hand_in(person, events, game_id=None, asked=ASKED):
    played = [{"at": 1e12, "event": event} for event in events]
    return person.post("/api/me/offline-games", id=game_id or uuid.uuid4().hex, asked=asked, events=played)[
        "id"
    ]


def test_a_game_is_kept_once_and_earns_nothing(server):
    ann, bo, events = server.account(), server.guest(), finished_game()
    game_id = uuid.uuid4().hex
    table = hand_in(ann, events, game_id)
    assert hand_in(ann, events, game_id) == hand_in(bo, events, game_id) == table != game_id
    profile = ann.get("/api/me/profile")
    assert [(game["id"], game["kind"]) for game in profile["games"]] == [(table, "offline")]
    assert profile["games"][0]["ended_at"] < 1e12
    assert (profile["achievements"], profile["rated_played"]) == ([], 0)
    assert bo.get("/api/me/profile")["games"] == []
    assert ann.get(f"/api/tables/{table}/record")["hands"][0]["deal"] == events[0]["outcome"]["deal"]


def changed(place, **changes):
    return lambda events: [*events[:place], events[place] | changes, *events[place + 1 :]]


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda events: events[:-1], "upload_unfinished"),
        (lambda events: events[1:], "upload_event"),
        (lambda events: [*events, events[0]], "upload_event"),
        (lambda events: [events[0], {"kind": "undo"}, *events[1:]], "upload_event"),
        (changed(0, outcome={}), "upload_event"),
        (changed(0, outcome={"dealer": [], "deal": 7}), "upload_event"),
        (changed(9, seat=7), "upload_event"),
        (changed(9, move="no card"), "upload_event"),
        (changed(9, kind="left"), "bad_request"),
    ],
)
def test_a_game_that_could_not_have_been_played_is_refused_whole(server, spoil, code):
    ann = server.guest()
    with refused(400, code):
        hand_in(ann, spoil(finished_game()))
    assert ann.get("/api/me/profile")["games"] == ann.get("/api/me")["tables"] == []


def test_a_game_with_other_people_is_refused(server):
    with refused(400, "upload_event"):
        hand_in(server.guest(), finished_game(), asked=ASKED | {"seats": ["me", "open", "casual", "casual"]})
