import json

import pytest

from cardhall.hall import clocks, commands, credits, events, hosting
from cardhall.hall.adapter import StandIn
from cardhall.hall.outcomes import outcome
from cardhall.hall.table import replay
from cardhall.i18n import Refusal
from tests.support.tables import PLAYERS, Dealer

SOLO = ("ann", "beginner", "beginner", "beginner")
ONE_HAND = {"max_hands": 1}


def my_turn(table):
    return 0 in table.turns


@pytest.mark.parametrize("game", ["spades", "burst"])
def test_a_table_replays_from_its_stored_events(game):
    dealer = Dealer(game=game, rules=ONE_HAND if game == "spades" else {}, clock=30)
    dealer.expire()
    dealer.do(commands.leave, "bob")
    dealer.do(commands.join, "bob", None)
    dealer.do(hosting.set_pace, "ann", "slow")
    ended = dealer.play_until()

    entries = [
        events.Entry(entry.seq, entry.at, events.decode(json.loads(json.dumps(events.encode(entry.event)))))
        for change in dealer.changes
        for entry in change.entries
    ]
    table = replay(ended.id, entries, dealer.node.games)
    assert (table.state, table.seats, table.result) == (ended.state, ended.seats, ended.result)


def test_undo_goes_back_over_the_bots_and_never_reuses_a_turns_name():
    dealer = Dealer(SOLO)
    before = dealer.play_until(my_turn)
    dealer.move()
    dealer.play_until(my_turn)
    dealer.do(commands.undo, "ann", None)
    assert dealer.table.state == before.state
    assert dealer.table.turns[0].name != before.turns[0].name
    with pytest.raises(Refusal, match="taken back"):
        dealer.do(commands.undo, "ann", None)


def test_undo_does_not_cross_the_end_of_a_hand():
    table = Dealer(SOLO).play_until(lambda table: table.state.game.sheets)
    assert table.undo_points == ()


def test_undo_does_not_cross_a_look_at_the_cards():
    dealer = Dealer(SOLO, rules={"blind_nil": 100, "blind_nil_behind": 0})
    dealer.play_until(my_turn)
    assert dealer.move(False).after.undo_points == ()


def test_undo_does_not_cross_a_look_at_passed_cards():
    dealer = Dealer(SOLO, rules={"nil_exchange": 2})
    dealer.play_until(my_turn)
    dealer.move(0)
    assert dealer.table.undo_points
    assert dealer.play_until(lambda table: table.state.game.hand.tricks).undo_points == ()


def test_there_is_no_undo_with_company_even_after_it_has_left():
    dealer = Dealer(("ann", "bob", "beginner", "beginner"))
    dealer.do(commands.leave, "bob")
    table = dealer.play_until(lambda table: len(table.state.game.hand.tricks) == 3)
    assert (table.undo_points, table.allows_help) == ((), False)


def test_an_answer_leaves_the_others_secret_turns_standing():
    dealer = Dealer(game="burst")
    before = dict(dealer.table.turns)
    del before[dealer.seat]
    assert dealer.move().after.turns == before


def test_one_person_has_no_clock():
    table = Dealer(SOLO, clock=30).play_until(my_turn)
    assert (table.clock, clocks.next_due(table, 0)) == (None, None)


def test_a_clock_allows_for_the_deal_and_starts_again_after_an_outage():
    table = Dealer(clock=30).table
    assert clocks.deadline(table, steady_since=0) == 1000 + 1.5 + 30
    assert clocks.deadline(table, steady_since=5000) == 5030


def run_out_of_time(dealer, times):
    for _ in range(times):
        dealer.play_until(my_turn)
        dealer.expire()


def test_three_expiries_running_make_a_leaver_and_a_move_starts_the_count_again():
    dealer = Dealer(clock=30)
    run_out_of_time(dealer, 2)
    dealer.play_until(my_turn)
    dealer.move()
    run_out_of_time(dealer, 2)
    assert "ann" in dealer.table.people
    run_out_of_time(dealer, 1)
    assert dealer.table.seats[0].has_left


def test_a_rated_leaver_cannot_return():
    dealer = Dealer(rated=True)
    dealer.do(commands.leave, "bob")
    assert "bob" not in dealer.do(commands.join, "bob", None).after.people


def test_the_first_leaver_settles_a_rated_game_whatever_follows():
    dealer = Dealer(rules=ONE_HAND, rated=True)
    dealer.do(commands.leave, "bob")
    dealer.do(commands.leave, "ann")
    table = dealer.play_until()
    assert [outcome(table, seat) for seat in range(4)] == ["won", "left", "won", "void"]


def test_a_rated_game_that_all_four_drop_from_together_is_void():
    table = Dealer(rated=True).do(commands.leaving, PLAYERS).after
    assert table.status == "closed"
    assert {outcome(table, seat) for seat in range(4)} == {"void"}


def test_a_stand_in_is_credited_with_its_move_until_that_is_undone():
    dealer = Dealer(SOLO)
    dealer.play_until(my_turn)
    dealer.move()
    made = dealer.table.moves_made[1]
    change = dealer.move(StandIn(dealer.choice(), "casual"))
    assert events.encode(change.entries[0].event)["level"] == "casual"
    assert credits.stand_ins(dealer.table) == {
        "stand_ins": [{"seat": 1, "level": "casual", "moves": [made + 1]}]
    }
    assert credits.stand_ins(dealer.do(commands.undo, "ann", None).after) == {}


def test_numbered_names_never_collide_with_real_ones():
    assert credits.distinct(["Al", "Al 1", "Al", "Bo"]) == ["Al 2", "Al 1", "Al 3", "Bo"]
