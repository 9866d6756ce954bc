"""Friends, and what a block keeps away."""

from urllib.parse import quote

from tests.support.deals import finish, one_box
from tests.support.server import PASSWORD, Server, befriend, play_on, refused, seat_friends, seat_rated

OPEN = ["me", "open", "open", "open"]


def names(person, key):
    return [other["name"] for other in person.get("/api/friends")[key]]


def test_a_request_is_answered_and_only_friends_see_each_other_online(server):
    ann, bob, cy = (server.account() for _ in range(3))
    for other in (bob, bob, cy):
        ann.post("/api/friends", name=other.name)
    assert [asking["name"] for asking in bob.get("/api/news")["friend_requests"]] == [ann.name]
    assert ann.get("/api/news")["friends"] == []
    cy.call("DELETE", f"/api/friends/{ann.id}")
    bob.post(f"/api/friends/{ann.id}")
    assert (names(ann, "friends"), names(ann, "asked"), names(bob, "asking")) == ([bob.name], [], [])
    assert [friend["online"] for friend in ann.get("/api/news")["friends"]] == [False]
    assert [friend["online"] for friend in bob.get("/api/news")["friends"]] == [True]
    assert ann.name not in str(cy.get("/api/lobby")["online"])
    bob.call("DELETE", f"/api/friends/{ann.id}")
    assert names(ann, "friends") == names(ann, "asked") == []
    for other, code in ((ann, "yourself"), (server.guest(), "guest_friend")):
        with refused(409, code):
            ann.post(f"/api/friends/{other.id}")


def test_friends_have_a_record_and_their_own_daily_standings(server):
    ann, bob, cy = people = [server.account() for _ in range(3)]
    for other in (bob, cy):
        befriend(ann, other)
    winners = play_on(seat_friends(people, rules={"max_hands": 1}), people)["result"]["winners"]
    tally, none = {"won": int(0 in winners), "lost": int(0 not in winners)}, {"won": 0, "lost": 0}
    assert ann.get(f"/api/friends/{bob.id}")["record"] == {"together": none, "against": tally}
    assert ann.get(f"/api/friends/{cy.id}")["record"] == {"together": tally, "against": none}

    finish(ann, "/api/daily/burst")
    assert ann.get("/api/daily/burst")["friends"] == []
    for person in (bob, server.account()):
        finish(person, "/api/daily/burst", one_box)
    rows = ann.get("/api/daily/burst")["friends"]
    assert [(row["rank"], row["name"]) for row in rows] == [(1, bob.name), (2, ann.name)]


def test_nothing_arrives_from_someone_who_is_blocked_and_they_are_not_told(server):
    ann, pest, bob = server.account(), server.account("pe/st?"), server.guest()
    befriend(ann, pest)
    shared, own, theirs = seat_friends([ann, pest, bob]), ann.table(OPEN), pest.table(OPEN)
    path = f"/api/players/{quote(pest.name, safe='')}/block"
    with ann.socket(shared) as anns, bob.socket(shared) as bobs:
        for _ in range(2):
            ann.post(path)
        pest.do(shared, "chat", text="Boo")
        bob.do(shared, "chat", text="Hello")
        assert [socket.until("chat")["lines"][0]["text"] for socket in (anns, bobs)] == ["Hello", "Boo"]
    with ann.socket(shared) as again:
        assert [line["text"] for line in again.until("chat")["lines"]] == ["Hello"]

    assert pest.do(theirs, "invitations", name=ann.name) == {"name": ann.name}
    pest.post(f"/api/friends/{ann.id}")
    pest.post("/api/queue", partner=ann.name)
    news = ann.get("/api/news")
    assert news["invitations"] == news["friend_requests"] == news["friends"] == []
    assert ann.get("/api/queue")["invitations"] == []
    pest.call("DELETE", "/api/queue")
    assert pest.get(f"/api/friends/{ann.id}")["tie"] == "asked"
    assert pest.get("/api/me/export")["blocked"] == []
    with refused(403, "cannot_sit"):
        pest.do(own, "join")

    ann.call("DELETE", path)
    assert names(ann, "asking") == names(ann, "blocked") == []
    assert pest.do(own, "join")["you"]["seats"] == [1]


def test_a_block_follows_a_guest_into_an_account_and_into_the_queue(server):
    ann, guest, pest, *others = server.account(), server.guest(), *(server.account() for _ in range(3))
    ann.post(f"/api/blocks/{guest.id}")
    ann.post(f"/api/blocks/{others[0].id}")
    guest.post("/api/sessions", name=pest.name, password=PASSWORD, bring_guest=True)
    assert pest.name in names(ann, "blocked")
    _, seated = seat_rated([ann, pest, *others])
    assert seated[(seated.index(ann) + 2) % 4] is others[1]


def test_requests_reports_and_tries_at_a_code_are_limited(tmp_path):
    limits = dict.fromkeys(["friend_requests_per_hour", "reports_per_hour", "sign_ins_per_minute"], 1)
    with Server(tmp_path, limits=limits) as server:
        ann, bob = server.account(), server.account()
        guess = {"name": bob.name, "code": "AAAAA", "password": PASSWORD}
        asked = {
            "friends": {"name": bob.name},
            "reports": {"player": bob.id, "reason": "Rude"},
            "recoveries": guess,
        }
        for path, body in asked.items():
            assert ann.request("POST", f"/api/{path}", json=body).status_code in (200, 401)
            with refused(429, "too_fast"):
                ann.post(f"/api/{path}", **body)
