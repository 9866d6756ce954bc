"""Options, requests and records: what is written reads back, and what is wrong is named."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from cardhall.cards import BIG_JOKER, LITTLE_JOKER, parse_set
from cardhall.i18n import Refusal
from cardhall.spades.bots import choose
from cardhall.spades.rules import PRESETS, Ask, Game, Rules, Standing, parse_move, read_record, write_record
from cardhall.spades.rules.record import MAX_BYTES, MAX_HANDS, parse_record
from cardhall.spades.rules.request import read_request
from tests.support.spades import any_rules, dealt_with, random_game, seeded, seeds

GAME = random_game(PRESETS["easy-nil"], 4, hands=2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"traget": 300}, "Did you mean target"),
        ({"jokers": 2}, "no option called jokers"),
        ({"target": 0}, "target must be a whole number from 1"),
        ({"target": True}, "target must be a whole number"),
        ({"target": None}, "target must be a whole number"),
        ({"losing_score": 0}, "losing_score must be"),
        ({"nil_exchange": 5}, "from 0 to 4"),
        ({"min_team_bid": 14}, "from 0 to 13"),
        ({"ten_for_200": "yes"}, "true or false"),
        ({"pack": "joker"}, "Did you mean jokers"),
        ({"bidding": 3}, "The choices are free, whiz"),
        ({"players": 5}, "from 3 to 4"),
        ({"blind_bid": 3}, r"0 \(off\) or from 4 to 13"),
        ({"bag_points": -11}, "from -10 to 10"),
        ({"version": 2}, "version 2"),
        ([], "table of options"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(Refusal, match=message):
        Rules.from_json(options)


def test_options_are_read_as_people_type_them():
    typed = {"version": "1", "pack": "Joker Joker Deuce", "bidding": "WHIZ"}
    assert Rules.from_json(typed) == Rules(pack="joker-joker-deuce", bidding="whiz")


@seeded(60)
@given(any_rules, seeds)
def test_requests_and_records_read_back_whole(rules, seed):
    game = random_game(rules, seed, hands=2)
    assert parse_record(json.dumps(write_record(game))).game == game
    for position, _ in game.hand.steps():
        view = position.view(position.turn)
        assert read_request(json.loads(json.dumps(view.to_json()))) == view


def test_a_record_keeps_its_start_and_leaves_out_the_hand_in_play():
    game = Game(start=Standing((-30, 120), (2, 8))).deal(0, GAME.hand.deal)
    assert read_record(write_record(game)).game == Game(start=game.start)


def test_a_record_is_read_as_people_write_it():
    record = write_record(GAME)
    for hand in record["hands"]:
        hand["plays"] = [card.replace("T", "10").lower() for card in hand["plays"]]
        hand["deal"] = [
            [card.translate(str.maketrans("CDHS", "♣♦♥♠")) for card in seat] for seat in hand["deal"]
        ]
    written = json.dumps(record, ensure_ascii=False)
    assert parse_record("\ufeff" + written).game == GAME
    assert parse_record(f"```json\n{written}\n```\n".replace(" ", "\xa0")).game == GAME


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (
            lambda hand: hand["plays"].__setitem__(21, hand["plays"][0]),
            "Hand 2, trick 6: .. is not in that hand",
        ),
        (lambda hand: hand["plays"].__setitem__(9, "1X"), "Hand 2, trick 3: '1X' is not a card"),
        (lambda hand: hand["plays"].pop(), "Hand 2, trick 13: 51 cards are played, and the hand has 52"),
        (
            lambda hand: hand["plays"].append("AS"),
            "Hand 2, trick 13: 53 cards are played, and the hand has 52",
        ),
        (lambda hand: hand["deal"][0].pop(), "Hand 2, before the first trick: A deal gives 13"),
        (lambda hand: hand.update(dealer=hand["dealer"] ^ 2), "Hand 2, .*moves on one seat"),
        (lambda hand: hand.update(bids=[7] * 4, blind=[False] * 4), "Hand 2, .*13 at most"),
        (
            lambda hand: hand.update(bids=[1] * 4, blind=[False] * 4, passes=[["AS"], [], [], []]),
            "no exchange",
        ),
    ],
)
def test_a_broken_record_names_the_hand_and_trick(spoil, message):
    record = write_record(GAME)
    spoil(record["hands"][1])
    with pytest.raises(Refusal, match=message):
        read_record(record)


def request_at(step):
    position, _ = GAME.hand.steps()[step]
    return position.view(position.turn).to_json()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda request: request.update(ask="dance"), "ask must be"),
        (lambda request: request.update(protocol=2), "protocol must be"),
        (lambda request: request.update(seat=request["seat"] ^ 1), "another player's turn"),
        (lambda request: request.update(bids=[1, None, 1, 1]), "bids do not fit"),
        (lambda request: request.update(bags=[10, 0]), "bags run from 0 to 9"),
        (lambda request: request["hand"].pop(), "hand needs"),
        (lambda request: request["hand"].append(request["tricks"][0]["cards"][0]), "there twice"),
        (lambda request: request["tricks"][0]["cards"].pop(), "full tricks"),
        (
            lambda request: request["tricks"][1].update(leader=request["tricks"][1]["leader"] ^ 1),
            "led by seat",
        ),
        (lambda request: request.update(legal=[]), "legal must list"),
        (lambda request: request.update(legal=request["tricks"][0]["cards"]), "legal must list"),
    ],
)
def test_an_impossible_request_is_refused(spoil, message):
    request = request_at(30)
    spoil(request)
    with pytest.raises(Refusal, match=message):
        read_request(request)


STREET_GAME = random_game(replace(PRESETS["street"], blind_nil_behind=0), 5, hands=2)


def test_a_seat_with_no_bid_has_null():
    first, second = write_record(STREET_GAME)["hands"]
    seat = second["blind"].index(True)
    assert (first["bids"], second["bids"][seat], second["bids"][seat ^ 2]) == ([None] * 4, 6, None)


@pytest.mark.parametrize(
    ("game", "spoil", "message"),
    [
        (STREET_GAME, {"bids": [3] * 4}, "Seat 0 makes no bid"),
        (GAME, {"bids": [None] * 4, "blind": [False] * 4}, "must have a bid"),
        (random_game(PRESETS["three"], 1, hands=1), {"bids": [3] * 4}, "bids needs 3 entries, and has 4"),
        (random_game(PRESETS["mirror"], 1, hands=1), {"bids": [9] * 4}, "In Mirror"),
    ],
)
def test_bids_that_do_not_fit_the_variant_are_named(game, spoil, message):
    record = write_record(game)
    record["hands"][0] |= spoil
    with pytest.raises(Refusal, match=message):
        read_record(record)


def test_just_joker_is_read_where_it_can_only_be_one():
    rules = PRESETS["jokers"]
    apart = random_game(rules, 0, hands=1, game=Game(rules, hands=(dealt_with(rules, "BJ", "LJ"),)))
    written = json.dumps(write_record(apart))
    assert parse_record(written.replace('"LJ"', '"Joker"').replace('"BJ"', '"big joker"')).game == apart
    with pytest.raises(Refusal, match="could be either"):
        parse_record(written.replace('"LJ"', '"joker"').replace('"BJ"', '"joker"'))
    assert parse_move(Ask.PLAY, "조커", parse_set("LJ 3C")) == LITTLE_JOKER
    assert parse_move(Ask.PASS, ["joker", "joker"]) == 1 << LITTLE_JOKER | 1 << BIG_JOKER
    with pytest.raises(Refusal, match="no joker here"):
        parse_move(Ask.PLAY, "joker", parse_set("3C"))


def test_whiz_bids_that_no_deal_fits_are_refused():
    request = dealt_with(PRESETS["whiz"], "2S 3S 4S", dealer=1).view(0).to_json()
    with pytest.raises(Refusal, match="spades do not add up"):
        read_request(request | {"ask": "bid", "bids": [None, None, 6, 6], "legal": [0]})


@pytest.mark.parametrize(("dealer", "legal"), [(3, [True, 6]), (3, [False, 7]), (1, [False, 6])])
def test_a_blind_choice_that_the_rules_would_not_offer_is_refused(dealer, legal):
    hand = dealt_with(Rules(blind_nil=100, blind_bid=6), standing=Standing((0, 100)), dealer=dealer)
    while hand.turn != 0:
        hand = hand.move(hand.turn, False if hand.ask is Ask.BLIND else 3)
    with pytest.raises(Refusal, match="legal must list"):
        read_request(hand.view(0).to_json() | {"legal": legal})


def test_a_record_past_a_limit_is_refused_before_it_is_read():
    with pytest.raises(Refusal, match=f"{MAX_HANDS} hands at most"):
        read_record(write_record(GAME) | {"hands": [None] * (MAX_HANDS + 1)})
    with pytest.raises(Refusal, match="4 MB at most"):
        parse_record("[" * (MAX_BYTES + 1))


def test_the_longest_record_fits_the_size_limit_however_it_is_laid_out():
    record = write_record(random_game(Rules(players=3, pack="jokers"), 0, hands=1))
    assert len(json.dumps(record, indent=4)) * MAX_HANDS < MAX_BYTES


DEEP = []
for _ in range(5000):
    DEEP = [DEEP]
JUNK = [
    *(None, True, False, -1, 0, 1, 2, 3, 4, 6, 13, 18, 10**30, 0.5, float("nan")),
    *(
        "",
        "AS",
        "2C",
        "BJ",
        "joker",
        "play",
        "bid",
        "blind",
        "pass",
        "whiz",
        "jokers",
        "\ud800",
        "\u0301" * 9999,
    ),
    *([], {}, ["AS"], [None] * 4, [0] * 3, [[]] * 4, ["AS"] * 9999, DEEP, {"leader": 0, "cards": []}),
]


def spoil_somewhere(whole, rng):
    """Puts junk at any depth, or takes an entry out."""
    holder = whole
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.7):
            break
        holder = holder[key]
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice(JUNK)
    return whole


def read_or_refuse(read, data):
    try:
        return read(data)
    except Refusal as refusal:
        assert len(str(refusal).encode() + refusal.message("ko").encode()) < 2000
        return None


@seeded(40)
@given(any_rules, seeds)
def test_junk_anywhere_is_read_or_refused_and_what_is_read_can_be_answered(rules, seed):
    rng, game = Random(seed), random_game(rules, seed, hands=1)
    steps = game.hand.steps()
    for _ in range(8):
        read_or_refuse(read_record, spoil_somewhere(write_record(game), rng))
        read_or_refuse(Rules.from_json, spoil_somewhere(rules.to_json() | {"version": 1}, rng))
    for position, _ in rng.choices(steps[:8], k=15) + rng.choices(steps, k=15):
        request = spoil_somewhere(position.view(position.turn).to_json(), rng)
        if view := read_or_refuse(read_request, request):
            move = choose("casual", view)
            assert view.why_not(move) is None
