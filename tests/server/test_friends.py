"""Invitations, watchers, chat and rematches."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.server import Client, play_on, refused, seat_friends


def kinds(shown):
    return [seat["kind"] for seat in shown["seats"]]


def test_friends_pick_seats_and_the_host_fills_the_rest(server):
    ann, bob = server.guest(), server.guest()
    table = ann.table(["me", "open", "open", "open"])
    assert bob.look(table)["share_url"] == f"{server.url}/t/{table}"
    assert "<svg" in ann.request("GET", f"/api/tables/{table}/qr.svg").text

    bob.do(table, "join", seat=1)
    assert kinds(bob.do(table, "join", seat=2)) == ["person", "open", "person", "open"]
    with refused(409, "seat_taken"):
        bob.do(table, "join", seat=0)
    with refused(400, "no_such_seat"):
        bob.do(table, "join", seat=-1)
    with refused(403, "host_only"):
        bob.do(table, "fill")
    with refused(409, "seat_taken"):
        ann.do(table, "seats", seat=2, bot="casual")

    ann.do(table, "seats", seat=1, bot="casual")
    ann.do(table, "leave")
    bob.do(table, "fill", bot="beginner")
    shown = bob.look(table)
    assert shown["status"] == "playing"
    assert [seat["bot"] for seat in shown["seats"]] == ["beginner", "casual", None, "beginner"]
    with refused(409, "table_started"):
        ann.do(table, "join")


def test_of_many_who_reach_for_one_seat_one_gets_it(server):
    table = server.guest().table(["me", "open", "open", "open"])
    rivals = [server.guest() for _ in range(6)]
    with ThreadPoolExecutor(6) as threads:
        replies = threads.map(
            lambda p: p.request("POST", f"/api/tables/{table}/join", json={"seat": 1}), rivals
        )
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 5


def test_the_lobby_lists_public_tables_until_they_close(server):
    ann = server.guest("Host")
    public, private = (ann.table(["me", "open", "open", "casual"], public=flag) for flag in (True, False))
    listed = {table["id"]: table for table in Client(server).get("/api/lobby")["tables"]}
    assert private not in listed
    assert [seat["name"] or seat["bot"] for seat in listed[public]["seats"]] == ["Host", None, None, "casual"]
    ann.do(public, "leave")
    assert public not in [table["id"] for table in ann.get("/api/lobby")["tables"]]


def test_a_private_table_shuts_strangers_out_when_it_starts(server):
    ann, eve = server.guest(), server.guest()
    table = ann.table(["me", "open", "open", "open"])
    with eve.socket(table) as socket:
        socket.until()
        ann.do(table, "fill")
        with pytest.raises(ConnectionClosed) as closed:
            socket.until()
    assert closed.value.rcvd.code == 4403
    for path in ("", "/record", "/qr.svg"):
        with refused(403):
            eve.get(f"/api/tables/{table}{path}")
    for command in ("chat", "hint", "undo", "finish", "leave", "rematch", "fill"):
        with refused(403):
            eve.do(table, command, text="hello")


def test_nobody_moves_for_another_seat(server):
    people = [server.guest() for _ in range(4)]
    table, watcher = seat_friends(people, watchers=True), server.guest()
    seat = watcher.look(table)["to_act"][0]
    turn = people[seat].look(table)["turn"]
    for intruder, code in ((people[seat ^ 2], "not_your_seat"), (watcher, "not_seated")):
        with refused(403, code):
            intruder.do(table, "moves", turn=turn, id="x", move=3)
    with refused(401):
        Client(server).do(table, "moves", turn=turn, id="x", move=3)
    assert people[seat].look(table)["turn"] == turn


@pytest.mark.parametrize("allowed", [True, False])
def test_help_among_friends_is_the_hosts_choice(server, allowed):
    people = [server.guest() for _ in range(4)]
    table = seat_friends(people, help=allowed)
    player = people[people[0].look(table)["to_act"][0]]
    assert player.request("POST", f"/api/tables/{table}/hint").status_code == (200 if allowed else 403)
    assert player.look(table)["assisted"] == allowed


def test_chat_stays_text_and_is_there_after_a_reload(server):
    ann, bob = server.guest("<b>안</b>"), server.guest()
    table = seat_friends([ann, bob])
    said = "<script>'; DROP TABLE chat; -- {0} %s 안녕 👩‍👧"
    with ann.socket(table) as socket:
        socket.send(type="chat", text=f" {said}\0\n")
        socket.until("chat")
    bob.do(table, "chat", phrase="thanks")
    for body in ({"text": "x" * 301}, {"text": " "}, {"phrase": "rude"}):
        with refused(400):
            bob.do(table, "chat", **body)
    with bob.socket(table) as socket:
        lines = socket.until("chat")["lines"]
    heard = [(line["name"], line["seat"], line["text"] or line["phrase"]) for line in lines]
    assert heard == [("<b>안</b>", 0, said), (bob.name, 1, "thanks")]


def test_a_rematch_brings_everyone_to_one_table_in_their_old_seats(server):
    ann, bob, cy = people = [server.guest() for _ in range(3)]
    table = seat_friends(people, rules={"max_hands": 1})
    with refused(409, "game_not_over"):
        ann.do(table, "rematch")
    assert "with_friends" in play_on(table, people)["achievements"]
    with ThreadPoolExecutor(3) as threads:
        (again,) = set(threads.map(lambda person: person.do(table, "rematch")["id"], [cy, bob, cy]))
    assert ann.look(table)["rematch"] == again == ann.do(table, "rematch")["id"]
    shown = ann.look(again)
    assert (shown["status"], shown["rules"]) == ("playing", {"max_hands": 1})
    assert [seat["player"] for seat in shown["seats"]] == [ann.id, bob.id, cy.id, None]
