"""What a seat or a watcher is sent, and what happens when a link drops."""

import json
import re

import pytest

from tests.support.server import Server, first_legal, play_on, refused, seat_friends
from tests.support.tables import deal

CARD = re.compile(r'"([2-9TJQKA][CDHS])"')
BLIND_NIL = {"blind_nil": 100, "blind_nil_behind": 0}
NORTH, EAST, SOUTH, WEST = range(4)


def cards_in(sent):
    return set(CARD.findall(json.dumps(sent)))


@pytest.fixture(scope="module")
def stacked(tmp_path_factory):
    hands = (
        "4D 2D 3D 5D 6D 8D 5H 2S",
        "7D TD JD QD KD 2H 4S",
        "9D 2C AS KS 3C 4C 5C 6C 7C 8C 9C TC JC",
        "AD 3H 3S",
    )
    with Server(tmp_path_factory.mktemp("stacked"), deals=[deal(*hands)]) as server:
        yield server


def four_at_a_table(server, **options):
    people = [server.guest() for _ in range(4)]
    return seat_friends(people, **options), people


def play(table, people, *moves):
    for move in moves:
        people[people[0].look(table)["to_act"][0]].move(table, move)


def test_nobody_is_sent_a_card_that_they_may_not_see(server):
    table, people = four_at_a_table(server, rules={"max_hands": 1, "nil_exchange": 2}, watchers=True)
    viewers = [*people, server.guest()]
    sockets = [viewer.socket(table) for viewer in viewers]
    for socket in sockets:
        socket.until()
    asides = [[] for _ in viewers]

    def choose(request):
        for viewer, seen in zip(viewers, asides, strict=True):
            seen.append(viewer.look(table))
            if len(seen) % 16 == 1:
                with viewer.socket(table) as rejoined:
                    seen.append(rejoined.until())
        assert cards_in(people[0].get(f"/api/tables/{table}/record")) == set()
        return 0 if request["ask"] == "bid" and request["seat"] == SOUTH else first_legal(request)

    ended = play_on(table, people, choose, until=lambda shown: shown["over"])
    (hand,) = people[0].get(f"/api/tables/{table}/record")["hands"]
    plays_begin = ended["seq"] - 52
    for seat, socket in enumerate(sockets):
        socket.until("table", lambda shown: shown["seq"] >= ended["seq"])
        socket.connection.close()
        own = {*hand["deal"][seat], *hand["passes"][seat ^ 2]} if seat < 4 else set()
        for shown in socket.seen + asides[seat]:
            played = hand["plays"][: max(0, shown["seq"] - plays_begin)]
            assert cards_in(shown) <= own | set(played)
            assert "seed" not in json.dumps(shown)
        assert cards_in(socket.seen) == set(hand["plays"])


def test_rejoining_neither_shows_a_blind_hand_nor_takes_back_a_look(stacked):
    table, people = four_at_a_table(stacked, rules=BLIND_NIL)
    north = people[NORTH]
    for _ in range(2):
        with north.socket(table) as socket:
            assert cards_in([socket.until(), north.look(table), north.do(table, "join")]) == set()
        assert north.look(table)["request"]["ask"] == "blind"
    assert cards_in(people[SOUTH].look(table)) == set()

    north.move(table, False)
    stacked.restart()
    request = north.look(table)["request"]
    assert (request["ask"], len(request["hand"])) == ("bid", 13)
    with refused(400, "not_a_bid"):
        north.move(table, True)


def test_a_second_click_for_the_same_turn_plays_nothing_and_locks_nobody_out(stacked):
    table, people = four_at_a_table(stacked)
    play(table, people, 3, 3, 3, 3, "4D", "7D", "9D", "AD", "3H", "5H", "2H")
    south = people[SOUTH]
    turn = south.look(table)["turn"]
    with south.socket(table) as socket:
        socket.send(type="move", turn=turn, id="first", move="AS")
        socket.send(type="move", turn=turn, id="second", move="KS")
        assert (socket.until("refused")["error"], socket.seen[-1]["id"]) == ("stale_turn", "second")
    assert {"type": "ack", "id": "first"} in socket.seen
    shown = south.look(table)
    assert (shown["view"]["last_trick"]["winner"], "KS" in shown["view"]["hand"]) == (SOUTH, True)

    lead = {"type": "move", "turn": shown["turn"], "id": "third", "move": "KS"}
    with south.socket(table) as dropped:
        dropped.send(**lead)
    with south.socket(table) as socket:
        socket.send(**lead)
        socket.until("ack")
    assert south.look(table)["view"]["trick"] == {"leader": SOUTH, "cards": ["KS"]}


def test_a_dead_link_does_not_keep_the_seat(stacked):
    table, people = four_at_a_table(stacked)
    play(table, people, 3, 3, 3, 3, "4D", "7D")
    south = people[SOUTH]
    with south.socket(table, max_queue=1) as dead, south.socket(table) as reloaded:
        before, after = dead.until(), reloaded.until()
        assert (after["you"]["seats"], after["view"]) == ([SOUTH], before["view"])
        assert (after["view"]["trick"]["cards"], after["view"]["legal"]) == (["4D", "7D"], ["9D"])
        assert [listed["id"] for listed in south.get("/api/me")["tables"]] == [table]

        reloaded.send(type="move", turn=after["turn"], id="trump", move="AS")
        assert reloaded.until("refused")["error"] == "must_follow"
        reloaded.send(type="move", turn=after["turn"], id="follow", move="9D")
        assert reloaded.until()["to_act"] == [WEST]


def test_a_chat_line_leaves_the_turn_and_the_table_as_they_were(stacked):
    table, people = four_at_a_table(stacked)
    with people[NORTH].socket(table) as socket:
        turn = socket.until()["turn"]
        people[EAST].do(table, "chat", text="hurry up")
        socket.until("chat")
        socket.send(type="move", turn=turn, id="bid", move=3)
        socket.until("ack")
    assert [message["type"] for message in socket.seen] == ["table", "chat", "table", "ack"]
