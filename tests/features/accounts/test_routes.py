import sqlite3
import unicodedata
from contextlib import closing
from http.cookies import SimpleCookie

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.burst import changed, stop_and_save
from tests.support.server import PASSWORD, Client, Server, play_on, refused, seat_friends


def sign_in(server, name, password=PASSWORD):
    return Client(server, Client(server).post("/api/sessions", name=name, password=password))


def stored(server):
    with closing(sqlite3.connect(server.data / "hall.db")) as database:
        return "\n".join(database.iterdump())


def test_a_guest_becomes_an_account_and_keeps_their_games(server):
    guest = server.guest()
    table = guest.table(rules={"max_hands": 1})
    play_on(table, [guest])
    assert guest.call("PATCH", "/api/me", json={"name": "잠깐"})["name"] == "잠깐"
    guest.post("/api/accounts", name="김하늘", password="비밀번호는 비밀")

    elsewhere = sign_in(
        server, *(unicodedata.normalize("NFD", text) for text in ("김하늘", "비밀번호는 비밀"))
    )
    profile = elsewhere.get("/api/me/profile")
    assert (profile["id"], profile["guest"], profile["games"][0]["id"]) == (guest.id, False, table)
    assert not any(secret in stored(server) for secret in (guest.token, elsewhere.token, "비밀번호"))
    (exported,) = elsewhere.get("/api/me/export")["games"]
    assert exported["record"]["players"][0] == "김하늘"


def test_nobody_passes_for_an_account(server):
    server.account("Olivia")
    for route in ("/api/accounts", "/api/guests"):
        with refused(409, "name_taken"):
            Client(server).post(route, name="0Iivia", password=PASSWORD)
    with refused(409, "name_taken"):
        server.guest().call("PATCH", "/api/me", json={"name": "Оlivia"})


def test_a_weak_or_wrong_password_is_refused(server):
    with refused(400, "password_length"):
        server.account(password="short")
    for name in (server.account().name, "nobody at all"):
        with refused(401, "wrong_password"):
            sign_in(server, name, "a wild guess")


def test_the_cookie_is_out_of_a_scripts_reach_and_serves_as_the_token(server):
    reply = Client(server).request("POST", "/api/guests", headers={"accept-language": "fr, ko-KR;q=0.8"})
    cookie = reply.headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie
    me = Client(server).call("GET", "/api/me", headers={"cookie": cookie.partition(";")[0]})
    assert me["name"].startswith("손님 ")


def test_signing_out_ends_that_device_and_its_sockets_only(server):
    phone = server.account()
    desk = sign_in(server, phone.name)
    with phone.socket(phone.table(["me", "open", "open", "open"])) as socket:
        socket.until()
        phone.call("DELETE", "/api/sessions")
        with pytest.raises(ConnectionClosed) as closed:
            socket.until()
    assert closed.value.rcvd.code == 4401
    with refused(401, "sign_in_needed"):
        phone.get("/api/me")
    assert desk.get("/api/me")["id"] == phone.id


def test_a_new_password_signs_other_devices_out(server):
    phone = server.account()
    desk = sign_in(server, phone.name)
    with refused(403, "wrong_current_password"):
        desk.post("/api/me/password", old="a wild guess", new="a new password")
    renewed = Client(server, desk.post("/api/me/password", old=PASSWORD, new="a new password"))
    with refused(401):
        phone.get("/api/me")
    with refused(401):
        sign_in(server, phone.name)
    assert renewed.get("/api/me")["id"] == sign_in(server, phone.name, "a new password").id


def test_a_deleted_account_is_gone_and_its_friends_play_on(server):
    ann, bob = server.account("Vanishing"), server.guest()
    table = seat_friends([ann, bob], rules={"max_hands": 1})
    ann.do(table, "chat", text="my last words")
    with refused(403, "wrong_current_password"):
        ann.post("/api/me/delete")
    ann.post("/api/me/delete", password=PASSWORD)

    assert not any(trace in stored(server) for trace in ("Vanishing", "my last words"))
    with refused(401):
        ann.get("/api/me")
    assert play_on(table, [bob])["seats"][0]["name"] is None
    assert [seat["deleted"] for seat in bob.get("/api/me/games")["games"][0]["seats"]] == [True] + [False] * 3
    assert server.account("Vanishing").id != ann.id


