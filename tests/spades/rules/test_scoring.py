import json
from pathlib import Path

import pytest

from cardhall.spades import Rules, Standing, score_hand

CASES = [json.loads(line) for line in Path(__file__).with_name("scoring.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_cases(case):
    before = Standing(tuple(case["scores"]), tuple(case["bags"]))
    sheet = score_hand(Rules.from_json(case["rules"]), before, case["bids"], case["tricks"])
    after = sheet.after
    assert {"scores": list(after.scores), "bags": list(after.bags), "winner": sheet.winner} == case["expect"]


@pytest.mark.parametrize(("limit", "penalties"), [(10, 2), (11, 1), (5, 3), (1, 11)])
def test_the_sheet_shows_every_bag_penalty_that_is_due(limit, penalties):
    before = Standing((109, 0), (min(9, limit - 1), 0))
    team = score_hand(Rules(bag_limit=limit), before, [1, 3, 1, 3], [7, 0, 6, 0]).sides[0]
    assert (team.contract_points, team.new_bags, team.penalty_points) == (20, 11, -100 * penalties)


def test_bags_wrap_for_nothing_when_the_penalty_is_zero():
    after = score_hand(Rules(bag_penalty=0), Standing(bags=(9, 0)), [2, 3, 2, 3], [4, 3, 3, 3]).after
    assert (after.scores[0], after.bags[0]) == (43, 2)


@pytest.mark.parametrize("count", [True, False])
@pytest.mark.parametrize(("north", "south", "score"), [(0, 0, 200), (0, 2, 2), (2, 0, 2), (1, 2, -197)])
def test_two_nils_on_one_side_are_scored_alone(north, south, score, count):
    taken = [north, 7, south, 6 - north - south]
    after = score_hand(Rules(nil_tricks_count=count), Standing(), [0, 3, 0, 3], taken).after
    assert (after.scores[0], after.bags[0]) == (score, north + south)


@pytest.mark.parametrize(("taken", "score"), [([0, 4, 5, 4], 241), ([1, 4, 4, 4], -159)])
def test_a_blind_nil_has_its_own_stake(taken, score):
    sheet = score_hand(Rules(blind_nil=200), Standing(), [0, 4, 4, 4], taken, [True, False, False, False])
    assert sheet.after.scores[0] == score


@pytest.mark.parametrize(
    ("bid", "taken", "score"), [(10, 10, 200), (10, 11, 201), (10, 9, -100), (9, 10, 91)]
)
def test_ten_for_200(bid, taken, score):
    sheet = score_hand(Rules(ten_for_200=True), Standing(), [bid - 1, 1, 1, 1], [taken, 13 - taken, 0, 0])
    assert sheet.after.scores[0] == score


@pytest.mark.parametrize(
    ("rules", "before", "winner"),
    [
        (Rules(), Standing((470, 450)), 1),
        (Rules(), Standing((499, 420)), 0),
        (Rules(), Standing((470, 420)), None),
        (Rules(max_hands=3), Standing(hand_number=2), None),
        (Rules(max_hands=3), Standing(hand_number=3), 1),
        (Rules(max_hands=3), Standing((50, 0), hand_number=3), None),
        (Rules(max_hands=3), Standing((51, 0), hand_number=4), 0),
        (Rules(losing_score=-200), Standing((-240, 0)), 1),
        (Rules(losing_score=-200), Standing((-239, 0)), None),
        (Rules(losing_score=-200), Standing((-250, -350)), 0),
    ],
)
def test_however_the_game_ends_the_higher_total_wins(rules, before, winner):
    assert score_hand(rules, before, [2, 5, 2, 4], [2, 5, 2, 4]).winner == winner
