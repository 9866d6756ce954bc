"""Two nodes on one PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import Server, play_on, refused, seat_friends, seat_rated, wait_for


@pytest.fixture(scope="module")
def nodes(postgres, tmp_path_factory):
    options = {"database": postgres.new_database(), "rated_rules": {"max_hands": 1}}
    options["limits"] = {"lease_s": 0.5, "blink_s": 2}
    first, second = (Server(tmp_path_factory.mktemp("node"), seed=seed, **options) for seed in (1, 2))
    with ThreadPoolExecutor() as threads:
        # Both meet an empty database at once.
        list(threads.map(Server.start, (first, second)))
    yield first, second
    for node in (first, second):
        node.__exit__()


def test_a_rated_game_is_matched_played_and_settled_across_nodes(nodes):
    table, people = seat_rated([nodes[n % 2].account() for n in range(4)])
    with people[0].on(nodes[0]).socket(table) as socket:
        start = socket.until()["seq"]
        people[1].on(nodes[1]).do(table, "chat", phrase="hello")
        socket.until("chat")
        play_on(table, people)
        ended = socket.until("table", lambda shown: shown["over"])
    steps = [
        shown["seq"] for shown in socket.seen if shown.get("cause", {}).get("type") in ("move", "chance")
    ]
    assert steps == list(range(start + 1, ended["seq"] + 1))
    assert sorted(round(line["rating"], 2) for line in ended["ratings"]) == [0, 0, 0.9, 0.9]


def test_one_turn_sent_to_both_nodes_is_played_once(nodes):
    people = [nodes[0].guest() for _ in range(4)]
    table = seat_friends(people)
    for _ in range(4):
        shown = people[0].on(nodes[1]).look(table)
        player = people[shown["to_act"][0]]
        move = {"turn": player.look(table)["turn"], "move": 1}

        def send(node, player=player, move=move):
            body = move | {"id": f"{node.port} {move['turn']}"}
            return player.on(node).request("POST", f"/api/tables/{table}/moves", json=body).status_code

        with ThreadPoolExecutor(2) as threads:
            assert sorted(threads.map(send, nodes)) == [200, 409]
        assert player.look(table)["seq"] == shown["seq"] + 1


def test_secret_choices_made_at_once_on_both_nodes_all_count(nodes):
    people = [nodes[n % 2].guest() for n in range(6)]
    table = seat_friends(people, ["me", *["open"] * 5], game="burst")
    turns = [person.look(table)["turn"] for person in people]
    with ThreadPoolExecutor(6) as threads:
        list(
            threads.map(lambda p, turn: p.do(table, "moves", turn=turn, id="stop", move=False), people, turns)
        )
    assert not set(turns) & {person.look(table)["turn"] for person in people}


def test_presence_on_one_node_counts_on_the_other(nodes):
    ann, bob, cy = nodes[0].guest(), nodes[1].guest(), nodes[1].guest()
    with bob.socket(bob.table(["me", "open", "open", "open"])) as elsewhere:
        elsewhere.until()
        table = seat_friends([ann, bob, cy])
        ann.until(table, lambda shown: shown["seats"][2]["leaves_at"] and not shown["seats"][1]["leaves_at"])
    assert ann.until(table, lambda shown: shown["seats"][1]["leaves_at"])


def test_a_dead_nodes_bots_play_on(nodes):
    ann = nodes[0].guest()
    table = ann.table()
    ann.my_turn(table)
    ann.do(table, "pace", pace="fast")
    with ann.on(nodes[1]).socket(table) as socket:
        socket.until()
        ann.move(table, 3)
        nodes[0].kill()
        assert socket.until("table", lambda shown: shown["cause"].get("by") == "bot")
    nodes[0].start()


def test_a_database_outage_is_a_refusal_and_then_grace(nodes, postgres):
    people = [nodes[0].guest() for _ in range(4)]
    table = seat_friends(people, clock=600)
    before = people[0].look(table)
    postgres.crash()
    try:
        assert nodes[0].http.get("/healthz").status_code == 503
        with refused(503, "unavailable"):
            people[0].look(table)
        down_at = wait_for(lambda: (now := time.time()) > before["deadline"] - 600 and now)
    finally:
        postgres.start()
    wait_for(lambda: all(node.http.get("/healthz").is_success for node in nodes))
    assert (
        people[0].until(table, lambda shown: shown["deadline"] > before["deadline"])["deadline"]
        > down_at + 599
    )
