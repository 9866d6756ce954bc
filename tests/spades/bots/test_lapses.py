from random import Random

import pytest

from benchmarks import bot_errors
from cardhall.spades.bots import choose, lapses
from cardhall.spades.bots.judgement import sound_moves
from cardhall.spades.rules import Ask, Game

NONE = lapses.Lapses(0, 0, 0, 0)


@pytest.fixture(scope="module")
def choices():
    found, rng = [], Random(0)
    for _ in range(6):
        game = Game().deal_shuffled(rng)
        while game.turn is not None:
            view = game.view(game.turn)
            found.append((view, choose("strong", view)))
            game = game.move(game.turn, found[-1][1])
    return [(view, move) for view, move in found if len(view.legal) > 1]


@pytest.mark.parametrize("lapse", lapses.Lapses._fields)
def test_each_lapse_changes_some_moves_of_its_own_kind_and_none_to_a_wrong_one(lapse, choices):
    made = [(view, best, lapses.choose(view, 0, None, NONE._replace(**{lapse: 1}))) for view, best in choices]
    changed = [(view, move) for view, best, move in made if move != best]
    assert {view.ask for view, _ in changed} == {Ask.BID if lapse == "misjudged_bid" else Ask.PLAY}
    assert all(move in sound_moves(view) for view, move in changed)


@pytest.mark.parametrize("level", ["regular", "seasoned"])
def test_no_lapse_is_a_bid_that_can_be_shown_to_be_wrong(level):
    for kind in (bot_errors.bid_under_sure_tricks, bot_errors.losing_last_bid):
        assert bot_errors.errors(level, bot_errors.cases(kind, 20, "test")) == 0
