from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given

from cardhall.cards import cards_in, parse_card, set_of
from cardhall.spades.bots import choose
from cardhall.spades.engine.network import shipped
from cardhall.spades.engine.numbering import numbering
from cardhall.spades.engine.odds import win_chances
from cardhall.spades.engine.search import Budget, Trial, run_trial
from cardhall.spades.engine.search.playouts import WIN, WORTH
from cardhall.spades.engine.search.sampling import HANDS, MODELS
from cardhall.spades.engine.search.trial import CHAIN
from cardhall.spades.rules import Ask, Game, Rules, score_hand
from cardhall.spades.rules.inference import slots
from cardhall.spades.rules.tricks import Trick, legal_cards
from tests.support.spades import any_rules, random_game, seeded, seeds, written_hand

DEAL = (
    "2C 6C 9C QC 3D 7D JD 4H 8H QH 5S 8S TS",
    "3C 4C 7C 2D 4D 8D 2H 3H 5H 9H 2S 3S 6S",
    "5C TC KC 5D 9D QD 6H TH KH 4S 7S 9S JS",
    "8C JC AC 6D TD KD AD 7H JH AH QS KS AS",
)


def sample(view, chains):
    return np.concatenate(Trial(view, shipped(), 0).sample(CHAIN * chains))


@seeded(20)
@given(any_rules, seeds)
def test_sampled_deals_fit_all_that_the_seat_knows(rules, seed):
    for position, _ in random_game(rules, seed, hands=2).hand.steps()[::2]:
        view = position.view(position.turn)
        for row in sample(view, 1)[::6, HANDS, : rules.players].tolist():
            deal = [numbering(rules).cards_at(hand) for hand in row]
            assert sum(deal) + view.hand + view.played == rules.deck.cards
            assert all((deal[slot.seat] & slot.cards).bit_count() == slot.size for slot in slots(view))


def test_with_nothing_to_go_on_every_layout_is_as_likely():
    hand = Game(Rules(first_hand_bids_itself=True)).deal_shuffled(Random(0)).hand
    view = hand.view(hand.turn)
    hands = sample(view, 150)[:, HANDS, view.partner]
    shares = [(hands >> card & 1).mean() for card in cards_in(view.unseen)]
    assert shares == pytest.approx([1 / 3] * len(shares), abs=0.08)


def test_sampled_deals_fit_the_bids():
    hands = sample(written_hand(DEAL, (2, 0, 3, 7)).view(0), 30)[:, HANDS]
    has_ace = (hands >> parse_card("AS") & 1).mean(axis=0)
    assert has_ace[1] < 0.08 and has_ace[1] < has_ace[2] < has_ace[3]


def test_the_search_tells_rules_of_thumb_from_the_network():
    imitating = Counter()
    for seed in range(8):
        hand = Game().deal_shuffled(Random(seed)).hand
        while len(hand.tricks) < 11 or hand.turn != 0:
            hand = hand.move(
                hand.turn, choose("casual" if hand.turn == 1 else "strong", hand.view(hand.turn))
            )
        imitating.update(dict(enumerate((sample(hand.view(0), 6)[:, MODELS] > 0).mean(axis=0) / 8)))
    assert imitating[0] == 0
    assert max(imitating[2], imitating[3]) < 0.3 < 0.6 < imitating[1]


def test_each_choice_has_a_value_and_its_error_shrinks_with_the_budget():
    view, bids = written_hand(DEAL).view(0), {2: 0.0, 7: 0.0}
    rough, fine = (run_trial(view, shipped(), bids, Budget(n, n), 0).gain(2, 7, WIN) for n in (24, 240))
    assert 0 < fine.error < rough.error
    assert fine.mean > 5 * fine.error


def test_the_critic_agrees_with_whole_playouts_and_is_steadier():
    view, bids = written_hand(DEAL).view(0), {2: 0.0, 3: 0.0}
    whole, cut = (
        run_trial(view, shipped(), bids, Budget(480, 480, horizon), 0).gain(2, 3) for horizon in (0, 3)
    )
    assert cut.error < whole.error
    assert cut.mean == pytest.approx(whole.mean, abs=4 * whole.error)


def test_a_cost_comes_off_a_choices_worth():
    view, bids = written_hand(DEAL).view(0), {2: 0.0, 3: 0.0}
    free, costly = (
        run_trial(view, shipped(), bids, Budget(12, 12), 0, costs=costs) for costs in ({}, {3: 5})
    )
    assert costly.gain(3, 2, WORTH).mean == pytest.approx(free.gain(3, 2, WORTH).mean - 5)


def replayed(view, cards):
    """The tricks of a recorded line, each card checked by the plain rules."""
    rules = view.rules
    held = [set_of(cards[:, seat].tolist()) for seat in rules.seating.seats]
    assert sum(held) == rules.deck.cards
    leader, played = rules.seating.after(view.dealer), 0
    if rules.low_club_leads:
        leader = next(seat for seat, hand in enumerate(held) if hand >> rules.deck.lowest_club & 1)
    for row in cards.tolist():
        trick = Trick(leader, (), rules.deck)
        for seat in rules.seating.order(leader):
            assert legal_cards(rules, held[seat] & ~played, trick, played) >> row[seat] & 1
            trick, played = Trick(leader, (*trick.cards, row[seat]), rules.deck), played | 1 << row[seat]
        leader = trick.winner
        yield trick


@seeded(25)
@given(any_rules, seeds)
def test_a_recorded_line_is_legal_and_scores_what_its_row_says(rules, seed):
    steps = random_game(rules, seed, hands=2).hand.steps()
    for position, move in [*steps[:7:2], *steps[9::13]]:
        view = position.view(position.turn)
        # After the other cards, so that it often meets one of their lines and is finished from that.
        trial, others = Trial(view, shipped(), 0, record=True), view.legal if view.ask is Ask.PLAY else ()
        trial.play([*(other for other in others if other != move), move], 12)
        cards, winners, bids, blind = (part[5] for part in trial.lines(move))
        assert [trick.winner for trick in replayed(view, cards)] == winners.tolist()
        if view.ask is Ask.PLAY:
            assert cards[len(view.tricks) - 1, view.seat] == move
        made = [None if bid < 0 else bid for bid in bids.tolist()]
        taken = np.bincount(winners, minlength=rules.players).tolist()
        sheet = score_hand(rules, view.standing, made, taken, blind.tolist())
        chance = win_chances(rules, sheet.after, shipped().odds)[view.side]
        expected = chance if sheet.winner is None else float(sheet.winner == view.side)
        assert trial.playouts[move][5, WIN] == pytest.approx(expected)
