"""Do Not Burst through the real server: its tables, and the routes of its own."""

import pytest

from cardhall.burst import read_record, read_ruleset
from cardhall.burst.hosting import workbench
from cardhall.burst.rules.ruleset_file import to_toml
from cardhall.burst.tuner import search
from tests.support.burst import (
    CONTEST,
    LARGEST_PROMISED,
    SMALL,
    STANDARD,
    changed,
    ruleset,
    stop_and_save,
    track,
)
from tests.support.server import Client, Refused, play_on


def test_a_program_plays_a_game_and_the_record_holds_its_ruleset(server):
    ann, rules = server.guest(), changed(name="짧은 판", rounds=2, add={"2": [7]})
    table = ann.table(["me", "cautious", "bold", "sharp", "me"], game="burst", rules=rules, choices="aloud")
    with pytest.raises(Refused, match="burst_not_over"):
        ann.get(f"/api/burst/tables/{table}/review")
    with pytest.raises(Refused, match="true to go on"):
        ann.move(table, {"limit": 1})
    ended = play_on(table, [ann], stop_and_save)
    game = read_record(ann.get(f"/api/tables/{table}/record"))
    assert (game.rules, game.aloud, list(game.scores)) == (
        read_ruleset(rules),
        True,
        ended["result"]["scores"],
    )
    decisions = ann.get(f"/api/burst/tables/{table}/review")["decisions"]
    assert sum(decision["loss"] for decision in decisions if decision["seat"] == 0) > 1
    with pytest.raises(Refused) as stranger:
        server.guest().get(f"/api/burst/tables/{table}/review")
    assert stranger.value.status == 403


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"rules": changed(deck=[])}, "deck is empty"),
        ({"choices": "loud"}, "“secret” or “aloud”"),
        ({"roles": "vote"}, "draw, choose"),
        ({"rules": changed(tracks=[track("score", *[(1, 1)] * 24_999)])}, "200 boxes"),
        ({"names": ["x" * 25]}, "1 to 24 characters"),
        ({"names": ["a", "b"]}, "names may list 1 at most"),
    ],
)
def test_a_bad_table_is_refused(server, asked, reason):
    with pytest.raises(Refused, match=reason):
        server.guest().table(["me"], game="burst", **asked)


def test_people_at_one_device_are_named_in_the_record_and_cannot_undo(server):
    ann, seats = server.guest("Ann"), ["me", "me", "bold"]
    for names, reason in ((["Mom", "Mom"], "Two players"), ([None, None, "Bo"], "only your own seats")):
        with pytest.raises(Refused, match=reason):
            ann.table(seats, game="burst", names=names)
    table = ann.table(seats, game="burst", rules=changed(rounds=1, add={}), names=["엄마", " Dad "])
    ann.move(table, False)
    with pytest.raises(Refused, match="no_undo"):
        ann.post(f"/api/tables/{table}/undo")
    play_on(table, [ann], stop_and_save)
    assert ann.get(f"/api/tables/{table}/record")["players"][:2] == ["엄마", "Dad"]


def test_a_program_plays_contest_and_is_asked_about_insurance(server):
    asked = []

    def never_stop(request):
        asked.append(request["ask"])
        return {"role": "mender", "spend": {}}.get(request["ask"], True)

    ann = server.guest()
    rules = CONTEST.to_json() | {"rounds": 1, "add": {}}
    table = ann.table(["me", "sharp"], game="burst", rules=rules, roles="choose")
    ended = play_on(table, [ann], never_stop)
    game = read_record(ann.get(f"/api/tables/{table}/record"))
    assert (asked[0], asked[-2], game.roles[0].id, game.busts[0]) == ("role", "insure", "mender", 0)
    assert list(game.scores) == ended["result"]["scores"]


@pytest.mark.parametrize(
    ("changes", "language", "message"),
    [
        ({"tracks": [track("score", (1, 1), (0, 1), id="steady")]}, "en", "Steady › Box 2 › Cost must be"),
        ({"tracks": [track("score", (1, ""), name={"ko": "대박"})]}, "ko", "대박 › 1번째 칸 › 효과 값은"),
        ({"tracks": [track("score", (1, 1), name="")]}, "en", "Track 1 › Name must be"),
        ({"add": {"3": [14]}}, "en", "Cards › Round 3 must be"),
        ({"bonuses": [{"needs": {"jackpot": 4}, "score": 1}]}, "en", "Set bonus 1 › Jackpot must be"),
    ],
)
def test_a_drafts_fault_is_named_as_the_form_names_it(server, changes, language, message):
    asked = {"headers": {"Accept-Language": language}, "json": {"rules": changed(**changes)}}
    assert Client(server).call("POST", "/api/burst/check", **asked)["fault"]["message"].startswith(message)


def test_tuning_in_slices_gives_what_one_search_gives(server, monkeypatch):
    monkeypatch.setattr(search, "WORK", 12_000_000)
    monkeypatch.setattr(workbench, "SLICE_S", 0)
    brief, tuning = search.brief_for(SMALL), {"finished": False, "bookmark": None}
    whole = search.begin(brief)
    while not tuning["finished"]:
        workbench._verdicts.clear()
        tuning = workbench.tune(SMALL, ["limit"], [], 1, tuning["bookmark"], "en")
        whole = search.advance(brief, whole)
    assert (tuning["changed"], read_ruleset(tuning["rules"])) == (True, whole.best.rules)
    for bookmark, reason in (
        ({"current": [1]}, "entries, and has"),
        ({"best": [0] * len(tuning["bookmark"]["best"])}, "limit"),
    ):
        with pytest.raises(Refused, match=reason):
            Client(server).post(
                "/api/burst/tune", rules=SMALL.to_json(), bookmark=tuning["bookmark"] | bookmark
            )


def test_a_table_plays_to_the_end_without_waiting_for_a_large_solve(server):
    ann = server.guest()
    table = ann.table(["me", "sharp"], game="burst", rules=changed(**LARGEST_PROMISED))
    assert play_on(table, [ann], stop_and_save)["result"]["winners"] == [1]


def test_a_file_is_read_as_saved_and_written_back(server):
    stranger, rules = Client(server), ruleset(name="우리 집")
    saved = to_toml(rules).replace("\n", "\r\n").encode("utf-8-sig")
    read = stranger.call(
        "POST", "/api/burst/read", content=saved, headers={"Content-Type": "application/toml"}
    )
    assert stranger.request("POST", "/api/burst/toml", json={"rules": read}).text == to_toml(rules)


def test_the_report_and_the_sheet_come_in_the_readers_language(server):
    korean = {"headers": {"Accept-Language": "ko"}, "json": {"rules": {}}}
    report = Client(server).call("POST", "/api/burst/balance", **korean)
    assert (round(report["expected_score"], 3), report["faults"]) == (54.327, 3)
    assert "기대 점수" in report["fragment"]
    assert Client(server).request("POST", "/api/burst/sheet", **korean).content.startswith(b"%PDF")
    drawn = Client(server).request("POST", "/api/burst/sheet", json={"format": "svg", "lang": "ko"})
    assert (drawn.headers["content-type"], "잭팟" in drawn.text) == ("image/svg+xml", True)


def test_a_ruleset_too_slow_for_the_workshop_is_sent_to_the_command(server):
    with pytest.raises(Refused, match="cardhall burst balance"):
        Client(server).post(
            "/api/burst/balance", rules=changed(**LARGEST_PROMISED, limit=60), against=STANDARD.to_json()
        )
