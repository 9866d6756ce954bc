"""What a host can do about who sits where."""

from tests.support.server import PASSWORD, befriend, play_on, refused, seat_friends

OPEN = ["me", "open", "open", "open"]


def sitters(person, table):
    return [seat["name"] or seat["kept_for"] or seat["bot"] for seat in person.look(table)["seats"]]


def test_a_host_arranges_the_seats_and_the_game_waits_for_their_word(server):
    host, ann, bob, cy = server.guest(), server.account(), server.guest(), server.guest()
    table = host.table(OPEN, host_starts=True, public=True)
    host.do(table, "title", title=" <b>금요일\t모임 ")
    host.do(table, "keep", seat=1, name=ann.name.upper())
    with refused(409, "seat_kept"):
        bob.do(table, "join", seat=1)
    for person in (bob, cy):
        person.do(table, "join")
    with refused(409, "table_full"):
        server.guest().do(table, "join")
    with refused(409, "seats_open"):
        host.do(table, "start")
    host.do(table, "swap", seat=1, other=2)
    assert ann.do(table, "join")["status"] == "waiting"
    assert sitters(ann, table) == [host.name, bob.name, ann.name, cy.name]
    assert "<b>금요일 모임" in [listed["title"] for listed in ann.get("/api/lobby")["tables"]]

    host.do(table, "start")
    assert (ann.look(table)["status"], ann.look(table)["title"]) == ("playing", "<b>금요일 모임")
    host.post("/api/me/delete")
    assert ann.look(table)["title"] is None


def test_someone_who_is_removed_cannot_come_back_under_any_name_that_the_hall_can_tie_to_them(server):
    host, pest, account = server.account(), server.guest(), server.account()
    table = host.table(OPEN)
    pest.do(table, "join")
    with refused(409, "nobody_to_remove"):
        host.do(table, "remove", seat=1, player=account.id)
    with refused(409, "remove_self"):
        host.do(table, "remove", seat=0)
    with pest.socket(table) as socket:
        socket.until()
        host.do(table, "remove", seat=1)
        assert socket.until("refused")["error"] == "removed"
    for command in ("join", "chat"):
        with refused(403, "removed"):
            pest.do(table, command, text="Me again")
    pest.post("/api/sessions", name=account.name, password=PASSWORD, bring_guest=True)
    with refused(403, "removed"):
        account.do(table, "join")

    friend = server.account()
    host.do(table, "admits", admits="friends")
    for newcomer, code in ((server.guest(), "accounts_only"), (friend, "friends_only")):
        with refused(403, code):
            newcomer.do(table, "join")
    befriend(host, friend)
    assert friend.do(table, "join")["you"]["seats"] == [1]


def test_in_a_game_under_way_a_bot_takes_the_seat_and_the_rematch_is_closed_to_them_too(server):
    host, ann, pest = people = [server.account() for _ in range(3)]
    table = seat_friends(people, rules={"max_hands": 1})
    for _ in range(2):
        host.do(table, "remove", seat=2)
    assert [host.look(table)["seats"][2][key] for key in ("kind", "removed")] == ["bot", True]
    assert pest.get("/api/me")["tables"] == []
    with refused(403, "removed"):
        pest.do(table, "join")
    play_on(table, [host, ann])
    assert [game["outcome"] for game in pest.get("/api/me/games")["games"]] == ["void"]
    with refused(403, "removed"):
        pest.do(table, "rematch")
    again = ann.do(table, "rematch")["id"]
    with refused(403, "removed"):
        pest.do(again, "join")
