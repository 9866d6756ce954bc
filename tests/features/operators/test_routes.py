"""Reports, an operator's acts, recovery codes, and a hall by invitation."""

import time
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.server import PASSWORD, Client, Server, admin, refused, seat_friends, seat_rated, wait_for

OPEN = ["me", "open", "open", "open"]


@pytest.fixture
def hall(tmp_path):
    with Server(tmp_path) as server:
        yield server


def deeds(operator):
    return [(act["deed"], act["about"]) for act in operator.get("/api/operator/log")["acts"]][::-1]


def recover(server, name, code):
    return Client(server).post("/api/recoveries", name=name, code=code, password="a new password")


def test_a_report_has_its_chat_and_table_and_every_act_is_logged(hall):
    ann, pest = hall.guest("Ann"), hall.account("Pest")
    table = seat_friends([ann, pest])
    pest.do(table, "chat", text="<b>Idiot")
    with refused(403, "private_table"):
        hall.guest().post("/api/reports", player=pest.id, reason="Nosy", table=table)
    assert ann.post("/api/reports", player=pest.id, reason="Rude", table=table) == {"has_operator": False}
    pest.do(table, "chat", text="Said afterwards")
    boss = hall.operator("Boss")
    (report,) = boss.get("/api/operator/reports")["reports"]
    assert [line["text"] for line in report["chat"]] == ["<b>Idiot"]
    assert [seat["name"] for seat in report["listing"]["seats"]][:2] == ["Ann", "Pest"]
    assert "Rude" not in pest.request("GET", "/api/me/export").text

    (found,) = boss.get("/api/operator/members?name=pes")["members"]
    member = f"/api/operator/members/{found['id']}"
    with pest.socket(table) as socket:
        boss.post(f"{member}/mute", hours=24)
        socket.send(type="chat", text="Still here")
        assert socket.until("refused")["error"] == "muted"
    boss.post(f"{member}/mute", hours=0)
    pest.do(table, "chat", text="Sorry")
    with refused(409, "name_taken"):
        boss.post(f"{member}/name", name="B0ss")
    boss.post(f"{member}/name", name="Member 2")
    assert ann.look(table)["seats"][1]["name"] == "Member 2"
    boss.post(f"{member}/ban", banned=True)
    wait_for(lambda: ann.look(table)["seats"][1]["left"])
    assert boss.get("/api/news")["open_reports"] == 0
    boss.post(f"/api/operator/tables/{table}/close")
    assert ann.look(table)["status"] == "closed"
    admin(hall, "unban", "Member 2")
    with refused(403, "is_operator"):
        boss.post(f"/api/operator/members/{boss.id}/reset")

    about_pest = [(deed, "Member 2") for deed in ("mute", "unmute", "rename", "ban")]
    assert deeds(boss) == [("appoint", "Boss"), *about_pest, ("close_table", "Ann"), ("unban", "Member 2")]
    session = Client(hall).post("/api/sessions", name="Member 2", password=PASSWORD)
    Client(hall, session).post("/api/me/delete", password=PASSWORD)
    assert "Pest" not in str(boss.get("/api/operator/log"))
    admin(hall, "operator", "Boss", "--remove")
    with refused(403, "operator_only"):
        deeds(boss)


def test_closing_a_rated_game_voids_it_and_frees_its_players(hall):
    table, people = seat_rated([hall.account() for _ in range(4)])
    hall.operator().post(f"/api/operator/tables/{table}/close")
    assert {person.get("/api/me/games")["games"][0]["outcome"] for person in people} == {"void"}
    assert people[0].post("/api/queue")["state"] == "waiting"


