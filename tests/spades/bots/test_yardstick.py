"""The independent referee seats the real command, and so checks the protocol and the rules from outside."""

import shlex
import sys

import pytest
import referee
from hypothesis import given

from cardhall.spades import PRESETS
from tests.support.spades import random_game, seeded, seeds


@pytest.mark.parametrize(("level", "rules"), [("casual", referee.RULES), ("strong", referee.EASY_NIL)])
def test_the_referee_accepts_every_move(level, rules):
    ours = shlex.join([sys.executable, "-m", "cardhall", "spades", "bot", level])
    theirs = shlex.join([sys.executable, referee.__file__.replace("referee", "baseline"), "--blind"])
    assert referee.match(ours, theirs, 4, rules=rules)["played"] == 4


@seeded(30)
@given(seeds)
def test_the_referee_scores_as_the_rules_do(seed):
    game = random_game(PRESETS["easy-nil"], seed)
    for hand, sheet in zip(game.hands, game.sheets, strict=True):
        for team in (0, 1):
            bids, taken, blind = hand.bids[team::2], hand.taken[team::2], hand.blind[team::2]
            theirs = referee.score(bids, taken, hand.standing.bags[team], referee.EASY_NIL, blind)
            assert theirs == (sheet.sides[team].points, sheet.after.bags[team])
