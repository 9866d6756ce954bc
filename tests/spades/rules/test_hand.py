import json
from itertools import permutations
from random import Random

import pytest
from hypothesis import given

from cardhall.cards import NAMES, SPADES, SUIT_CARDS, names, parse_card, parse_set
from cardhall.i18n import Refusal
from cardhall.spades.rules import PRESETS, Ask, Game, IllegalMove, Rules, Standing, shuffled_deal
from cardhall.spades.rules.tricks import Trick
from tests.support.spades import (
    any_rules,
    random_game,
    random_move,
    random_rules,
    seeded,
    seeds,
    written_hand,
)

DEAL = (
    "5H 6H 7H 2C 3C 4C JC 2D 3D 4D 2S 3S 4S",
    "2H AS KS 5D 6D 7D 8D 9D TD JD QD KD AD",
    "3H 8H 9H TH 5C 6C 7C 9C 5S 6S 7S 8S 9S",
    "4H JH QH KH AH 8C TC QC KC AC TS JS QS",
)
BIDS = (1, 4, 3, 4)
BEHIND = Standing((0, 150))


def trick_of(leader, text):
    return Trick(leader, tuple(map(parse_card, text.split())), Rules().deck)


@pytest.mark.parametrize("order", list(permutations(["KD", "9C", "TC"])))
def test_a_discard_never_wins_the_trick(order):
    assert trick_of(0, " ".join(["JC", *order])).winner == 0


def test_the_highest_spade_wins_and_leads_next():
    assert trick_of(2, "AH 2S KH 3S").winner == 1
    assert written_hand(DEAL, BIDS, "JC KD 9C TC").turn == 0
    assert written_hand(DEAL, BIDS, "JC KS 9C AC").turn == 1


@pytest.mark.parametrize("card", ["AS", "AD"])
def test_a_player_who_can_follow_must(card):
    hand = written_hand(DEAL, BIDS, "5H")
    assert hand.view(1).to_json()["legal"] == ["2H"]
    with pytest.raises(IllegalMove, match="play one of your hearts") as refusal:
        hand.move(1, parse_card(card))
    assert "하트" in refusal.value.message("ko")


def test_spades_are_led_only_once_broken_or_by_option():
    with pytest.raises(IllegalMove, match="not broken"):
        written_hand(DEAL, BIDS, "2S")
    assert written_hand(DEAL, BIDS, "JC KS 9C AC AS").spades_broken
    assert written_hand(DEAL, BIDS, "2S", rules=Rules(lead_spades_any_time=True)).turn == 1


def test_a_leader_with_only_spades_may_lead_one():
    suits = [" ".join(names(cards)) for cards in SUIT_CARDS[::-1]]
    assert len(written_hand(suits, BIDS).legal()) == 13


def test_a_move_out_of_turn_or_with_another_seats_card_is_refused():
    hand = written_hand(DEAL, BIDS)
    with pytest.raises(IllegalMove, match="another player's turn"):
        hand.move(1, parse_card("2H"))
    with pytest.raises(IllegalMove, match="2H is not in that hand"):
        hand.move(0, parse_card("2H"))


@pytest.mark.parametrize(
    ("least", "partner", "legal"),
    [(0, 13, [0]), (0, 10, [0, 1, 2, 3]), (12, 9, [0, 3, 4]), (12, 0, list(range(14)))],
)
def test_what_the_second_partner_may_bid(least, partner, legal):
    assert written_hand(DEAL, (partner, 1), rules=Rules(min_team_bid=least)).legal() == legal


def test_a_seat_that_may_go_blind_sees_no_cards_until_it_chooses():
    hand = written_hand(DEAL, rules=PRESETS["pagat"], standing=BEHIND)
    assert [hand.view(seat).hand.bit_count() for seat in range(4)] == [0, 13, 0, 13]
    looked = hand.move(0, False)
    assert (looked.ask, looked.view(0).hand.bit_count(), looked.view(2).hand) == (Ask.BID, 13, 0)


def test_only_one_partner_may_go_blind():
    hand = written_hand(DEAL, (True, 4), rules=PRESETS["pagat"], standing=BEHIND)
    assert (hand.turn, hand.ask, hand.view(2).hand.bit_count()) == (2, Ask.BID, 13)


