"""The operator's commands, run against a server that is up."""

import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed

from cardhall.cli import app
from cardhall.i18n import Refusal
from tests.support.server import PASSWORD, Client, Server, admin, first_legal, play_on, refused, wait_for


def sign_in(server, name, password=PASSWORD):
    return Client(server).post("/api/sessions", name=name, password=password)["player"]["id"]


def test_reset_password(server):
    ann = server.account()
    assert sign_in(server, ann.name, admin(server, "reset-password", ann.name)["password"]) == ann.id
    with refused(401):
        ann.get("/api/me")
    with pytest.raises(Refusal, match="No account"):
        admin(server, "reset-password", "nobody at all")


def test_ban_and_unban(server):
    eve = server.account()
    with eve.socket(eve.table(["me", "open", "open", "open"])) as socket:
        socket.until()
        admin(server, "ban", eve.name)
        assert socket.until("refused")["error"] == "sign_in_needed"
    with refused(403, "banned"):
        sign_in(server, eve.name)
    with refused(404):
        Client(server).get(f"/api/players/{eve.name}")
    admin(server, "unban", eve.name)
    assert sign_in(server, eve.name) == eve.id


def test_a_running_server_is_backed_up_and_restored(tmp_path):
    with Server(tmp_path) as server:
        ann = server.account()
        table = ann.table(rules={"max_hands": 1})
        then = ann.my_turn(table)
        assert admin(server, "backup", tmp_path / "then")["rows"]["tables"] == 1
        ann.move(table, first_legal(then["request"]))
        ann.my_turn(table)
        latecomer = server.guest()

        with ann.socket(table) as socket:
            socket.until()
            admin(server, "restore", tmp_path / "then", "--replace")
            with pytest.raises(ConnectionClosed):
                socket.until()
        assert ann.look(table)["request"] == then["request"]
        with refused(401):
            latecomer.get("/api/me")
        assert play_on(table, [ann])["over"]


def test_a_game_begun_on_sqlite_is_finished_on_postgresql(tmp_path, postgres):
    database = postgres.new_database()
    with Server(tmp_path) as small:
        ann = small.account()
        table = ann.table(rules={"max_hands": 1})
        then = ann.my_turn(table)
        with pytest.raises(Refusal, match="Stop it first"):
            admin(small, "move", database)
    admin(small, "move", database)
    with Server(tmp_path / "large", database=database) as large:
        assert ann.on(large).look(table)["request"] == then["request"]
        assert play_on(table, [ann.on(large)])["over"]


def test_a_mistyped_folder_is_not_made_into_an_empty_hall(tmp_path):
    result = CliRunner().invoke(
        app, ["admin", "backup", str(tmp_path / "b"), "--data", str(tmp_path / "typo")]
    )
    assert (result.exception.code, list(tmp_path.iterdir())) == ("no_hall", [])


def test_purge_deletes_only_when_told_to_and_spares_a_guest_who_came_back(tmp_path):
    def sql(statement):
        with closing(sqlite3.connect(server.data / "hall.db", isolation_level=None)) as hall:
            return hall.execute(statement).fetchall()

    with Server(tmp_path) as server:
        away, back = server.guest(), server.guest()
        server.restart()
        sql("UPDATE players SET created_at = 0")
        sql("DELETE FROM visits")
        back.get("/api/me")
        wait_for(lambda: sql("SELECT * FROM visits"))
        assert admin(server, "purge", "--idle-days", 30) == {"guests": 1, "tables": 0, "deleted": False}
        assert admin(server, "purge", "--idle-days", 30, "--yes") == {
            "guests": 1,
            "tables": 0,
            "deleted": True,
        }
        assert back.get("/api/me")["id"] == back.id
        with refused(401):
            away.get("/api/me")
