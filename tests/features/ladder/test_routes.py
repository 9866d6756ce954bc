"""The solo ladder, through the server."""

import pytest

from cardhall.features.ladder.rules import PROVISIONAL_GAMES
from tests.support.deals import begin, finish
from tests.support.server import PASSWORD, Client, Server, play_on, refused, wait_for

SPADES, HIGHCARD = "/api/ladder/spades", "/api/ladder/highcard"


def test_a_ladder_game_is_standard_unaided_and_lost_by_leaving(server):
    ann = server.account()
    with refused(403, "account_needed"):
        begin(server.guest(), SPADES, level="casual")
    with refused(400, "no_such_bot"):
        begin(ann, SPADES, level="me")
    table = begin(ann, SPADES, level="casual", rules={"target": 1})
    ann.move(table, 3)
    shown = ann.my_turn(table)
    assert (shown["kind"], shown["rules"], shown["you"]["can_undo"]) == ("ladder", {}, False)
    with refused(403, "no_help"):
        ann.do(table, "hint")
    assert begin(ann, SPADES, level="beginner") == ann.get(SPADES)["me"]["table"] == table

    for _ in range(2):
        ann.do(table, "leave")
    ladder, profile = ann.get(SPADES), ann.get("/api/me/profile")
    (game,) = ladder["me"]["history"]
    assert (game["table"], game["level"], ladder["me"]["levels"]["casual"]["lost"]) == (table, "casual", 1)
    assert game["rating"] == pytest.approx(ladder["start"] + game["change"]) and game["change"] < 0
    assert (profile["rating"], profile["games"][0]["outcome"], profile["achievements"]) == (0, "left", [])
    assert table not in Client(server).request("GET", f"/api/players/{ann.name}").text

    again = ann.look(begin(ann, SPADES, level="casual"))
    assert again["id"] != table
    assert (again["kind"], again["seats"][1]["bot"], again["status"]) == ("ladder", "casual", "playing")
    ann.post("/api/me/delete", password=PASSWORD)


def test_finished_games_move_the_rating_and_earn_a_place_on_the_board(tmp_path):
    with Server(tmp_path, highcard=True, limits={"ladder_idle_s": 600}) as server:
        ann = server.account()
        play_on(ann.table(["me", "lowest", "lowest"], "highcard"), [ann])
        assert ann.get(HIGHCARD)["me"] is None
        for _ in range(PROVISIONAL_GAMES):
            assert ann.get(HIGHCARD)["players"] == []
            scores = ann.look(finish(ann, HIGHCARD, level="lowest"))["result"]["scores"]
            change = ann.get(HIGHCARD)["me"]["history"][-1]["change"]
            if scores[0] not in scores[1:]:
                assert change > 0 if scores[0] == max(scores) else change < 0 or scores[0] > min(scores)
        (leader,) = Client(server).get(HIGHCARD)["players"]
        solo = Client(server).get(f"/api/players/{ann.name}")["solo"]["highcard"]
        assert (leader["name"], leader["rating"], solo["rank"]) == (ann.name, solo["rating"], 1)
        assert sum(solo["levels"]["lowest"][key] for key in ("won", "drawn", "lost")) == PROVISIONAL_GAMES

        table = begin(ann, HIGHCARD, level="highest")
        server.options["limits"] = {"ladder_idle_s": 0.2, "tick_s": 0.02}
        server.restart()
        wait_for(lambda: ann.get(HIGHCARD)["me"]["levels"]["highest"]["lost"])
        assert ann.look(table)["status"] == "closed"
