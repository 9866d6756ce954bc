"""Input that is too long, too deep or of the wrong shape."""

import json
import re
import unicodedata
from http.client import HTTPConnection

import pytest

from cardhall.hall import text
from cardhall.hall.chat import remark
from cardhall.hall.players import clean_name, name_key
from cardhall.i18n import Refusal
from tests.support.server import Client, Server, refused
from tests.support.tables import Dealer

ACCENTS = "a" + "\u0301" * 65_000 + "\u0316" * 65_000


def test_long_text_is_never_normalised(monkeypatch):
    table, normalize = Dealer().table, unicodedata.normalize

    def only_short(form, typed):
        assert len(typed) < 2000
        return normalize(form, typed)

    monkeypatch.setattr(unicodedata, "normalize", only_short)
    assert (name_key(ACCENTS), text.composed(ACCENTS, 200, "NFKC")) == ("", None)
    for work in (lambda: clean_name(ACCENTS), lambda: remark(table, "ann", ACCENTS, None)):
        with pytest.raises(Refusal, match="characters"):
            work()


def test_every_field_that_is_normalised_refuses_a_flood_of_accents(server):
    ann = server.account()
    for path, body, status, code in [
        ("/api/accounts", {"name": "Flood", "password": ACCENTS}, 400, "password_length"),
        ("/api/sessions", {"name": ann.name, "password": ACCENTS}, 401, "wrong_password"),
        ("/api/me/delete", {"password": ACCENTS}, 403, "wrong_current_password"),
        ("/api/guests", {"name": ACCENTS}, 400, "bad_request"),
        (f"/api/tables/{ann.table()}/chat", {"text": ACCENTS}, 400, "chat_length"),
    ]:
        with refused(status, code):
            ann.call("POST", path, content=json.dumps(body, ensure_ascii=False))


def test_the_longest_password_still_opens_however_it_is_composed(server):
    password = "ᾂ" * 200
    name = server.account(password=password).name
    assert Client(server).post("/api/sessions", name=name, password=unicodedata.normalize("NFD", password))


@pytest.mark.parametrize("kind", ["application/json", "application/x+json", "APPLICATION/X+JSON; a=b"])
@pytest.mark.parametrize(
    ("password", "code"),
    [('"long enough \\ud800"', "bad_json"), ("[" * 990 + "]" * 990, "json_too_deep")],
    ids=range(2),
)
def test_half_a_character_and_deep_nesting_are_refused_under_any_name_for_json(server, kind, password, code):
    body = f'{{"name": "Half", "password": {password}}}'
    with refused(400, code):
        Client(server).call("POST", "/api/accounts", content=body, headers={"content-type": kind})


@pytest.mark.parametrize(
    ("body", "english"),
    [
        ([], "Cannot use the request's body: it must be a JSON object."),
        ({"seats": []}, 'Cannot use "game": it is required.'),
        ({"game": 1}, 'Cannot use "game": it must be text.'),
        ({"game": "x" * 201}, 'Cannot use "game": its length may be at most 200.'),
        ({"game": "x", "seats": 1}, 'Cannot use "seats": it must be a list.'),
        ({"game": "x", "seats": [], "clock": 1}, 'Cannot use "clock": it must be at least 5.'),
        ({"game": "x", "seats": [], "help": 1}, 'Cannot use "help": it must be true or false.'),
        (
            {"game": "x", "seats": [], "pace": 1},
            """Cannot use "pace": it must be one of 'instant', 'fast', 'normal', 'slow'.""",
        ),
    ],
)
def test_a_field_of_the_wrong_shape_is_explained_wholly_in_each_language(server, body, english):
    ann = server.guest()
    said = [ann.request("POST", f"/api/tables?lang={code}", json=body).json() for code in ("en", "ko")]
    assert said[0] == {"error": "bad_request", "message": english}
    assert not re.search("[A-Za-z]", re.sub(r"""(["']).*?\1|JSON|true|false""", "", said[1]["message"]))


def test_a_body_that_stalls_is_refused_as_something_to_send_again(tmp_path):
    with Server(tmp_path, limits={"body_s": 0.2}) as server:
        link = HTTPConnection("127.0.0.1", server.port)
        link.request("POST", "/api/me/offline-games", b'{"id": ', {"content-length": "100"})
        reply = link.getresponse()
        assert (reply.status, json.load(reply)["error"]) == (408, "body_stalled")
        link.close()
