"""The daily deal."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from cardhall.burst import load_ruleset
from cardhall.burst.solver.values import solve
from cardhall.features.duplicate.rules.deals import GRACE_S
from cardhall.spades import read_record
from tests.server.test_secrets import cards_in
from tests.support.deals import after_hands, begin, finish, one_box, record, simply
from tests.support.server import PASSWORD, Client, Server, play_on, refused, wait_for

SPADES, BURST = "/api/daily/spades", "/api/daily/burst"
DAY_S = 24 * 60 * 60


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("daily")) as server:
        yield server


@pytest.fixture(scope="module")
def finisher(hall):
    ann = hall.account("Ann")
    return ann, finish(ann, SPADES)


def with_bots(person, path):
    return wait_for(
        lambda: (own := person.get(path)["me"]) and None not in own["bots"].values() and own, every=0.2
    )


def points(bids, taken):
    """From the rules, by other means: nobody here bids nil but a bot, and a bag is worth 1 - 10."""
    nils = sum(100 if tricks == 0 else -100 for bid, tricks in zip(bids, taken, strict=True) if bid == 0)
    stray = sum(tricks for bid, tricks in zip(bids, taken, strict=True) if bid == 0)
    over = sum(taken) - stray - sum(bids)
    return nils - 9 * stray + (10 * sum(bids) - 9 * over if over >= 0 else -10 * sum(bids))


def test_six_hands_are_each_scored_from_nothing_and_compared_with_the_bots(hall, finisher):
    ann, table = finisher
    hands = read_record(record(ann, table)).game.hands
    margins = [points(h.bids[::2], h.taken[::2]) - points(h.bids[1::2], h.taken[1::2]) for h in hands]
    own = with_bots(ann, SPADES)
    assert [hand.standing.scores for hand in hands] == [(0, 0)] * 6
    assert ([part["score"] for part in own["parts"]], own["score"]) == (margins, sum(margins))
    assert own["bots"]["strong"] == sum(part["bots"]["strong"] for part in own["parts"]) > own["score"]
    assert own["worst_part"] == min(range(6), key=lambda number: own["parts"][number]["edge"])
    assert [seat["bot"] for seat in ann.look(table)["seats"]] == [None, "strong", "strong", "strong"]

    public = Client(hall).get(SPADES)
    assert {"name": "Ann", "score": sum(margins)}.items() <= public["standings"][0].items()
    heading, squares, link = own["share"].splitlines()
    assert (heading, link) == (f"Cardhall · Spades · {public['date']}", f"{hall.url}/daily/spades")
    assert (len(squares.split()[0]), squares.split()[1:]) == (6, [str(own["score"]), "points"])
    assert ann.get("/api/me")["daily"]["spades"] == {
        "date": public["date"],
        "state": "finished",
        "table": table,
        "score": own["score"],
        "streak": 1,
    }
    assert (begin(ann, SPADES), ann.get("/api/me/profile")["played"]) == (table, 0)


def test_nobody_learns_a_card_or_a_hands_score_before_playing_it(hall, finisher):
    ann, anns = finisher
    bob = hall.account()
    deal_set = ann.look(anns)["deal_set"]
    tomorrow = date.fromisoformat(ann.get(SPADES)["date"]) + timedelta(days=1)
    with refused(404, "no_such_day"):
        begin(bob, SPADES, date=str(tomorrow))

    table = begin(bob, SPADES)
    for played in (0, 1):
        shown = play_on(table, [bob], simply, until=after_hands(played))
        assert (shown["request"]["scores"], shown["help"], shown["you"]["can_undo"]) == ([0, 0], False, False)
        assert len(record(bob, table)["hands"]) == played
        lists = [
            SPADES,
            f"/api/deal-sets/{deal_set}",
            f"{SPADES}/days",
            "/api/me",
            "/api/me/export",
            "/api/lobby",
        ]
        told = [bob.get(path) for path in (*lists, "/api/players/Ann")]
        assert (cards_in(told), anns in json.dumps(told)) == (set(), False)
        assert (len(told[0]["me"]["parts"]), told[0]["me"]["bots"]) == (played, {})
        for path in ("/tables/{}", "/tables/{}/record", "/coach/games/{}", "/coach/games/{}/hands/6"):
            with refused(403):
                bob.get("/api" + path.format(anns))
        with bob.socket(anns) as socket:
            assert socket.until("refused")["error"] == "private_table"
        for path in ("/tables/{}/hint", "/coach/tables/{}/tracker", "/coach/games/{}/hands/1/review"):
            with refused(403):
                bob.post("/api" + path.format(table))
        with refused(409, "no_undo"):
            bob.do(table, "undo")
    with refused(403):
        ann.look(table)

    practice = bob.table(**{"from": {"record": record(bob, table)}})
    second = play_on(practice, [bob], simply, until=after_hands(1))["view"]["hand"]
    assert sorted(second) != sorted(record(ann, anns)["hands"][1]["deal"][0])

    bob.do(table, "leave")
    assert (begin(bob, SPADES), bob.get(SPADES)["me"]["state"]) == (table, "given_up")
    with refused(403):
        record(bob, anns)
    with refused(403, "no_rematch"):
        ann.do(anns, "rematch")


def test_accounts_are_ranked_and_finishers_see_each_others_games(hall):
    ann, bob, cy, guest = people = [*(hall.account() for _ in range(3)), hall.guest()]
    tables = [finish(person, BURST, simply if person is ann else one_box) for person in people]
    shown = bob.get(BURST)
    assert [(row["rank"], row["name"]) for row in shown["standings"]] == [
        (1, bob.name),
        (1, cy.name),
        (3, ann.name),
    ]
    assert shown["standings"][0]["score"] == bob.look(tables[1])["result"]["scores"][0] > 0
    wait_for(lambda: bob.get(BURST)["me"]["parts"][0]["field"]["count"] == 2)
    assert set(with_bots(bob, BURST)["bots"]) == {"cautious", "bold", "sharp"}
    assert len(bob.get(f"{BURST}?top=1")["standings"]) == 1
    week = ann.get(f"{BURST}/week")["standings"]
    assert [(row["rank"], row["points"], row["you"]) for row in week] == [(1, 100, False)] * 2 + [
        (3, 33, True)
    ]

    theirs = shown["standings"][2]["table"]
    assert (theirs, bob.look(theirs)["over"], record(bob, theirs)["players"]) == (tables[0], True, [ann.name])
    for short, long in zip(*(record(bob, table)["rounds"] for table in tables[:2]), strict=True):
        assert short["flips"] == long["flips"][:1]
    with refused(403):
        bob.do(theirs, "chat", text="mine now")

    guest.post("/api/sessions", name=ann.name, password=PASSWORD, bring_guest=True)
    assert ann.get(BURST)["me"]["table"] == tables[0], "an account keeps its own attempt"
    assert [(a["game"], a["score"]) for a in bob.get("/api/me/export")["attempts"]] == [
        ("burst", shown["me"]["score"])
    ]
    bob.post("/api/me/delete", password=PASSWORD)
    assert [row["name"] for row in cy.get(BURST)["standings"]] == [cy.name, ann.name]


def test_the_day_turns_at_midnight_in_the_halls_zone(tmp_path):
    with Server(tmp_path, zone="Asia/Seoul") as server:
        first = Client(server).get(BURST)
        assert first["closes_at"] % DAY_S == 15 * 60 * 60

        def jump_to(seconds_from_midnight):
            server.options["later_s"] = first["closes_at"] + DAY_S - first["now"] + seconds_from_midnight
            server.options["seed"] += 1
            server.restart()

        jump_to(-600)
        ann, bob = server.account(), server.account()
        day, anns, bobs = ann.get(BURST)["date"], finish(ann, BURST), begin(bob, BURST)
        jump_to(GRACE_S + 60)
        today = ann.get(BURST)
        assert date.fromisoformat(today["date"]) - date.fromisoformat(day) == timedelta(days=1)
        assert (today["standings"], today["me"], ann.get("/api/me")["daily"]["burst"]["streak"]) == (
            [],
            None,
            1,
        )
        assert record(ann, finish(ann, BURST))["rounds"] != record(ann, anns)["rounds"]

        assert finish(bob, BURST, date=day) == bobs
        late = wait_for(lambda: (shown := bob.get(f"{BURST}?date={day}"))["me"]["share"] and shown)
        assert late["me"]["share"].endswith(f"/daily/burst?date={day}")
        assert ([row["name"] for row in late["standings"]], late["me"]["why_unranked"]) == (
            [ann.name],
            "late",
        )
        assert [person.get(f"{BURST}/days")["streak"] for person in (ann, bob)] == [2, 0]
        listed = bob.get(f"{BURST}/days")["days"]
        assert [(d["state"], d["ranked"], d["finished"]) for d in listed[:2]] == [
            ("none", False, 1),
            ("finished", False, 1),
        ]
        assert begin(bob, BURST, date=listed[-1]["date"])
        with refused(404, "no_such_day"):
            begin(bob, BURST, date=str(date.fromisoformat(listed[-1]["date"]) - timedelta(days=1)))


def test_a_deal_begun_before_midnight_counts_for_that_day_and_no_guest_sees_it_meanwhile(tmp_path):
    with Server(tmp_path) as server:
        ann, bob, guest = server.account(), server.account(), server.guest()
        first = ann.get(BURST)
        day = date.fromisoformat(first["date"])
        assert guest.get(BURST)["date"] == str(day - timedelta(days=1))
        with refused(403, "daily_for_accounts"):
            begin(guest, BURST, date=str(day))
        begin(ann, BURST)
        finish(bob, BURST)

        server.options["later_s"] = first["closes_at"] - first["now"] + 60
        server.restart()
        with refused(403, "daily_for_accounts"):
            begin(guest, BURST, date=str(day))
        finish(ann, BURST, date=str(day))
        assert ann.get(f"{BURST}?date={day}")["me"]["rank"] == ann.get(f"{BURST}/days")["streak"] == 1

        finish(guest, BURST)
        shown = guest.get(BURST)
        assert (shown["date"], shown["me"]["rank"], len(shown["standings"])) == (str(day), None, 2)
        guest.post("/api/accounts", name="Signed up", password=PASSWORD)
        assert guest.get(BURST)["date"] == str(day + timedelta(days=1))


def test_what_is_shared_never_changes_and_rounds_are_compared_by_expected_final_score(tmp_path):
    with Server(tmp_path) as server:
        ann, bob = server.account(), server.account()
        finish(ann, BURST, one_box)
        shared = wait_for(lambda: ann.get(BURST)["me"]["share"])
        finish(bob, BURST)
        own = with_bots(ann, BURST)
        assert own["share"] == shared
        expected = round(solve(load_ruleset("standard")).expected_score)
        assert sum(part["score"] for part in own["parts"]) == own["score"] - expected
        assert sum(part["bots"]["sharp"] for part in own["parts"]) == own["bots"]["sharp"] - expected


def test_the_same_play_gets_the_same_result_after_a_restart_with_new_bots(tmp_path):
    with Server(tmp_path) as server:
        ann, bob = server.account(), server.account()
        anns, bobs = begin(ann, SPADES), begin(bob, SPADES)
        play_on(anns, [ann], simply, until=after_hands(2))
        play_on(bobs, [bob], simply, until=lambda shown: shown["view"]["last_trick"])
        server.options |= {"new_bots": True, "seed": 2}
        server.restart()
        assert begin(bob, SPADES) == bobs
        play_on(bobs, [bob], simply, until=after_hands(2))
        assert record(bob, bobs)["hands"] == record(ann, anns)["hands"]
        wait_for(lambda: None not in bob.get(SPADES)["me"]["parts"][1]["bots"].values(), every=0.2)


def test_two_nodes_that_make_the_same_day_at_once_agree(postgres, tmp_path):
    database = postgres.new_database()
    with (
        Server(tmp_path / "1", database=database, seed=1) as first,
        Server(tmp_path / "2", database=database, seed=2, new_bots=True) as second,
        ThreadPoolExecutor(4) as threads,
    ):
        ann, bob = first.account(), second.account()
        everywhere = [person.on(node) for person in (ann, bob) for node in (first, second)]
        anns, same, bobs, also = threads.map(lambda person: begin(person, SPADES), everywhere)
        assert (anns, bobs) == (same, also)
        list(
            threads.map(
                lambda who, table: play_on(table, [who], simply, after_hands(1)), (ann, bob), (anns, bobs)
            )
        )
        assert record(ann, anns)["hands"] == record(bob, bobs)["hands"]
        assert ann.get(SPADES)["me"]["parts"][0]["field"]["count"] == 1

        finish(ann, BURST)
        assert [row["points"] for row in bob.get(f"{BURST}/week")["standings"]] == [100]
        assert bob.get(f"{BURST}/days")["days"][0]["finished"] == len(bob.get(BURST)["standings"]) == 1
        made = bob.post("/api/challenges", game="burst", title="Nodes")["id"]
        assert [(c["id"], c["own"], c["open"]) for c in bob.get("/api/challenges")["challenges"]] == [
            (made, True, True)
        ]
        ann.do(begin(ann, "/api/ladder/burst", level="bold"), "leave")
        assert ann.get("/api/me/export")["solo"]["burst"]["levels"]["bold"]["lost"] == 1
