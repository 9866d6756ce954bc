"""What a merge, a deletion and a ban do to a player's tables, and who can keep someone from signing in."""

import zlib
from contextlib import closing

import pytest
from sqlalchemy import select, text
from typer.testing import CliRunner

from cardhall.burst.rules.ruleset_file import preset
from cardhall.cli import app
from cardhall.store.database import Database, tables_of
from cardhall.store.location import locate
from tests.support.burst import stop_and_save
from tests.support.deals import begin, challenge, finish
from tests.support.server import PASSWORD, Client, Server, play_on, refused, seat_friends, wait_for
from tests.support.uploads import finished_game, hand_in

TYPED = preset("standard").to_json() | {"designer": "Zenobia Quill"}


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def hall(request, tmp_path_factory):
    named = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    with (
        Server(tmp_path_factory.mktemp("going"), database=named) as server,
        closing(Database(locate(server.data, named))) as database,
    ):
        yield server, database


def everything_in(database):
    with database.reading() as connection:
        values = [
            value
            for table in tables_of(connection)
            for row in connection.execute(select(table))
            for value in row
        ]
    return " ".join(
        zlib.decompress(value).decode() if isinstance(value, bytes) else str(value) for value in values
    )


def merge(guest, account):
    return guest.post("/api/sessions", name=account.name, password=PASSWORD, bring_guest=True)


def test_a_deletion_takes_solo_games_and_every_name_that_was_typed(hall):
    server, database = hall
    ann, bob = server.account("Ann Deleted"), server.account()
    solo = ann.table(["me", "me"], "burst", names=["Solomon", "Solange"], watchers=True)
    asked = {"game": "burst", "rules": TYPED, "names": ["Annabelle", None]}
    over, playing = (seat_friends([ann, bob], ["me", "open"], **asked) for _ in range(2))
    play_on(over, [ann, bob], stop_and_save)
    rematch, dealt = bob.do(over, "rematch")["id"], challenge(ann, "burst", rules=TYPED)
    attempt = finish(bob, dealt)
    scores = bob.look(over)["result"]["scores"]
    assert bob.get(f"/api/tables/{over}/record")["players"][0] == "Annabelle"

    with bob.socket(playing) as socket:
        socket.until()
        ann.post("/api/me/delete", password=PASSWORD)
        socket.until("table", lambda shown: "designer" not in shown["rules"])
    left = everything_in(database) + str([bob.look(table) for table in (over, playing, rematch, attempt)])
    assert [word for word in ("Ann Deleted", "Annabelle", "Zenobia", "Solomon", solo) if word in left] == []
    assert (bob.look(over)["result"]["scores"], bob.get(f"/api/tables/{over}/record")["players"][0]) == (
        scores,
        "?",
    )
    assert bob.look(playing)["seats"][0]["left"]
    with refused(404):
        bob.look(solo)


def test_a_guest_with_two_thousand_games_is_merged_with_no_replay(hall):
    server, database = hall
    guest, account = server.guest(), server.account()
    table, waiting = hand_in(guest, finished_game()), guest.table(["me", "open", "open", "open"])
    with database.writing() as connection:
        for name, key in (("tables", "id"), ("seats", "table_id"), ("archives", "table_id")):
            columns = [column.name for column in next(t for t in tables_of(connection) if t.name == name).c]
            copy = ", ".join(":copy" if column == key else column for column in columns)
            statement = text(f"INSERT INTO {name} SELECT {copy} FROM {name} WHERE {key} = '{table}'")
            connection.execute(statement, [{"copy": f"{number:024}"} for number in range(1999)])
    in_memory = server.metric("cardhall_tables_in_memory")
    merge(guest, account)
    assert server.metric("cardhall_tables_in_memory") == in_memory
    assert account.get("/api/me/profile")["played"] == 2000
    assert account.look(f"{1998:024}")["you"]["seats"] == [0]
    assert account.look(waiting)["you"]["host"]


@pytest.mark.parametrize("own", ["begun", "given up", "finished"])
def test_a_merge_drops_nothing_finished_and_leaves_closed_standings_as_they_were(hall, own):
    server, _ = hall
    guest, account = server.guest("Guest Gus"), server.account()
    path = challenge(account, "burst")
    guests = finish(guest, path)
    accounts = (finish if own == "finished" else begin)(account, path)
    if own == "given up":
        account.do(accounts, "leave")
    account.post(f"{path}/close")
    before = Client(server).request("GET", f"{path}/results.csv").content
    merge(guest, account)
    assert b"Guest Gus" in before
    assert Client(server).request("GET", f"{path}/results.csv").content == before
    assert account.get(path)["me"]["table"] == (accounts if own == "finished" else guests)
    assert account.get("/api/me")["tables"] == []
    account.post("/api/me/delete", password=PASSWORD)
    assert Client(server).get(path)["standings"] == []


def test_a_ban_frees_every_seat_in_company(hall):
    server, _ = hall
    host, pest = server.account(), server.account()
    waiting, playing = seat_friends([host, pest], ["me", "open", "open", "open"]), seat_friends([host, pest])
    named = server.options["database"]
    place = ["--database", named] if named else ["--data", str(server.data)]
    assert CliRunner().invoke(app, ["admin", "ban", pest.name, *place]).exit_code == 0
    wait_for(lambda: host.look(waiting)["seats"][1]["kind"] == "open")
    assert host.look(playing)["seats"][1]["kind"] == "bot"


def test_strangers_cannot_lock_an_account_out_and_guess_ever_more_slowly(tmp_path):
    with Server(tmp_path, limits={"sign_ins_per_minute": 3}) as server:
        ann = server.account()

        def statuses(address, *passwords):
            headers = {"X-Forwarded-For": address}
            ask = Client(server).request
            return [
                ask(
                    "POST", "/api/sessions", json={"name": ann.name, "password": each}, headers=headers
                ).status_code
                for each in passwords
            ]

        assert statuses("203.0.113.1", "a", "b", "c", PASSWORD) == [401, 401, 401, 429]
        assert statuses("2001:db8::1", "a", "b") + statuses("2001:db8::2", "c", "d") == [401, 401, 401, 429]
        assert statuses("203.0.113.3", "a", "b") == [401, 429]
        assert statuses("203.0.113.4", *[PASSWORD] * 5) == [200] * 5
