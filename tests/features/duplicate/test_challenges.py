"""Challenges: a private set of deals, by link."""

import csv
import io

from cardhall.spades import bots
from cardhall.spades.rules import move_json
from cardhall.spades.rules.request import read_request
from tests.support.deals import begin, challenge, finish, one_box, record
from tests.support.server import PASSWORD, Client, Server, refused, wait_for


def spreadsheet(person, path):
    reply = person.request("GET", f"{path}/results.csv")
    assert reply.content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig"))))


def test_friends_play_the_same_deals_under_any_rules_and_all_see_the_standings(server):
    ann, bob = server.account(), server.guest()
    path = challenge(ann, rules="three", parts=2, title=" 금요일\n모임 ")
    shown = Client(server).get(path)
    assert (shown["title"], shown["owner"], shown["own"], shown["parts"]) == (
        "금요일 모임",
        ann.name,
        False,
        2,
    )
    assert shown["share_url"] == f"{server.url}/c/{shown['id']}"
    assert "<svg" in bob.request("GET", f"{path}/qr.svg").text

    table = finish(ann, path)
    with refused(403):
        bob.get(f"/api/coach/games/{table}")
    anns, bobs = record(ann, table), record(bob, finish(bob, path))
    assert bob.get(f"/api/coach/games/{table}")["record"]["hands"] == anns["hands"]
    assert (anns["hands"] == bobs["hands"], len(anns["hands"]), len(anns["players"])) == (True, 2, 3)
    rows = Client(server).get(path)["standings"]
    assert [(row["name"], row["rank"], row["table"]) for row in rows] == [
        (ann.name, 1, None),
        (bob.name, 1, None),
    ]
    (listed,) = bob.get("/api/challenges")["challenges"]
    assert (listed["own"], listed["state"], listed["finished"]) == (False, "finished", 2)
    assert server.guest().get("/api/challenges")["challenges"] == []


def test_names_stay_text_and_each_round_is_shown_only_when_it_can_spoil_nothing(server):
    owner = server.account()
    path = challenge(owner, "burst")
    names = ["=1+1", "+82 10", "-x", "@me", "＝SUM(A1)", "007", 'a,"b";=c', "민수"]
    for name in names:
        finish(last := server.guest(name), path, one_box)
    heading, *rows = spreadsheet(owner, path)
    assert heading == ["name", "rank", "guest", "score"]
    assert [row[0] for row in rows] == [f"'{name}" for name in names[:6]] + names[6:]
    _, first, *_ = whole = spreadsheet(last, path)
    assert sum(map(int, first[4:])) == int(first[3]) > 0

    with refused(403, "owner_only"):
        last.post(f"{path}/close")
    owner.post(f"{path}/close")
    finish(owner, path)
    assert (owner.get(path)["me"]["why_unranked"], spreadsheet(Client(server), path)) == ("late", whole)


def test_a_challenge_loses_its_title_with_its_owner_and_keeps_the_others_results(server):
    ann, bob = server.account(), server.account()
    path = challenge(ann, "burst", title="Ann's birthday", hours=2)
    finish(bob, path)
    assert ann.get("/api/me/export")["challenges"][0]["title"] == "Ann's birthday"
    ann.post("/api/me/delete", password=PASSWORD)
    shown = bob.get(path)
    assert (shown["title"], shown["owner"], shown["me"]["rank"]) == (None, None, 1)
    assert 7000 < shown["closes_at"] - shown["now"] <= 7200


def test_a_guests_attempt_and_challenge_come_along_to_their_account(server):
    ann, guest = server.account(), server.guest()
    path = challenge(guest, "burst")
    table = begin(guest, path)
    guest.post("/api/sessions", name=ann.name, password=PASSWORD, bring_guest=True)
    assert (finish(ann, path), ann.get(path)["own"], ann.get(path)["me"]["rank"]) == (table, True, 1)


def test_a_challenge_that_cannot_be_made_or_found_is_refused(server):
    ann = server.guest()
    for body, code in [
        ({"title": " "}, "text_length"),
        ({"parts": 25}, "bad_request"),
        ({"game": "go"}, "no_such_game"),
    ]:
        with refused(400, code):
            challenge(ann, **body)
    for missing in ("0" * 24, "%00", ann.get("/api/daily/burst")["id"]):
        with refused(404, "no_such_deals"):
            ann.get(f"/api/challenges/{missing}")


def test_master_plays_the_deals_apart_and_copying_a_bot_gets_its_score(tmp_path):
    with Server(tmp_path, master=True) as server:
        path = challenge(bob := server.guest())
        finish(
            bob,
            path,
            lambda request: move_json((view := read_request(request)).ask, bots.choose("casual", view)),
        )
        own = wait_for(
            lambda: (own := bob.get(path)["me"])["bots"]["master"] is not None and own, 200, every=0.5
        )
        assert own["score"] == own["bots"]["casual"]
