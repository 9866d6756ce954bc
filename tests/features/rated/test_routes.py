"""The queue, the rating, clocks and leavers."""

import sqlite3
import time
from contextlib import closing
from operator import itemgetter

import pytest

from tests.support.server import Client, Server, play_on, refused, seat_friends, seat_rated, wait_for
from tests.support.tables import ALL_SPADES, deal

ONE_HAND = {"max_hands": 1}
AWAY_S = 2


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("rated"), rated_rules=ONE_HAND) as server:
        yield server


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("away"), rated_rules=ONE_HAND, limits={"away_s": AWAY_S}) as server:
        yield server


@pytest.fixture
def attend():
    """Keeps people present, by a socket to a table of their own."""
    sockets = []

    def connect(*people):
        sockets.extend(person.socket(person.table(["me", "open", "open", "open"])) for person in people)
        return sockets[-len(people) :]

    yield connect
    for socket in sockets:
        socket.connection.close()


def accounts(server):
    return [server.account() for _ in range(4)]


def ratings(people):
    return [round(person.get("/api/me")["rating"], 2) for person in people]


def test_four_accounts_go_from_the_queue_to_changed_ratings(hall):
    first, *_ = people = accounts(hall)
    standing = first.post("/api/queue")
    assert (standing["state"], standing["waiting"], standing["others"]) == ("waiting", 1, 0)
    table, people = seat_rated(people)
    shown = first.look(table)
    assert (shown["rated"], shown["clock"], first.post("/api/queue")["table"]) == (True, 30, table)
    with refused(403, "no_help"):
        first.do(table, "hint")
    with refused(403, "phrases_only"):
        first.do(table, "chat", text="lead a heart")
    with refused(403, "phrases_only"):
        hall.guest().do(table, "chat", phrase="oops")
    first.do(table, "chat", phrase="good_luck")

    ended = play_on(table, people)
    expected = [0.9 * (seat in ended["result"]["winners"]) for seat in range(4)]
    assert ratings(people) == [round(line["rating"], 2) for line in ended["ratings"]] == expected
    winner = people[ended["result"]["winners"][0]]
    private = winner.table(rules=ONE_HAND)
    play_on(private, [winner])
    profile = Client(hall).get(f"/api/players/{winner.name.upper()}")
    assert ([game["id"] for game in profile["games"]], len(profile["history"])) == ([table], 1)
    assert winner.name in [leader["name"] for leader in winner.get("/api/leaderboard")["players"]]
    assert first.get("/api/queue")["state"] == "idle"
    assert not first.look(first.do(table, "rematch")["id"])["rated"]


def test_a_guest_cannot_queue(hall):
    with refused(403, "account_needed"):
        hall.guest().post("/api/queue")


def test_a_game_among_friends_never_moves_a_rating(hall):
    people = accounts(hall)
    assert play_on(seat_friends(people, rules=ONE_HAND, rated=True), people)["ratings"] is None
    assert ratings(people) == [0, 0, 0, 0]


def test_twenty_wins_against_bots_never_move_a_rating(tmp_path):
    with Server(tmp_path, deals=[deal(ALL_SPADES)]) as server:
        ann = server.account()
        for _ in range(20):
            table = ann.table(rules=ONE_HAND, rated=True)
            ann.move(table, 10)
            ann.my_turn(table)
            ann.do(table, "finish")
        profile = ann.get("/api/me/profile")
    assert [profile[key] for key in ("won", "rated_played", "rating", "rank")] == [20, 0, 0, None]
    assert "wins_10" in [achievement["id"] for achievement in profile["achievements"]]


def test_partners_who_queue_together_sit_together_and_gain_nothing_by_quitting(hall):
    ann, bob, *others = accounts(hall)
    assert not ann.post("/api/queue", partner=bob.name)["partner_ready"]
    assert bob.get("/api/queue")["invitations"] == [ann.name]
    assert bob.post("/api/queue", partner=ann.name)["partner_ready"]
    for person in others:
        person.post("/api/queue")
    table = wait_for(lambda: ann.get("/api/queue")["table"])
    assert ann.look(table)["you"]["seats"][0] ^ 2 == bob.look(table)["you"]["seats"][0]
    ann.do(table, "leave")
    assert ratings([ann, bob, *others]) == [0, 0, 1.1, 1.1]
    assert ann.get("/api/me")["tables"] == []
    profile = bob.get("/api/me/profile")
    assert (profile["games"][0]["outcome"], profile["played"]) == ("void", 0)
    status = bob.post("/api/queue", partner=ann.name)
    assert status["partner_blocked_until"] == ann.get("/api/queue")["blocked_until"] > status["now"]
    bob.call("DELETE", "/api/queue")


def test_a_ticket_lapses_when_nobody_asks_after_it(tmp_path):
    with Server(tmp_path, limits={"ticket_s": 0.5}) as server:
        ann = server.account()
        ann.post("/api/queue")
        wait_for(lambda: Client(server).get("/api/queue/size")["waiting"] == 0)
        assert itemgetter("state", "lapsed")(ann.get("/api/queue")) == ("idle", True)
        assert not ann.call("DELETE", "/api/queue")["lapsed"]
        assert ann.get("/api/hall")["rated"]["ticket_s"] == 0.5


def test_signing_out_leaves_the_queue(hall):
    ann = hall.account()
    ann.post("/api/queue")
    ann.call("DELETE", "/api/sessions")
    assert Client(hall).get("/api/queue/size")["waiting"] == 0


