"""Games handed in by a device."""

import json
import uuid

import pytest

from cardhall.server.limits import MAX_BODY_BYTES
from tests.support.server import refused
from tests.support.uploads import ASKED, finished_game, hand_in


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


def test_a_long_game_is_taken_though_it_is_larger_than_any_other_request(server):
    ann, asked = server.guest(), ASKED | {"rules": {"max_hands": 70, "target": 100_000}}
    events = finished_game(asked)
    assert len(json.dumps([{"at": 1e12, "event": event} for event in events])) > MAX_BODY_BYTES
    assert len(ann.get(f"/api/tables/{hand_in(ann, events, asked=asked)}/record")["hands"]) == 70
    with refused(413, "upload_too_long"):
        hand_in(ann, [{"kind": "helped"}] * 12_001)
