"""Packs, seatings, ways of bidding and street rules, with the worked cases of docs/spades.md."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from cardhall.cards import NAMES, SPADES, names, parse_card, parse_set, set_of
from cardhall.i18n import Refusal
from cardhall.spades.rules import (
    PRESETS,
    Ask,
    Game,
    Hand,
    IllegalMove,
    Rules,
    Standing,
    score_hand,
    shuffled_deal,
)
from cardhall.spades.rules.bidding import legal_bids
from cardhall.spades.rules.inference import slots
from cardhall.spades.rules.tricks import Trick
from tests.support.spades import any_rules, dealt_with, random_game, seeded, seeds

STREET = PRESETS["street"]
DEUCES = Rules(pack="joker-joker-deuce-deuce")
BEHIND = Standing((40, 180), hand_number=2)


def after(hand, *moves):
    for move in moves:
        hand = hand.move(hand.turn, parse_card(move) if isinstance(move, str) else move)
    return hand


def bid(hand):
    return after(hand, *[1] * hand.rules.players)


@pytest.mark.parametrize(
    ("pack", "players", "hand_size", "top", "removed"),
    [
        ("standard", 4, 13, "AS KS", ""),
        ("standard", 3, 17, "AS KS", "2C"),
        ("jokers", 4, 13, "BJ LJ AS", "2C 2H"),
        ("jokers", 3, 18, "BJ LJ AS", ""),
        ("joker-joker-deuce", 4, 13, "BJ LJ 2S AS", "2C 2H"),
        ("joker-joker-deuce", 3, 18, "BJ LJ 2S AS", ""),
        ("joker-joker-deuce-deuce", 4, 13, "BJ LJ 2D 2S AS", "2C 2H"),
        ("joker-joker-deuce-deuce", 3, 18, "BJ LJ 2D 2S AS", ""),
        ("deuces-high", 4, 13, "2H 2C 2D 2S AS", ""),
        ("deuces-high", 3, 17, "2H 2C 2D 2S AS", "3C"),
    ],
)
def test_each_pack_deals_evenly_and_ranks_its_trumps(pack, players, hand_size, top, removed):
    rules = Rules(pack=pack, players=players)
    deal = shuffled_deal(Random(0), rules)
    assert [cards.bit_count() for cards in deal] == [hand_size] * players
    assert [name for name in NAMES[:52] if name not in names(sum(deal))] == removed.split()
    assert " ".join(NAMES[card] for card in rules.deck.ranked[SPADES][::-1]).startswith(top)


def test_a_promoted_two_leaves_its_suit_and_trumps():
    hand = after(bid(dealt_with(DEUCES, "9D", "2D 3C 4C 5C 6C 7C 8C 3H 4H 5H 6H 7H 8H", "3D", "4D")), "9D")
    assert (len(hand.legal()), hand.spades_broken) == (13, False)
    hand = after(hand, "2D", "3D", "4D")
    assert (hand.turn, hand.spades_broken) == (1, True)


@pytest.mark.parametrize(("cards", "top"), [("AS 2S 2D LJ", "LJ"), ("AS 2S 2D", "2D"), ("AD BJ 2D LJ", "BJ")])
def test_the_highest_trump_wins(cards, top):
    assert NAMES[Trick(0, tuple(map(parse_card, cards.split())), DEUCES.deck).top_card] == top


def test_a_joker_is_a_spade_to_lead_and_to_follow():
    with pytest.raises(IllegalMove, match="not broken"):
        after(bid(dealt_with(DEUCES, "BJ 3C")), "BJ")
    hand = after(bid(dealt_with(replace(DEUCES, lead_spades_any_time=True), "BJ", "2D 3D")), "BJ")
    assert parse_card("2D") in hand.legal()
    assert "play one of your spades" in str(hand.view(1).why_not(parse_card("3D")))


@pytest.mark.parametrize(
    ("rules", "before", "bids", "taken", "scores", "bags", "winner"),
    [
        (STREET, Standing(), [None] * 4, [5, 2, 3, 3], (80, 50), (0, 0), None),
        (STREET, Standing(), [None] * 4, [5, 2, 5, 1], (100, 30), (0, 0), None),
        (PRESETS["three"], Standing(), [7, 0, 6], [9, 1, 7], (72, -99, 61), (2, 1, 1), None),
        (Rules(bag_points=0), Standing(bags=(9, 0)), [2, 4, 2, 4], [2, 4, 3, 4], (-60, 80), (0, 0), None),
        (Rules(bag_points=-10), Standing(), [2, 4, 2, 3], [2, 4, 3, 4], (30, 60), (1, 1), None),
        (Rules(nil_allowed=False), Standing(), [0, 4, 4, 4], [1, 4, 4, 4], (41, 80), (1, 0), None),
        (
            PRESETS["solo"],
            Standing((280, 280, 90, 0)),
            [3, 3, 3, 4],
            [3, 3, 3, 4],
            (310, 310, 120, 40),
            None,
            None,
        ),
        (
            PRESETS["solo"],
            Standing((280, 281, 90, 0)),
            [3, 3, 3, 4],
            [3, 3, 3, 4],
            (310, 311, 120, 40),
            None,
            1,
        ),
        (Rules(players=3, losing_score=-50), Standing(), [5, 6, 9], [9, 8, 0], (54, 62, -90), None, 1),
        (Rules(boston_wins=True), Standing((0, 600)), [3, 1, 0, 1], [12, 0, 1, 0], (-160, 580), None, 0),
        (Rules(), Standing(), [3, 1, 3, 1], [12, 0, 1, 0], (67, -20), None, None),
    ],
)
def test_worked_scores(rules, before, bids, taken, scores, bags, winner):
    sheet = score_hand(rules, before, bids, taken)
    assert (sheet.after.scores, sheet.winner) == (scores, winner)
    assert bags in (None, sheet.after.bags)
    assert winner is None or sheet.ranks[winner] == 1 == sheet.ranks.count(1)


@pytest.mark.parametrize(
    ("contract", "tricks", "score", "bags"), [(6, 8, 162, 2), (6, 5, -20, 0), (11, 11, 260, 0)]
)
def test_the_blind_contract_scores_double_and_is_set_single(contract, tricks, score, bags):
    rules, taken = replace(STREET, blind_bid=contract), [tricks, 13 - tricks, 0, 0]
    after = score_hand(rules, BEHIND, [contract, 2, None, 2], taken, [True, False, False, False]).after
    assert (after.scores[0], after.bags[0]) == (score, bags)


def test_the_first_hand_of_street_has_no_bids_of_any_kind():
    hand = Game(replace(STREET, blind_nil_behind=0)).deal_shuffled(Random(0)).hand
    assert (hand.ask, hand.bids) == (Ask.PLAY, (None,) * 4)
    assert all(hand.view(seat).hand for seat in range(4))


def seeing(hand):
    return [bool(hand.view(seat).hand) for seat in range(4)]


def test_a_team_sees_no_cards_until_its_first_bidder_has_chosen():
    hand = dealt_with(STREET, standing=BEHIND, dealer=2)
    before, hand = hand, after(hand, 3)
    assert seeing(before) == seeing(hand) == [False, True, False, True]
    assert hand.view(0).to_json()["legal"] == [False, 6]
    assert seeing(after(hand, False)) == seeing(after(hand, 6)) == [True] * 4
    assert after(hand, False, 2, 3).ask is Ask.BID
    taken = after(hand, 6, 3)
    assert (taken.ask, taken.bids, taken.blind) == (Ask.PLAY, (6, 3, None, 3), (True, False, False, False))
    for wrong in (True, 7):
        with pytest.raises(IllegalMove, match="blind bid is not allowed"):
            after(hand, wrong)


def test_with_both_blind_bids_the_second_partner_is_offered_only_blind_nil():
    rules = Rules(blind_nil=200, blind_bid=6)
    hand = dealt_with(rules, standing=BEHIND)
    assert (hand.legal(), after(hand, False, 2, 3).legal()) == ([False, True, 6], [False, True])
    short = after(
        dealt_with(replace(rules, min_team_bid=4, min_bid_with_nil=True), standing=BEHIND), False, 2, 3
    )
    assert (short.ask, short.legal()[0]) == (Ask.BID, 2)


def test_a_player_alone_is_behind_the_leader_and_exchanges_nothing():
    rules = Rules(partners=False, blind_nil=200, blind_nil_exchange=2, nil_exchange=2)
    hand = dealt_with(rules, standing=Standing((0, 50, 100, 1)))
    assert seeing(hand) == [False, True, True, True]
    assert after(hand, True, 0, 13, 13).ask is Ask.PLAY


@pytest.mark.parametrize(
    ("rules", "partner", "held", "legal"),
    [
        (STREET, 1, "", range(3, 13)),
        (STREET, 0, "", range(4, 14)),
        (STREET, 4, "", range(10)),
        (Rules(min_team_bid=4, min_bid_with_nil=True), 0, "", range(4, 14)),
        (Rules(min_team_bid=4, min_bid_with_nil=True), 3, "", range(1, 11)),
        (Rules(min_team_bid=4, min_bid_with_nil=True), 4, "", range(10)),
        (Rules(players=3, min_team_bid=4, min_bid_with_nil=True), None, "", [0, *range(4, 18)]),
        (Rules(players=3, pack="jokers", min_team_bid=4, nil_allowed=False), None, "", range(4, 19)),
        (replace(DEUCES, bidding="whiz"), 12, "BJ 2D 3S AH", [0, 3]),
        (PRESETS["whiz"], None, "AH", [0]),
        (PRESETS["mirror"], None, "2S 3S AH", [2]),
        (PRESETS["mirror"], 0, "AH", [0]),
        (PRESETS["suicide"], None, "", [0, *range(4, 14)]),
        (PRESETS["suicide"], 0, "", range(4, 14)),
        (PRESETS["suicide"], 4, "", [0]),
    ],
)
def test_what_may_be_bid(rules, partner, held, legal):
    assert legal_bids(rules, partner, parse_set(held)) == list(legal)


@pytest.mark.parametrize(("pack", "club"), [("standard", "2C"), ("jokers", "3C"), ("deuces-high", "3C")])
def test_the_lowest_club_leads(pack, club):
    hand = bid(dealt_with(Rules(pack=pack, low_club_leads=True), "", "", f"{club} AC"))
    assert (hand.turn, names(set_of(hand.legal()))) == (2, [club])
    assert f"lead {club}" in str(hand.view(2).why_not(parse_card("AC")))


def test_the_lowest_club_leads_from_where_the_exchange_left_it():
    hand = after(dealt_with(Rules(low_club_leads=True, nil_exchange=1), "2C", "", "AH"), 0, 3, 3, 3)
    assert after(hand, parse_set("2C"), parse_set("AH")).turn == 2


def test_no_trump_on_the_first_trick_overrides_leading_spades_at_any_time():
    rules = Rules(trump_first_trick=False, lead_spades_any_time=True)
    hand = bid(dealt_with(rules, "AS AC", "2S 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH", "2C", "3C"))
    for position, card in ((hand, "AS"), (after(hand, "AC"), "2S")):
        with pytest.raises(IllegalMove, match="first trick"):
            after(position, card)
    assert after(hand, "AC", "2H", "2C", "3C", "AS").spades_broken
    all_spades = " ".join(names(rules.deck.trumps))
    assert len(after(bid(dealt_with(rules, "AC", all_spades)), "AC").legal()) == 13


EXCLUDED = [
    {"blind_nil": 100},
    {"blind_bid": 6},
    {"min_team_bid": 4},
    {"first_hand_bids_itself": True},
    {"nil_allowed": False},
]


@pytest.mark.parametrize(
    "options",
    [
        *({"bidding": style} | other for style in ("whiz", "mirror", "suicide") for other in EXCLUDED),
        *(
            team | alone
            for team in ({"bidding": "suicide"}, {"blind_bid": 6})
            for alone in ({"partners": False}, {"players": 3})
        ),
        {"players": 3, "partners": True},
        {"blind_nil": 100, "nil_allowed": False},
    ],
    ids=str,
)
def test_a_contradiction_names_both_options(options):
    with pytest.raises(Refusal) as refusal:
        Rules.from_json(options)
    assert all(key in refusal.value.message(language) for key in options for language in ("en", "ko"))


def test_an_idle_option_is_allowed_and_three_need_not_say_that_they_have_no_partners():
    rules = Rules.from_json(
        {"players": 3, "partners": False, "nil_allowed": False, "nil_tricks_count": False}
    )
    assert rules.to_json() == {"nil_tricks_count": False, "players": 3, "nil_allowed": False}


@seeded(40)
@given(any_rules, seeds)
def test_exactly_the_illegal_moves_have_a_reason_and_what_is_inferred_is_true(rules, seed):
    steps = random_game(rules, seed, hands=2).hand.steps()
    for position, _ in steps[:10] + steps[10::7]:
        view = position.view(position.turn)
        if view.ask is not Ask.PASS:
            reasons = {move: view.why_not(move) for move in range(-1, 56)}
            assert [move for move, reason in reasons.items() if not reason] == list(view.legal)
            assert all(reason.message("ko") != str(reason) for reason in reasons.values() if reason)
        if view.ask in (Ask.BID, Ask.PLAY):
            assert all((position.held[seat] & cards).bit_count() == size for seat, size, cards in slots(view))


def test_a_card_outside_the_pack_is_named():
    deal = list(shuffled_deal(Random(0), Rules()))
    with pytest.raises(Refusal, match=r"2[CH] is not in the pack that these rules deal to 4"):
        Hand.dealt(PRESETS["jokers"], Standing(), 0, deal)
    with pytest.raises(IllegalMove, match="BJ is not in the pack"):
        after(bid(dealt_with(Rules())), "BJ")


def test_a_duplicate_game_plays_each_hand_from_nothing_and_charges_each_bag():
    game = random_game(Rules(target=1), 3, hands=9, game=Game(Rules(target=1), duplicate=3))
    assert (len(game.hands), game.over, game.hand.standing) == (3, True, Standing(hand_number=3))
    alone = [hand.sheet().sides for hand in game.hands]
    assert game.standing.scores == tuple(
        sum(team.points - team.penalty_points - 10 * team.new_bags for team in side)
        for side in zip(*alone, strict=True)
    )
