"""What users stored with a release opens whole."""

import json
import subprocess
import sys
import time

import psycopg
import pytest

from tests.support.promises import assert_holds, pinned, releases_with
from tests.support.server import Client, Server, first_legal, play_on, wait_for


@pytest.fixture(params=releases_with("backup"))
def release(request):
    return request.param


@pytest.fixture
def replies(release):
    return json.loads(pinned(release, "replies.json"))


@pytest.fixture(params=["sqlite", "postgresql", "backup into sqlite", "backup into postgresql"])
def hall(request, release, replies, tmp_path):
    database = request.getfixturevalue("postgres").new_database() if "postgresql" in request.param else None
    # Daily deals, challenges, invitations and ladder games all lapse, so the clock goes on from the pinning.
    clock = {"later_s": replies["at"] - time.time(), "zone": replies["zone"]} if "at" in replies else {}
    server = Server(tmp_path, database=database, **clock)
    if "backup" in request.param:
        (tmp_path / "backup").write_bytes(pinned(release, "backup"))
        where = ["--database", database] if database else ["--data", server.data]
        command = [sys.executable, "-m", "cardhall", "admin", "restore", tmp_path / "backup", *where]
        subprocess.run(command, check=True)
    elif database:
        with psycopg.connect(database) as connection:
            connection.execute(pinned(release, "postgresql.sql"))
    else:
        server.data.mkdir()
        (server.data / "hall.db").write_bytes(pinned(release, "hall.db"))
    with server:
        yield server


def any_move(request):
    ask = request["ask"]
    if ask == "role":
        return request["roles_left"][0]
    return {} if ask == "spend" else False if ask in ("go", "insure") else first_legal(request)


def assert_signs_in(person, saved, password):
    stranger = Client(person.server)
    # By the host that set each. The one without a port in its name is the oldest form.
    for host, cookie in saved.get("cookies", {"localhost": f"cardhall={person.token}"}).items():
        assert stranger.call("GET", "/api/me", headers={"Host": host, "Cookie": cookie})["id"] == person.id
    if not saved["session"]["player"]["guest"]:
        session = stranger.post("/api/sessions", name=person.name, password=password)
        assert session["player"]["id"] == person.id


def assert_exports(person, saved, release):
    export = person.get("/api/me/export")
    if release == "a90feaa":
        for game in saved["games"]:
            # Derived from the seats, and not stored: that release gave two seats one name.
            del game["record"]["players"]
    for game in saved["games"]:
        # A game that was played round one device is no longer its owner's win or loss.
        if game["game"] == "burst" and [seat["name"] for seat in game["seats"]].count(person.name) > 1:
            game["outcome"] = "shared"
    for either in (export, saved):
        # Those earned in one game come in no set order.
        either["player"]["achievements"].sort(key=lambda achievement: achievement["id"])
    assert_holds(export, saved, "export")


def assert_reviews(person, reviews, catalogues):
    for game, decisions in reviews.items():
        assert_holds(person.get(f"/api/coach/games/{game}/review")["decisions"], decisions, game)
        assert 0 < max(filter(None, person.get(f"/api/coach/games/{game}/review")["accuracy"])) <= 1
        for reason in filter(None, (decision["reason"] for decision in decisions)):
            assert all(texts[f"reason.{reason['code']}"].format_map(reason["values"]) for texts in catalogues)


def assert_pages(person, pages):
    is_guest = person.session["player"]["guest"]
    for path, shown in pages.items():
        now = person.get(path)
        if path == "/api/me":
            # Invitations are now among the news.
            now |= {"invitations": []} if is_guest else person.get("/api/news")
        if is_guest and (shown.pop("daily", None) is None and path.startswith("/api/daily")):
            # A guest is now given the last day that is over. Their games of this one are in their export.
            continue
        if is_guest and path.startswith("/api/challenges/") and shown.get("me"):
            # Guests are now ranked in challenges.
            shown["me"] |= {
                "ranked": True,
                "rank": next((p["rank"] for p in now["standings"] if p["you"]), None),
                "why_unranked": None,
            }
        if now.get("game") == "burst" and shown.get("me"):
            # Rounds are now compared by the final score that they lead one to expect.
            assert len(now["me"]["parts"]) == len(shown["me"].pop("parts"))
        assert_holds(now, shown, path)


def assert_plays_on(table, seated, newcomer):
    before = seated[0].look(table)
    if before["status"] == "waiting":
        joined = newcomer.do(table, "join")
        assert joined["status"] == "waiting" and joined["seq"] > before["seq"]
    else:
        play_on(table, seated, any_move, until=lambda shown: shown["seq"] > before["seq"] + 8)


def test_a_released_hall_opens_whole_and_plays_on(hall, release, replies):
    people = [Client(hall, saved["session"]) for saved in replies["people"]]
    catalogues = [people[0].get(f"/i18n/{language}.json") for language in ("en", "ko")]
    unfinished = {}
    for person, saved in zip(people, replies["people"], strict=True):
        assert_exports(person, saved["export"], release)
        assert_signs_in(person, saved, replies["password"])
        assert_reviews(person, saved["reviews"], catalogues)
        assert_pages(person, saved.get("pages", {}))
        for table, shown in saved["requests"].items():
            assert_holds(person.look(table), shown, table)
            unfinished.setdefault(table, []).append(person)
        for attempt in saved["export"].get("attempts", []):
            if attempt["date"] and not person.session["player"]["guest"]:
                assert person.post(f"/api/daily/{attempt['game']}/tables")["id"] == attempt["table"]
        if saved["export"].get("visible"):
            person.get("/api/news")
            assert person.name in [other["name"] for other in Client(hall).get("/api/lobby")["online"]]

    assert people[0].get("/api/coach/puzzles?early=true")["puzzle"]
    statistics = wait_for(lambda: not (found := people[0].get("/api/coach/statistics"))["pending"] and found)
    assert statistics["cards"] and 0 < statistics["total"]["accuracy"] < 1
    for table, seated in unfinished.items():
        assert_plays_on(table, seated, newcomer=people[0])
