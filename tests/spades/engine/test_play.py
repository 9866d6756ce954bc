"""The compiled engine against the plain rules."""

import numpy as np
import pytest
from hypothesis import given

from cardhall.cards import cards_in, names, set_of
from cardhall.spades.engine import layout
from cardhall.spades.engine.chance import deal, new_generator
from cardhall.spades.engine.choices import distinct_moves
from cardhall.spades.engine.jit import compiled
from cardhall.spades.engine.numbering import numbering, suit_places
from cardhall.spades.engine.play import legal_moves
from cardhall.spades.engine.scoring import PLAY_ON, settle
from cardhall.spades.engine.state import PHASES, new_state, state_of
from cardhall.spades.rules import Ask, Game, Rules, Standing
from cardhall.spades.rules.dealing import why_misdealt
from cardhall.spades.rules.tricks import ruled_out
from tests.support.engine import engine_steps
from tests.support.spades import any_rules, random_game, seeded, seeds, written_hand

LEGAL, SETTLE, DEAL = map(compiled, (legal_moves, settle, deal))


def check_hand(hand, sheet):
    rules, places = hand.rules, numbering(hand.rules)
    for position, state in engine_steps(hand):
        assert state[layout.PHASE] == PHASES[position.ask]
        assert list(state[layout.HELD :][: rules.players]) == [
            places.places_of(held) for held in position.held
        ]
        assert tuple(state[layout.TAKEN :][: rules.players]) == position.taken
        if not position.over:
            legal = set_of(position.legal())
            legal = places.places_of(legal) if position.ask in (Ask.PASS, Ask.PLAY) else legal
            assert (state[layout.TURN], LEGAL(state)) == (position.turn, legal)
    for seat, out in enumerate(ruled_out(rules, hand.tricks)):
        voids = sum(suit_places(suit) for suit in cards_in(int(state[layout.VOIDS + seat])))
        assert voids & state[layout.PACK] == places.places_of(out)
    assert SETTLE(state) == (PLAY_ON if sheet.winner is None else sheet.winner)
    after = new_state(rules, sheet.after, rules.seating.after(hand.dealer))
    assert list(state[: layout.HEADER]) == after[: layout.HEADER]


@seeded(400)
@given(any_rules, seeds)
def test_the_engine_agrees_with_the_rules_move_for_move(rules, seed):
    game = random_game(rules, seed)
    for hand, sheet in zip(game.hands, game.sheets, strict=True):
        check_hand(hand, sheet)


def test_a_side_that_takes_every_trick_wins_from_behind():
    game = Game(Rules(boston_wins=True), Standing((0, 490))).deal(3, Rules().deck.suits[::-1])
    while game.turn is not None:
        game = game.move(game.turn, 1 if game.hand.ask is Ask.BID else game.hand.legal()[0])
    assert game.winner == 0
    check_hand(game.hand, game.sheets[0])


def test_cards_that_touch_are_one_choice():
    deal = (
        "2C 3C 5C 9C 2D 3D 4D 5D 6D 7D 8D 9D TD",
        "4C TC JD QD KD AD 2H 3H 4H 5H 6H 7H 8H",
        "6C JC 9H TH JH QH KH AH 2S 3S 4S 5S 6S",
        "7C 8C QC KC AC 7S 8S 9S TS JS QS KS AS",
    )
    first_lead = written_hand(deal, (1, 1, 1, 1)).view(0)
    assert names(distinct_moves(state_of(first_lead))) == ["2C", "5C", "9C", "2D"]
    after_the_jack = written_hand(deal, (1, 1, 1, 1), "9C TC JC").view(3)
    assert names(distinct_moves(state_of(after_the_jack))) == ["7C", "QC"]


@pytest.mark.parametrize(
    "options", [{"boston_points": 250, "set_limit": 1}, {"boston_points": 99, "first_hand_bids_itself": True}]
)
def test_a_boston_scores_its_points(options):
    game = Game(Rules(**options)).deal(3, Rules().deck.suits[::-1])
    while game.turn is not None:
        game = game.move(game.turn, game.hand.legal()[game.hand.ask is Ask.BID and game.turn != 2])
    assert game.sheets[0].sides[0].boston
    check_hand(game.hand, game.sheets[0])


def test_the_engine_deals_a_misdeal_again():
    rules, generator = Rules(misdeal=["no_spades", "no_faces"]), new_generator(0)
    for _ in range(300):
        state = np.array(new_state(rules, Standing(), 0))
        DEAL(state, generator)
        assert why_misdealt(rules, state[layout.HELD :][:4].tolist()) is None
