"""Tournaments whose results the director enters."""

import csv
import io
import time

import pytest
from icalendar import Calendar

from tests.support.server import PASSWORD, Client, Refused, refused
from tests.support.tournaments import decide, make, undecided

NAMES = ["Ann & Bob", "=Cy", "<b>Dee", "지수 & 민호"]


def started(director, format="round_robin", names=NAMES, **options):
    path = make(director, format, names, **options)
    director.post(f"{path}/start")
    return path


def test_the_public_routes_run_a_knockout_that_anyone_may_follow(server):
    director, stranger = server.account(), Client(server)
    path = started(director, "knockout", NAMES[:3])
    [match] = stranger.get(path)["matches"]
    keys = ("round", "entries", "decided", "winner", "scores", "table")
    assert [match[key] for key in keys] == [1, ["e2", "e3"], False, None, None, None]
    decide(director, path, match, scores=[300, 280], winner=1)
    decide(director, path, undecided(stranger, path)[0], winner=0)
    page = stranger.get(path)
    assert [(m["decided"], m["winner"], m["scores"]) for m in page["matches"]] == [
        (True, 1, [300, 280]),
        (True, 0, None),
    ]
    assert page["over"] and [(row["rank"], row["name"]) for row in page["standings"]] == [
        (1, "Ann & Bob"),
        (2, "<b>Dee"),
        (3, "=Cy"),
    ]
    assert [act["deed"] for act in page["acts"]] == ["forfeit"]


def test_bad_input_is_refused_with_its_cause_and_changes_nothing(server):
    director = server.account()
    lone, swiss = make(director, names=["Ann"]), make(director, "swiss", NAMES, rounds=4)
    knockout = started(director, "knockout")
    result = f"{knockout}/matches/{undecided(director, knockout)[0]['id']}/result"
    crowd = "\n".join(f"Team {number}" for number in range(64))
    for path, body, words in [
        (f"{lone}/start", {}, "needs at least 2, and has 1"),
        (f"{swiss}/start", {}, "4 rounds cannot be paired among 4 entries"),
        (f"{lone}/entries", {"names": "Bob\n ANN "}, "ANN would be in the tournament twice"),
        (f"{lone}/entries", {"names": crowd}, "at most 64 entries"),
        (f"{knockout}/entries", {"name": "Late"}, "no late entry"),
        (result, {"scores": [200, 200]}, "level scores"),
        (result, {"scores": [200]}, "needs 2 scores"),
        (result, {"winner": 2}, "0 to 1"),
        (result, {}, "scores, or for a forfeit"),
    ]:
        page = "/".join(path.split("/")[:4])
        before = director.get(page) | {"now": 0}
        with pytest.raises(Refused, match=words):
            director.post(path, **body)
        assert director.get(page) | {"now": 0} == before
    with refused(400, "duplicate_online"):
        make(director, "duplicate", NAMES)
    with refused(400, "format_unfit"):
        make(director, "swiss", rules={"players": 3})


def test_a_director_holds_a_round_and_every_mishap_is_listed(server):
    director = server.account()
    path = started(director, "swiss", rounds=3)
    director.post(f"{path}/hold", held=True)
    first, second = undecided(director, path)
    decide(director, path, first, scores=[1, 0])
    for _ in range(2):
        decide(director, path, first, scores=[0, 1])
    director.call("DELETE", f"{path}/entries/{second['entries'][0]}")
    late = director.post(f"{path}/entries", name="Late")["id"]
    director.post(f"{path}/entries/e1/people", place=1, name="Bea", account=False)
    assert undecided(director, path) == []
    director.post(f"{path}/hold", held=False)
    seated = {entry for match in undecided(director, path) for entry in match["entries"]}
    assert late in seated and second["entries"][0] not in seated
    director.post(f"{path}/cancel")
    page = Client(server).get(path)
    assert [act["deed"] for act in page["acts"]] == ["correct", "withdraw", "add", "replace", "cancel"]
    assert page["over"] and page["entries"][0]["name"] == "Ann & Bea"


def test_a_result_from_a_table_counts_once_the_director_accepts_it(server):
    director, phone = server.account(), Client(server)
    path = started(director)
    match, other, *_ = undecided(director, path)
    claims = f"{path}/matches/{match['id']}/claims"
    with refused(403, "wrong_key"):
        phone.post(claims, key=other["key"], scores=[1, 2])
    for _ in range(2):
        phone.post(claims, key=match["key"], scores=[310, -40])
    [claim] = undecided(director, path)[0]["claims"]
    assert {row["points"] for row in director.get(path)["standings"]} == {0}
    decide(director, path, match, **claim)
    assert director.get(path)["standings"][0]["margin"] == 350
    with refused(409, "match_decided"):
        phone.post(claims, key=match["key"], scores=[1, 2])


def test_names_stay_text_in_a_spreadsheet_and_a_league_has_a_calendar(server):
    director, first = server.account(), int(time.time()) + 3600
    path = started(director, title="Cup; round\\1", starts_at=first, every_days=7)
    rows = list(
        csv.reader(io.StringIO(director.request("GET", f"{path}/results.csv").content.decode("utf-8-sig")))
    )
    assert [row[1] for row in rows] == ["name", "Ann & Bob", "'=Cy", "<b>Dee", "지수 & 민호"]
    assert len(director.request("GET", f"{path}/results.csv?of=matches").text.splitlines()) == 1 + 12
    events = Calendar.from_ical(director.request("GET", f"{path}/dates.ics").content).events
    assert [(event.start.timestamp(), event["summary"]) for event in events] == [
        (first + week * 7 * 86400, f"Cup; round\\1 · Round {week + 1}") for week in range(3)
    ]


def test_a_weekly_tournament_opens_next_weeks_and_its_series_has_a_table(server):
    director, first = server.account(), int(time.time()) + 60
    path = make(director, "knockout", weekly=True, starts_at=first, cards="real")
    series = f"/api/series/{director.get(path)['series']}"
    for names in (["Ann & Bob", "Cy & Dee"], ["Ann & Cy", "Bob & Eve"]):
        director.post(f"{path}/entries", names="\n".join(names))
        for _ in range(2):
            director.post(f"{path}/start")
        decide(director, path, undecided(director, path)[0], scores=[1, 0])
        [coming] = [week for week in director.get(series)["tournaments"] if week["state"] == "open"]
        path = f"/api/tournaments/{coming['id']}"
    assert director.get(path)["starts_at"] == first + 14 * 86400
    assert [(row["name"], row["points"]) for row in director.get(series)["standings"]] == [
        ("Ann", 4),
        ("Bob", 3),
        ("Cy", 3),
        ("Dee", 1),
        ("Eve", 1),
    ]


def test_the_names_that_a_director_typed_go_with_their_account(server):
    director = server.account()
    path = started(director)
    director.post("/api/me/delete", password=PASSWORD)
    page = Client(server).request("GET", path)
    assert page.json()["state"] == "cancelled" and "Ann" not in page.text and "Friday" not in page.text


@pytest.mark.parametrize(
    ("game", "people", "minutes", "format"),
    [
        ("spades", 8, 180, "round_robin"),
        ("spades", 24, 120, "swiss"),
        ("spades", 9, 120, "mixer"),
        ("burst", 12, 60, "mixer"),
    ],
)
def test_the_suggested_format_fits_the_people_and_the_time(server, game, people, minutes, format):
    asked = {"game": game, "people": people, "minutes": minutes, "cards": "real"}
    best = Client(server).post("/api/tournament-advice", **asked)["suggestions"][0]
    assert best["format"] == format and best["minutes"] <= minutes
