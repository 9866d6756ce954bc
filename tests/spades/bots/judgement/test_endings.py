"""The array solver against a plain minimax over the rules themselves."""

from dataclasses import replace
from itertools import combinations

from hypothesis import given

from cardhall.cards import cards_in, set_of
from cardhall.spades.bots.judgement import ENDING_STATES, endings
from cardhall.spades.rules import Ask
from cardhall.spades.rules.inference import slots
from tests.support.spades import any_rules, random_game, seeded, seeds


def minimax(hand, view, helpers):
    if hand.over:
        return endings.worth(view, hand.taken)
    worths = [minimax(hand.move(hand.turn, card), view, helpers) for card in hand.legal()]
    return max(worths) if hand.turn in helpers else min(worths)


def layouts(held, seats, cards):
    if not seats:
        yield held
        return
    for picked in combinations(cards_in(cards), held[seats[0]].bit_count()):
        dealt = (*held[: seats[0]], set_of(picked), *held[seats[0] + 1 :])
        yield from layouts(dealt, seats[1:], cards & ~set_of(picked))


@seeded(25)
@given(any_rules, seeds)
def test_an_ending_is_worth_what_the_rules_give_on_every_possible_layout(rules, seed):
    steps = random_game(rules, seed, hands=1).hand.steps()
    hand, _ = steps[-(rules.players + 1 + seed % rules.players)]
    view = hand.view(hand.turn)
    possible = [
        replace(hand, held=held)
        for held in layouts(hand.held, view.seating.order(view.seat)[1:], view.unseen)
        if all((held[slot.seat] & slot.cards).bit_count() == slot.size for slot in slots(view))
    ]
    assert hand in possible
    ours = view.seating.sides[view.side]
    expected = [
        [minimax(layout.move(view.seat, card), view, helpers) for card in view.legal]
        for helpers in ([ours] if rules.partners else [ours, view.seating.seats])
        for layout in possible
    ]
    assert sorted(endings.solve(view, ENDING_STATES).tolist()) == sorted(expected)


@seeded(10)
@given(any_rules, seeds)
def test_the_true_layout_is_among_those_of_a_deeper_ending(rules, seed):
    for hand, _ in random_game(rules, seed, hands=1).hand.steps():
        view = hand.view(hand.turn)
        if hand.ask is Ask.PLAY and view.hand.bit_count() == 3 and not view.tricks[-1].to_play:
            ours = view.seating.sides[view.side]
            true = [minimax(hand.move(view.seat, card), view, ours) for card in view.legal]
            assert true in endings.solve(view, ENDING_STATES).tolist()
            assert endings.solve(view, 10) is None
