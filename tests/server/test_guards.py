"""Limits, and requests that are malformed or come from the wrong place."""

import socket as sockets

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cardhall.hall.errors import TooMany
from cardhall.server.address import OwnNames
from cardhall.server.limits import Rate
from tests.support.server import PASSWORD, Client, Server, play_on, refused, wait_for

WAITING = ["me", "open", "open", "open"]


def test_pages_come_with_a_strict_policy_and_only_hashed_addresses_are_kept_unasked(server):
    page = server.http.get("/t/anything")
    assert "<html" in page.text
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    rules = dict.fromkeys(["/t/anything", "/i18n/ko.json", "/sw.js"], "no-cache")
    rules[f"{server.static}/web/main.js"] = "max-age=31536000, immutable"
    for path, rule in rules.items():
        tag = server.http.get(path).headers["etag"]
        again = server.http.get(path, headers={"if-none-match": tag})
        assert (again.status_code, again.headers["cache-control"]) == (304, rule)


def test_modules_and_catalogues_are_compressed_for_those_who_take_it(server):
    for path in (f"{server.static}/web/main.js", "/i18n/ko.json"):
        packed, plain = (server.http.get(path, headers={"accept-encoding": way}) for way in ("gzip", ""))
        assert packed.content == plain.content
        assert packed.num_bytes_downloaded < 0.6 * plain.num_bytes_downloaded


@pytest.mark.parametrize(
    "path",
    [
        "/api/nothing",
        "/openapi.json",
        "/i18n/fr.json",
        "/static/BUILD/web/%2e%2e/cards.py",
        "/static/BUILD/web/%2e%2e/py.typed",
        "/static/BUILD/web/a%00.js",
        "/api/tables/%00",
        "/api/tables/" + "0" * 24,
        "/api/players/a%00b",
    ],
)
def test_what_is_not_there_is_a_plain_refusal(server, path):
    with refused(404):
        server.guest().get(path.replace("/static/BUILD", server.static))


def test_other_sites_and_other_names_are_refused(server):
    ann = server.guest()
    table = ann.table(WAITING)
    for origin in ("http://elsewhere.invalid", "http://127.0.0.1:1", "null"):
        with refused(403, "foreign_origin"):
            ann.call("POST", f"/api/tables/{table}/leave", headers={"origin": origin})
        with pytest.raises(InvalidStatus, match="403"):
            ann.socket(table, origin=origin)
    with refused(403, "foreign_host"):
        ann.call("GET", "/api/me", headers={"host": "rebound.invalid"})
    with ann.socket(table, origin=server.url) as socket:
        assert socket.until()["status"] == "waiting"


def test_a_public_name_is_answered_only_once_it_is_given():
    names = OwnNames("0.0.0.0", "https://cards.example")
    assert all(map(names.answers_to, ["cards.example", "localhost:1", "192.168.0.5:8052", "[::1]:80"]))
    assert not any(map(names.answers_to, ["", "cards.example.invalid", "127.0.0.1.invalid", "[bad"]))
    assert names.is_own_page("https://cards.example", "10.0.0.2:8052")


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b'{"name": 5}',
        b'{"name": NaN}',
        b'{"name": "\\ud800x"}',
        b"\xff\xfe",
        b"[" * 1010 + b"]" * 1010,
    ],
    ids=range(7),
)
def test_a_malformed_body_is_a_plain_refusal(server, body):
    with refused(400):
        Client(server).call("POST", "/api/guests", content=body)


def test_json_is_read_as_curl_sends_it(server):
    headers = {"content-type": "application/x-www-form-urlencoded"}
    reply = Client(server).call("POST", "/api/guests", content='\ufeff{"name": "민수"}', headers=headers)
    assert reply["player"]["name"] == "민수"


@pytest.mark.parametrize("wrap", [bytes, lambda body: iter([body])], ids=["sized", "chunked"])
def test_a_body_past_the_limit_is_refused(server, wrap):
    with refused(413, "body_too_big"):
        Client(server).call("POST", "/api/guests", content=wrap(b" " * (256 * 1024 + 1)))


def test_a_refusal_speaks_the_readers_language(server):
    reply = Client(server).request("GET", "/api/me", headers={"accept-language": "ko"})
    assert reply.json() == {"error": "sign_in_needed", "message": "로그인하거나 손님으로 시작하세요."}


def test_a_socket_refuses_nonsense_and_hangs_up_on_a_huge_message(server):
    ann = server.guest()
    with ann.socket(ann.table(WAITING)) as socket:
        for nonsense in ("{", "[]", '{"type": "deal"}', '{"type": "move"}', b"\xff", ""):
            socket.connection.send(nonsense)
            assert socket.until("refused")["error"] in ("bad_json", "bad_request")
        socket.send(type="ping")
        socket.until("pong")
        socket.send(type="chat", text="x" * 5000)
        with pytest.raises(ConnectionClosed) as closed:
            socket.until("chat")
    assert closed.value.rcvd.code == 1009


def test_a_rate_is_for_each_key_and_each_window():
    now = [0.0]
    rate = Rate(2, 10, lambda: now[0])
    for key in ("ann", "ann", "bob"):
        rate.charge(key)
    now[0] = 7.5
    with pytest.raises(TooMany, match="Wait 3 seconds"):
        rate.charge("ann")
    now[0] = 10
    rate.charge("ann")


def test_each_limit_is_a_quick_refusal_for_that_player_alone(tmp_path):
    limits = {"requests_per_10s": 40, "unfinished_tables": 2, "chat_per_minute": 1, "sockets": 1}
    with Server(tmp_path, limits=limits) as server:
        ann, bob = server.account(), server.guest()
        first, second = ann.table(WAITING), ann.table(WAITING)
        with refused(429, "too_many_tables"):
            ann.table()
        ann.do(first, "leave")
        ann.table()

        with ann.socket(second) as socket:
            socket.until()
            with ann.socket(second) as extra:
                assert extra.until("refused")["error"] == "too_many_sockets"
            socket.send(type="chat", text="one")
            socket.until("chat")
        with refused(429, "too_fast"):
            ann.do(second, "chat", text="two")

        guesses = [{"name": ann.name.upper(), "password": "a wild guess"}] * 10
        guesses.append({"name": ann.name, "password": PASSWORD})
        replies = [Client(server).request("POST", "/api/sessions", json=guess) for guess in guesses]
        assert [reply.status_code for reply in replies] == [401] * 10 + [429]

        flooded = wait_for(lambda: (reply := ann.request("GET", "/api/me")).is_error and reply)
        assert (flooded.status_code, int(flooded.headers["retry-after"]) <= 11) == (429, True)
        assert bob.get("/api/me")["id"] == bob.id


def test_a_reader_that_has_stalled_delays_nobody_and_is_dropped(tmp_path):
    with Server(tmp_path, limits={"stall_s": 0.5}) as server, sockets.socket() as link:
        ann, watcher = server.guest(), server.guest()
        table = ann.table(watchers=True, rules={"target": 100_000})
        link.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
        link.connect(("127.0.0.1", server.port))

        def is_dropped(shown):
            return shown["turn"] and server.metric("cardhall_stalled_sockets_total")

        with watcher.socket(table, sock=link, max_queue=1) as stalled:
            stalled.until()
            assert play_on(table, [ann], until=is_dropped)["view"]["sheets"]
            assert server.metric("cardhall_sockets") == 0