def test_a_guests_seat_and_games_come_along_when_they_sign_in(server):
    ann, guest, friend = server.account(), server.guest(), server.guest()
    for person in (ann, guest):
        play_on(
            finished := person.table(["me"], "burst", rules=changed(rounds=1, add={})),
            [person],
            stop_and_save,
        )
    running = seat_friends([guest, friend])
    waiting = guest.table(["me", "open", "open", "open"])
    shared = seat_friends([guest, ann])
    guest.do(running, "chat", text="back in a moment")
    hand = guest.look(running)["view"]["hand"]

    guest.post("/api/sessions", name=ann.name, password=PASSWORD)
    assert guest.get("/api/me")["id"] == guest.id, "a program's guest is left alone"
    guest.post("/api/sessions", name=ann.name, password=PASSWORD, bring_guest=True)
    with refused(401):
        guest.get("/api/me")
    assert {table["id"] for table in ann.get("/api/me")["tables"]} == {running, waiting, shared}
    assert (ann.look(running)["view"]["hand"], ann.look(waiting)["you"]["host"]) == (hand, True)
    assert (friend.look(running)["seats"][0]["name"], ann.look(shared)["you"]["seats"]) == (ann.name, [1])
    exported = ann.get("/api/me/export")
    assert (exported["games"][0]["id"], exported["games"][0]["record"]["players"]) == (finished, [ann.name])
    assert (exported["player"]["played"], exported["chat"][0]["text"]) == (2, "back in a moment")


def visit(server, jar, method, path, **body):
    """As a browser does: one jar for all a host's ports."""
    sent = {"cookie": "; ".join(f"{name}={value}" for name, value in jar.items())} if jar else {}
    reply = Client(server).request(method, path, headers=sent, json=body or None)
    for name, cookie in SimpleCookie(reply.headers.get("set-cookie", "")).items():
        jar[name] = cookie.value
        if cookie["max-age"] == "0":
            del jar[name]
    return reply.json()


def test_two_halls_on_one_host_each_keep_their_guest(server, tmp_path):
    jar = {}
    with Server(tmp_path) as other:
        guests = [visit(hall, jar, "POST", "/api/guests")["player"] for hall in (server, other)]
        assert [visit(hall, jar, "GET", "/api/hall")["me"] for hall in (server, other)] == guests
        visit(other, jar, "DELETE", "/api/sessions")
        assert [visit(hall, jar, "GET", "/api/hall")["me"] for hall in (server, other)] == [guests[0], None]


def test_a_cookie_with_no_port_in_its_name_works_is_renewed_and_ends_with_signing_out(server):
    ann = server.account()
    jar = {"cardhall": ann.token}
    assert visit(server, jar, "GET", "/api/hall")["me"]["id"] == ann.id
    assert jar[f"cardhall-{server.port}"] == ann.token
    visit(server, jar, "POST", "/api/sessions", name=server.account().name, password=PASSWORD)
    visit(server, jar, "DELETE", "/api/sessions")
    about = visit(server, jar, "GET", "/api/hall")
    assert (about["me"], about["signed_out"]) == (None, False)


def test_a_browser_is_told_that_a_new_password_signed_it_out(server):
    ann, jar = server.account(), {}
    visit(server, jar, "POST", "/api/sessions", name=ann.name, password=PASSWORD)
    ann.post("/api/me/password", old=PASSWORD, new="a new password")
    assert visit(server, jar, "GET", "/api/hall")["signed_out"]


def test_a_new_name_shows_at_once_at_the_table(server):
    ann = server.guest("Before")
    with ann.socket(ann.table(["me", "open", "open", "open"])) as socket:
        socket.until()
        ann.call("PATCH", "/api/me", json={"name": "After"})
        socket.until("table", lambda shown: shown["seats"][0]["name"] == "After")
        ann.post("/api/accounts", name="Signed up", password=PASSWORD)
        assert not socket.until("table", lambda shown: shown["seats"][0]["name"] != "After")["seats"][0][
            "guest"
        ]
