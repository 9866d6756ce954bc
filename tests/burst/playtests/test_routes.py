import csv
import io

import pytest

from cardhall.burst.playtests.estimates import mean_of, median_of, share_of
from tests.support.burst import changed, stop_and_save
from tests.support.server import play_on, refused, seat_friends

RULES = changed(name="<b>mine</b>", rounds=2, add={})


@pytest.fixture
def playtest(server):
    designer = server.account()
    return designer, designer.post("/api/burst/playtests", rules=RULES)["id"]


def games_of(designer):
    return designer.get("/api/burst/playtests")["versions"][-1]["games"]


def test_games_online_and_on_paper_reach_the_report_and_name_nobody(server, playtest):
    designer, link = playtest
    ann, bob = server.guest("Annabel"), server.guest()
    table = seat_friends([ann, bob], ["me", "open", "bold"], game="burst", rules=RULES, playtest=link)
    play_on(table, [ann, bob], stop_and_save)
    for fun in (2, 4):
        ann.post(f"/api/burst/tables/{table}/remark", fun=fun, comment="=1+1 재밌다")
    for _ in range(2):
        paper = {"score": 10, "busts": 1, "stops": [8], "boxes": [0, 0, 2, 0]}
        bob.post(f"/api/burst/playtests/{link}/games", key="k", sheets=[paper], minutes=12)

    assert [(game["scores"], game["remarks"]) for game in games_of(designer)] == [
        ([0, 0], [{"fun": 4, "comment": "=1+1 재밌다"}]),
        ([10], []),
    ]
    report = designer.post("/api/burst/playtest-report", versions=[link])["fragment"]
    for part in (
        "<td>5.0 (0.0–68.5)</td>",
        "<td>25% (0%–100%)</td>",
        "with 2 people</td><td>100%",
        "Jackpot 1 (nobody",
    ):
        assert part in report
    sheet = designer.request("GET", "/api/burst/playtests.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(sheet)))
    assert [(row["score"], row["boxes"], row["comment"]) for row in rows] == [
        ("0", "", ""), ("0", "", ""), ("", "", "'=1+1 재밌다"), ("10", "steady:2", "")
    ]  # fmt: skip
    everything = sheet + report + str(designer.get("/api/me/export"))
    assert not [secret for secret in (ann.id, ann.name, table) if secret in everything]
    assert server.account().post("/api/burst/playtest-report", versions=[link])["fragment"] is None


def test_other_rules_help_and_a_closed_playtest_do_not_count(server, playtest):
    designer, link = playtest
    ann = server.guest()

    def play(rules, hint=False):
        table = ann.table(["me"], game="burst", rules=rules, playtest=link)
        if hint:
            ann.do(table, "hint")
        play_on(table, [ann], stop_and_save)
        return table

    play(RULES | {"limit": 20})
    play(RULES, hint=True)
    assert [game["assisted"] for game in games_of(designer)] == [True]
    assert designer.post("/api/burst/playtest-report", versions=[link])["fragment"] is None
    designer.post(f"/api/burst/playtests/{link}", closed=True)
    with refused(409, "playtest_closed"):
        ann.post(f"/api/burst/tables/{play(RULES)}/remark", fun=1)
    designer.call("DELETE", f"/api/burst/playtests/{link}/games/{games_of(designer)[0]['id']}")
    assert games_of(designer) == []


def test_the_same_rules_keep_their_link_and_new_ones_are_a_new_version(playtest):
    designer, link = playtest
    assert designer.post("/api/burst/playtests", rules=RULES)["id"] == link
    assert designer.post("/api/burst/playtests", rules=RULES | {"limit": 10})["id"] != link


@pytest.mark.parametrize(
    ("sheet", "code"),
    [
        ({"score": 999}, "score"),
        ({"score": 0, "busts": 2, "stops": [4]}, "rounds"),
        ({"score": 0, "stops": [40]}, "stop"),
        ({"score": 0, "boxes": [9, 0, 0, 0]}, "boxes"),
        ({"score": 5, "boxes": [0, 0, 1, 0]}, "sum"),
    ],
)
def test_a_paper_sheet_that_cannot_be_right_is_refused(playtest, sheet, code):
    designer, link = playtest
    with refused(400, f"playtest_{code}"):
        designer.post(f"/api/burst/playtests/{link}/games", key="k", sheets=[sheet])
    assert games_of(designer) == []


def test_the_intervals_match_their_tables():
    assert mean_of([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]).interval == pytest.approx((3.334, 7.666), abs=0.01)
    assert share_of([0] * 10).interval == pytest.approx((0, 0.2775), abs=0.001)
    assert median_of(range(1, 21)).interval == (6, 15)
    assert median_of(range(5)).interval is None
