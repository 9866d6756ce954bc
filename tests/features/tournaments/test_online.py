"""Tournaments whose tables open by themselves."""

import time

import pytest

from tests.support.burst import changed
from tests.support.deals import simply
from tests.support.server import PASSWORD, Client, Server, play_on, refused, wait_for
from tests.support.tournaments import arrive, decide, make, once, play, start_online, undecided

MOMENT = 0.005
"""In minutes."""


def accounts(server, count):
    return [server.account() for _ in range(count)]


def test_a_pair_is_entered_once_each_has_named_the_other(server):
    director, ann, bob, cy = accounts(server, 4)
    path = make(director)
    assert ann.post(f"{path}/entries", partner=bob.name) == {}
    assert bob.get("/api/news")["tournaments"][0]["asked_by"] == [ann.name]
    assert director.get(path)["entries"] == []
    entry = bob.post(f"{path}/entries", partner=ann.name)
    assert ann.post(f"{path}/entries", partner=bob.name) == entry == {"id": "e1"}
    with refused(409, "entered_twice"):
        cy.post(f"{path}/entries", partner=ann.name)
    ann.call("DELETE", f"{path}/entries/e1")
    assert director.get(path)["entries"] == []


def test_tables_open_with_their_seats_and_the_next_round_follows_the_last_result(server):
    director, *people = accounts(server, 7)
    path = start_online(director, people, "round_robin")
    match = undecided(director, path)[0]
    seated = arrive(path, match, people)
    call = seated[0].get("/api/news")["tournaments"][0]["next"]
    assert (call["table"], call["partners"]) == (match["table"], [seated[1].name])
    shown = seated[0].until(match["table"], lambda shown: shown["status"] == "playing")
    assert {shown["seats"][seat]["player"] for seat in (0, 2)} in (
        {person.id for person in pair} for pair in (seated[:2], seated[2:])
    )
    for command in ("hint", "undo"):
        assert seated[0].request("POST", f"/api/tables/{match['table']}/{command}", json={}).is_client_error
    decided = play(path, match, people)
    assert decided["scores"] == seated[0].look(match["table"])["result"]["scores"][:2]
    assert [bool(match["table"]) for match in undecided(director, path)] == [True, False]
    assert seated[0].get("/api/me/profile")["rated_played"] == 0


@pytest.mark.parametrize("absent", ["forfeit", "bot"])
def test_after_the_wait_an_absent_side_forfeits_or_a_bot_sits_in(server, absent):
    director, *people = accounts(server, 5)
    path = start_online(director, people, "knockout", absent=absent, wait_minutes=10 * MOMENT)
    [match] = undecided(director, path)
    present = arrive(path, match, people[1:])
    if absent == "forfeit":
        decided = once(director, path, match, "decided")
        assert (decided["winner"], decided["scores"]) == (1, None)
        assert present[0].look(match["table"])["status"] == "closed"
    else:
        assert once(director, path, match, "started")
        assert present[0].look(match["table"])["seats"][0]["kind"] == "bot"


@pytest.mark.parametrize(("game", "size"), [("spades", 2), ("burst", 1)])
def test_when_time_is_up_the_hand_in_play_is_the_last_unless_they_are_level(server, game, size):
    director, *people = accounts(server, 1 + 2 * size)
    rules = changed(add={}, deck=[5, 5, 5]) if game == "burst" else {}
    path = start_online(director, people, "round_robin", size, game=game, rules=rules, round_minutes=MOMENT)
    [match] = undecided(director, path)
    arrive(path, match, people)
    people[0].until(match["table"], lambda shown: shown["time_called"])

    def unevenly(request):
        if game == "spades":
            return (
                request["legal"][-1] if request["ask"] == "bid" and request["seat"] == 0 else simply(request)
            )
        wants_points = request["ask"] == "spend" and request["seat"] == 0
        return {"steady": 1} if wants_points else simply(request)

    decided = play(path, match, people, unevenly)
    record = people[0].get(f"/api/tables/{match['table']}/record")
    assert decided["winner"] is not None
    assert len(record["hands" if game == "spades" else "rounds"]) == 1


def test_a_duplicate_hand_is_seen_by_nobody_until_every_table_has_finished_it(server):
    director, *people = accounts(server, 9)
    path = start_online(director, people, "duplicate", rounds=1, parts=1, rules={})
    first, second = undecided(director, path)
    done, playing = arrive(path, first, people), arrive(path, second, people)
    play(path, first, people)
    table = first["table"]
    for person in (director, done[0], playing[0], Client(server)):
        for address in (
            f"/api/tables/{table}/record",
            f"/api/coach/games/{table}",
            f"/api/coach/games/{table}/hands/1",
            f"/api/coach/tables/{table}/comparison",
            f"{path}/rounds/1",
        ):
            assert person.request("GET", address).is_client_error, address
    for person in (director, playing[0]):
        assert person.request("GET", f"/api/tables/{table}").is_client_error
    assert '"deal"' not in done[0].request("GET", "/api/me/export").text
    assert [match["live"] for match in director.get(path)["matches"]] == [None, None]

    play(path, second, people)
    records = [playing[0].get(f"/api/tables/{match['table']}/record") for match in (first, second)]
    assert records[0]["hands"][0]["deal"] == records[1]["hands"][0]["deal"]
    assert playing[0].get(f"/api/coach/games/{table}/hands/1")
    assert [each["shares"] for each in director.get(f"{path}/rounds/1")["tables"]] == [[0.5], [0.5]]
    assert {row["points"] for row in director.get(path)["standings"]} == {50}


def test_a_league_match_is_played_when_its_players_are_all_there(server):
    director, *people = accounts(server, 3)
    dates = {"starts_at": time.time() + 86400, "every_days": 7}
    path = start_online(director, people, "round_robin", 1, game="burst", **dates)
    [match] = undecided(director, path)
    assert match["table"] is None
    match["table"] = people[0].post(f"{path}/matches/{match['id']}/table")["id"]
    assert people[0].look(match["table"])["status"] == "waiting"
    play(path, match, people)
    assert director.get(path)["over"]


def test_a_substitute_takes_the_seat_and_a_directors_result_closes_the_table(server):
    director, spare, *people = accounts(server, 6)
    path = start_online(director, people, "knockout")
    [match] = undecided(director, path)
    director.post(f"{path}/entries/e1/people", place=0, name=spare.name, account=True)
    assert spare.look(match["table"])["seats"][0]["player"] == spare.id
    decide(director, path, match, scores=[10, 20])
    assert spare.look(match["table"])["status"] == "closed"


def test_a_deleted_player_forfeits_and_leaves_no_name(server):
    director, *people = accounts(server, 5)
    path = start_online(director, people, "knockout")
    people[0].post("/api/me/delete", password=PASSWORD)
    page = wait_for(lambda: (page := director.get(path))["over"] and page)
    assert page["standings"][0]["entry"] == "e2" and people[0].name not in str(page)


def test_one_that_is_due_starts_by_itself_and_goes_on_after_a_crash(tmp_path):
    with Server(tmp_path) as server:
        director, *people = accounts(server, 5)
        path = make(director, "mixer", game="burst", rounds=2, starts_at=time.time() + 3600)
        for person in people:
            person.post(f"{path}/entries")
        server.options["later_s"] = 3600
        server.restart()
        [match] = wait_for(lambda: undecided(director, path))
        play_on(match["table"], arrive(path, match, people), simply)
        server.restart()
        once(director, path, match, "decided")
        assert [match["round"] for match in director.get(path)["matches"]] == [1, 2]