def test_a_recovery_code_works_once_however_it_is_typed_and_is_stored_as_a_hash(hall):
    ann = hall.account("Ann")
    code = ann.session["recovery_code"]
    stored = b"".join(file.read_bytes() for file in hall.data.glob("hall.db*"))
    assert code.encode() not in stored and code.replace("-", "").encode() not in stored
    with refused(401, "wrong_recovery_code"):
        recover(hall, hall.account().name, code)
    with refused(400, "password_length"):
        Client(hall).post("/api/recoveries", name="Ann", code=code, password="short")
    fresh = recover(hall, "ann", f" {code.lower().replace('-', ' ').replace('0', 'O')}\n")
    with refused(401, "sign_in_needed"):
        ann.get("/api/me")
    with refused(401, "wrong_recovery_code"):
        recover(hall, "Ann", code)
    renewed = Client(hall, fresh).post("/api/me/recovery-code", password="a new password")
    with refused(401, "wrong_recovery_code"):
        recover(hall, "Ann", fresh["recovery_code"])
    assert recover(hall, "Ann", renewed["recovery_code"])["player"]["id"] == ann.id


def test_an_operators_link_works_once_within_a_day_and_leaves_the_accounts_own_code(hall):
    boss, ann, bob = hall.operator(), hall.account(), hall.account()
    anns, bobs = (
        urlsplit(boss.post(f"/api/operator/members/{person.id}/reset")["link"]).fragment
        for person in (ann, bob)
    )
    assert recover(hall, ann.name, anns)["token"]
    hall.options["later_s"] = 25 * 60 * 60
    hall.restart()
    for person, code in ((ann, anns), (bob, bobs)):
        with refused(401, "wrong_recovery_code"):
            recover(hall, person.name, code)
    assert recover(hall, bob.name, bob.session["recovery_code"])["token"]


def test_a_hall_by_invitation_lets_in_only_those_with_a_link(hall):
    boss, stranger = hall.operator(), Client(hall)
    boss.post("/api/operator/hall", name="<i>Club", notice="", by_invitation=True)
    assert stranger.get("/api/hall")["signboard"] == {
        "name": "<i>Club",
        "notice": None,
        "by_invitation": True,
    }
    for path in ("/api/lobby", "/api/leaderboard", f"/api/players/{boss.name}", "/api/daily/burst"):
        with refused(401, "by_invitation"):
            stranger.get(path)
    for caller, status in ((stranger, 401), (boss, 403)):
        with refused(status, "by_invitation"):
            caller.post("/api/guests")

    def invitation():
        return parse_qs(urlsplit(boss.post("/api/operator/passes", uses=1)["link"]).query)["invitation"][0]

    def sign_up(name, code):
        return stranger.post("/api/accounts", name=name, password=PASSWORD, invitation=code)

    revoked = invitation()
    boss.call("DELETE", f"/api/operator/passes/{boss.get('/api/operator/passes')['passes'][0]['id']}")
    code = invitation()
    with refused(409, "name_taken"):
        sign_up(boss.name, code)
    assert sign_up("Ann", code)["token"] and stranger.post("/api/sessions", name="Ann", password=PASSWORD)
    for spent, why in ((code, "invitation_spent"), (revoked, "invitation_spent"), (None, "by_invitation")):
        with refused(403, why):
            sign_up("Bob", spent)


def test_a_ban_and_a_block_reach_a_second_node_within_two_seconds(postgres, tmp_path):
    """By the ticks that a real hall has."""
    options = {"database": postgres.new_database(), "limits": {"tick_s": 1}}
    with Server(tmp_path, **options) as one, Server(tmp_path, **options) as two:
        boss, ann, pest, bob = one.operator(), *(one.account() for _ in range(3))
        table = seat_friends([ann, pest, bob])
        with ann.on(two).socket(table) as anns, pest.on(two).socket(table) as pests:
            anns.until()
            ann.post(f"/api/blocks/{pest.id}")
            for person in (pest, bob):
                person.on(two).do(table, "chat", text="Hello")
            assert [line["player"] for line in anns.until("chat")["lines"]] == [bob.id]
            with refused(403, "cannot_sit"):
                pest.on(two).do(ann.table(OPEN), "join")

            boss.post(f"/api/operator/members/{pest.id}/ban", banned=True)
            banned_at = time.time()
            with refused(401):
                pest.on(two).get("/api/me")
            assert pests.until("refused")["error"] == "sign_in_needed"
            freed = anns.until("table", lambda shown: shown["seats"][1]["left"])
            assert freed["now"] - banned_at < 2
