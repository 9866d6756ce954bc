import asyncio

import pytest

from cardhall.offline.hall import at_once
from cardhall.spades.hosting.scorepad import ScorepadRoutes

FIRST = {"taken": [1, 6, 0, 6]}
BLIND_SIX = {"bids": [6, 4, None, 4], "blind": [True, False, False, False]}


def score(asked, language):
    return asyncio.run(ScorepadRoutes(at_once).score(language, **asked))


def test_a_side_that_is_behind_may_bid_blind_and_the_bids_are_checked_before_any_trick():
    scored = score({"rules": "street", "hands": [FIRST], "playing": BLIND_SIX}, "en")
    assert [list(sheet["scores"]) for sheet in scored["sheets"]] == [[10, 120]]
    assert (scored["fault"], scored["next"]["blind_bid"]) == (None, [True, False])

    short = score({"rules": "street", "hands": [FIRST], "playing": {"bids": [1, 4, 1, 4]}}, "ko")
    assert short["fault"]["hand"] == 2
    assert "4트릭" in short["fault"]["message"]
    assert short["sheets"] == scored["sheets"]


@pytest.mark.parametrize("second", [BLIND_SIX | {"taken": [4, 4, 4, 4]}, {"taken": [4, 3, 3, 3]}, 7])
def test_the_route_never_scores_an_impossible_hand(server, second):
    answer = server.http.post("/api/spades/score", json={"rules": "street", "hands": [FIRST, second]})
    if isinstance(second, dict):
        assert (len(answer.json()["sheets"]), answer.json()["fault"]["hand"]) == (1, 2)
    else:
        assert answer.is_client_error
        assert "hands" in answer.json()["message"]


def test_a_hand_after_the_end_of_the_game_is_a_fault_and_the_winner_stands():
    hand = {"bids": [3, 3, 3, 3], "taken": [4, 3, 3, 3]}
    scored = score({"rules": {"max_hands": 1}, "hands": [hand, hand]}, "en")
    assert (scored["winner"], scored["next"], scored["fault"]["hand"]) == (0, None, 2)
