"""Plays that people complain of in bot partners. Each position is completed in several ways."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

from cardhall.cards import DECK, NAMES, cards_in, names, parse_set
from cardhall.spades import Rules, Standing
from cardhall.spades.bots import choose
from cardhall.spades.rules.request import read_request
from tests.support.positions import EAST, SOUTH, WEST, north_to_play
from tests.support.spades import written_hand

TWO_NEEDED = {"bids": (3, 3, 3, 3), "taken": (2, 3, 2, 3)}
# Were North's small spade a sure trick later, or its partner able to trump, ducking could be right.
THEIR_SPADES = {"holds": [(EAST, "QS"), (WEST, "KS 9S")], "out": [(SOUTH, "S")]}

COMPLAINTS = {
    "does not trump its partner's winner": (
        {"held": "3S 5D 2C", "trick": "4H AH 7H", "gone": "S", **TWO_NEEDED},
        {"5D", "2C"},
    ),
    "does not trump with its top spade": (
        {"held": "AS 4S 2C", "trick": "KD 3D 5D", **TWO_NEEDED, **THEIR_SPADES},
        {"4S"},
    ),
    "makes its own bid while covering a nil": (
        {
            "held": "KC 3C",
            "trick": "9C 2D TC",
            "bids": (3, 4, 0, 4),
            "taken": (2, 5, 0, 4),
            "out": [(SOUTH, "C"), (SOUTH, "S")],
        },
        {"KC"},
    ),
    "wins the game and lets a nil go": (
        {
            "held": "AH 2H",
            "trick": "5H 3H 9H",
            "bids": (2, 6, 2, 0),
            "taken": (2, 8, 1, 0),
            "standing": Standing((470, 200)),
        },
        {"AH"},
    ),
    "feeds the opponents their tenth bag": (
        {
            "held": "KD 2D",
            "trick": "9D 4D 6D",
            "bids": (3, 3, 2, 3),
            "taken": (3, 3, 2, 3),
            "standing": Standing((200, 209), (0, 9)),
        },
        {"2D"},
    ),
    "keeps the ace that its nil partner passed": (
        {
            "held": "AS 4S 2C",
            "trick": "KD 3D 5D",
            "bids": (5, 3, 0, 3),
            "taken": (3, 4, 0, 3),
            "rules": Rules(nil_exchange=1),
            "holds": [(SOUTH, "KS 2H")],
            "passes": [(SOUTH, "AS"), (0, "2H")],
        },
        {"4S", "2C"},
    ),
    "protects its own side's nil before attacking theirs": (
        {
            "held": "KH 2H AC QC 8C 5C KD JD 7D 4D AS JS 6S",
            "trick": "4H 9H 6H",
            "bids": (5, 0, 0, 5),
            "taken": (0, 0, 0, 0),
        },
        {"KH"},
    ),
}
LEVELS = ["casual", "strong", "master"]


@pytest.fixture(scope="module", params=COMPLAINTS)
def complaint(request):
    position, right = COMPLAINTS[request.param]
    return [north_to_play(**position, seed=seed).view(0) for seed in range(6)], right


@pytest.mark.parametrize("level", LEVELS)
def test_the_bot(complaint, level):
    views, right = complaint
    assert {NAMES[choose(level, view)] for view in views} <= right


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("dealer", range(4))
def test_a_nil_passes_its_spades(level, dealer):
    nil = "KS 9S 8H 5H 3H 2H 6D 4D 2D 9C 7C 4C 3C"
    rest = [NAMES[card] for card in cards_in(DECK & ~parse_set(nil))]
    bids = [(0, 3, 4, 3)[(dealer + step) % 4] for step in (1, 2, 3, 4)]
    deal = [nil, *(" ".join(rest[seat::3]) for seat in range(3))]
    hand = written_hand(deal, bids, rules=Rules(nil_exchange=2), dealer=dealer)
    assert names(choose(level, hand.view(0))) == ["9S", "KS"]


def test_each_kind_of_blunder_is_rare():
    """The positions are the yardstick's `blunders.positions(20, "test")`, which takes a minute to find."""
    kinds = defaultdict(list)
    for case in map(json.loads, Path(__file__).with_name("blunders.jsonl").read_text().splitlines()):
        kinds[case["kind"]].append((read_request(case["request"]), case["good"]))
    assert len(kinds) == 8
    for kind, found in kinds.items():
        for level, cases in (("strong", found), ("master", found[:10])):
            wrong = sum(NAMES[choose(level, view)] not in good for view, good in cases)
            assert wrong <= 1, (level, kind)
