import pytest

from cardhall.features.achievements.rules import Career, earned
from cardhall.hall import commands
from tests.support.tables import Dealer

ONE_HAND = {"max_hands": 1}


@pytest.mark.parametrize("aid", [(commands.undo, "ann", None), (commands.ask_help, "ann")])
def test_a_game_with_undo_or_hints_earns_only_the_achievement_for_finishing(aid):
    dealer = Dealer(("ann", *["beginner"] * 3), rules=ONE_HAND)
    dealer.play_until(lambda table: table.undo_points)
    dealer.do(*aid)
    assert earned(dealer.play_until(), 0, Career(unaided_wins=100)) == {"first_game"}