@pytest.mark.parametrize(
    ("behind", "scores", "ask"), [(100, (0, 99), "bid"), (100, (0, 100), "blind"), (0, (90, 0), "blind")]
)
def test_how_far_behind_blind_nil_needs(behind, scores, ask):
    rules = Rules(blind_nil=100, blind_nil_behind=behind)
    assert written_hand(DEAL, rules=rules, standing=Standing(scores)).ask == ask


def test_the_nil_passes_first_and_may_get_the_same_cards_back():
    hand = written_hand(DEAL, (3, 4, 0, 4, "8S 9S"), rules=Rules(nil_exchange=2))
    assert (hand.turn, names(hand.view(0).received)) == (0, ["8S", "9S"])
    assert hand.view(1).received == hand.view(1).passed == 0
    with pytest.raises(IllegalMove, match="exactly 2"):
        hand.move(0, parse_set("2C"))
    assert hand.move(0, parse_set("8S 9S")).held == hand.deal


def test_two_nils_exchange_once_by_the_larger_count_and_the_earliest_team_first():
    rules = Rules(nil_exchange=1, blind_nil=100, blind_nil_exchange=3)
    hand, order = written_hand(DEAL, (0, False, 0, 4, True), rules=rules, standing=Standing((150, 0))), []
    while hand.ask is Ask.PASS:
        order.append((hand.turn, hand.pass_count))
        hand = hand.move(hand.turn, random_move(hand, Random(0)))
    assert order == [(0, 1), (2, 1), (1, 3), (3, 3)]


def test_deals_are_not_stacked():
    rng = Random(18)
    no_spade = sum(not shuffled_deal(rng, Rules())[2] & SUIT_CARDS[SPADES] for _ in range(100_000))
    assert abs(no_spade - 1279) < 3 * 36


def test_the_deal_moves_on_and_stops_with_the_game():
    game = random_game(Rules(), 1, hands=1)
    with pytest.raises(Refusal, match="moves on one seat"):
        game.deal(game.hand.dealer, game.hand.deal)
    with pytest.raises(Refusal, match="already won"):
        random_game(Rules(max_hands=1), 1).deal_shuffled(Random(0))
    with pytest.raises(Refusal, match="dealt twice"):
        Game().deal(0, [SUIT_CARDS[0]] * 4)


@seeded(40)
@given(any_rules, seeds)
def test_random_games_keep_the_rules(rules, seed):
    game = random_game(rules, seed)
    for hand, sheet in zip(game.hands, game.sheets, strict=True):
        assert (hand.played, sum(hand.taken)) == (rules.deck.cards, rules.deck.hand_size)
        assert all(0 <= bags < rules.bag_limit for bags in sheet.after.bags)
        assert rules.bidding != "free" or all(team.contract <= rules.deck.hand_size for team in sheet.sides)
        for position, move in hand.steps():
            if position.ask is Ask.PLAY and (cards := position.tricks[-1].cards):
                led = rules.deck.suits[rules.deck.suit_of(cards[0])]
                assert led >> move & 1 or not position.held[position.turn] & led


@seeded(15)
@given(any_rules, seeds)
def test_no_view_holds_a_card_that_its_seat_may_not_see(rules, seed):
    for position, _ in random_game(rules, seed, hands=1).hand.steps():
        for seat in rules.seating.seats:
            sent = json.dumps(position.view(seat).to_json() | {"rules": "which may name cards"})
            own = position.held[seat] if position.sees_cards(seat) else 0
            secret = ~(own | position.played | position.passes[seat] | position.received(seat))
            assert not [
                card for card in range(len(NAMES)) if secret >> card & 1 and f'"{NAMES[card]}"' in sent
            ]


def test_when_the_rest_is_certain_no_play_changes_it():
    rng, claims = Random(0), []
    for seed in range(60):
        finished = random_game(random_rules(rng), seed, hands=1).hand
        for position, _ in finished.steps():
            if position.view(position.turn).rest_is_certain():
                claims.append(position.held[position.turn].bit_count())
                for _ in range(5):
                    hand = position
                    while not hand.over:
                        hand = hand.move(hand.turn, random_move(hand, rng))
                    assert hand.taken == finished.taken
    assert max(claims) >= 3