def test_one_who_walks_away_is_counted_down_loses_double_and_keeps_nobody_waiting(impatient, attend):
    people = accounts(impatient)
    rich, link = people[0], attend(*people)[0]
    with closing(sqlite3.connect(impatient.data / "hall.db")) as database, database:
        database.execute("UPDATE players SET rating = 5 WHERE id = ?", [rich.id])
    table, people = seat_rated(people)
    seat = people.index(rich)
    with people[seat ^ 2].socket(table) as socket:
        link.connection.close()
        counting = socket.until("table", lambda shown: shown["seats"][seat]["leaves_at"])
        left = socket.until("table", lambda shown: shown["cause"]["type"] == "left")
    assert counting["now"] < counting["seats"][seat]["leaves_at"] <= left["now"]
    assert (left["seats"][seat]["kind"], left["ratings"][seat]["change"]) == ("bot", -2)

    settled, stayers = ratings(people), [person for person in people if person is not rich]
    assert sorted(settled) == [0.3, 1.1, 1.1, 3]
    with refused(403, "leaver_wait"):
        rich.post("/api/queue")
    assert rich.do(table, "join")["you"]["seats"] == []
    for person in stayers:
        assert person.get("/api/queue")["state"] == "idle"
    for person in stayers[1:]:
        person.do(table, "leave")
    assert (stayers[0].look(table)["clock"], ratings(people)) == (None, settled)


def test_a_request_that_no_page_repeats_is_presence_and_ends_the_countdown(tmp_path):
    with Server(tmp_path, limits={"blink_s": 1}) as server:
        ann, bob = server.guest(), server.guest()
        table = seat_friends([ann, bob])
        with ann.socket(table) as socket:
            counting = socket.until("table", lambda shown: shown["seats"][1]["leaves_at"])
            assert 30 < counting["seats"][1]["leaves_at"] - counting["now"] <= 90
            wait_for(lambda: bob.get("/api/me/games") and ann.look(table)["seats"][1]["leaves_at"] is None)
            assert not socket.until("table", lambda shown: not shown["seats"][1]["leaves_at"])["seats"][1][
                "left"
            ]


def test_a_friend_who_was_replaced_may_take_the_seat_back(impatient, attend):
    ann, bob = impatient.guest(), impatient.guest()
    attend(ann)
    table = seat_friends([ann, bob], rules=ONE_HAND)
    ann.until(table, lambda shown: shown["seats"][1]["left"])
    play_on(table, [ann], until=lambda shown: shown["view"]["last_trick"])
    attend(bob)
    assert bob.look(table)["you"]["can_return"]
    assert {listed["id"]: listed["can_return"] for listed in bob.get("/api/me")["tables"]}[table]
    assert bob.do(table, "join")["you"]["seats"] == [1]
    assert play_on(table, [ann, bob])["over"]


def test_a_game_that_one_has_chosen_to_leave_is_not_offered_to_continue(impatient, attend):
    ann, bob, cy = people = [impatient.guest() for _ in range(3)]
    attend(ann)
    table = seat_friends(people)
    cy.do(table, "leave")
    ann.until(table, lambda shown: shown["seats"][1]["left"])
    assert [len(person.get("/api/me")["tables"]) for person in (bob, cy)] == [1, 0]
    bob.do(table, "leave")
    assert bob.get("/api/me")["tables"] == []


def test_nobody_leaves_a_solo_table_or_one_that_all_have_left(impatient, attend):
    ann, bob, cy, di = (impatient.guest() for _ in range(4))
    attend(di)
    solo, shared = ann.table(clock=5, watchers=True), seat_friends([ann, bob], watchers=True)
    control = seat_friends([di, cy])
    di.until(control, lambda shown: shown["seats"][1]["left"])
    assert not any(seat["left"] for table in (solo, shared) for seat in di.look(table)["seats"])


def test_a_bot_makes_the_one_move_when_a_clock_runs_out_and_three_running_is_leaving(tmp_path):
    with Server(tmp_path, limits={"rated_clock_s": 0.2}) as server:
        table, people = seat_rated(accounts(server))
        with people[0].socket(table) as socket:
            assert socket.until()["deadline"]
            left = socket.until("table", lambda shown: shown["cause"]["type"] == "left")
        moves = [shown["cause"] for shown in socket.seen if shown["cause"]["type"] == "move"]
        assert {move["by"] for move in moves} == {"clock"}
        assert (left["seq"], len(left["view"]["trick"]["cards"])) == (2 + 8 + 1, 0)
        (leaver,) = left["cause"]["seats"]
        assert [round(left["ratings"][(leaver + n) % 4]["change"], 2) for n in range(4)] == [0, 1.1, 0.3, 1.1]


def test_an_outage_makes_nobody_a_leaver(tmp_path):
    with Server(tmp_path, limits={"away_s": 4, "rated_clock_s": 3}) as server:
        table, people = seat_rated(accounts(server))
        before = people[0].look(table)
        server.kill()
        time.sleep(max(4, before["deadline"] - time.time()))
        back_at = time.time()
        server.start()
        after = people[0].look(table)
        assert (after["seq"], after["ratings"]) == (before["seq"], None)
        assert after["deadline"] > back_at + 3
        counting = people[0].until(table, lambda shown: shown["seats"][1]["leaves_at"])
        assert counting["seats"][1]["leaves_at"] > back_at + 4
