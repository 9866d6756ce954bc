import pytest

from cardhall.cards import NAMES, parse_card
from cardhall.spades import PRESETS, Game, Rules, Standing
from cardhall.spades.coach.analysis.decisions import Decision, decisions_of
from cardhall.spades.coach.analysis.example import example
from cardhall.spades.coach.analysis.hint import hint
from cardhall.spades.coach.analysis.tracker import track
from cardhall.spades.coach.analysis.verdict import judge
from cardhall.spades.coach.analysis.wording import Wording
from cardhall.spades.coach.study.review import summarise
from cardhall.spades.coach.study.statistics import rates, tally
from tests.support.positions import SOUTH, WEST, north_to_play
from tests.support.spades import random_game, written_hand
from tests.support.spades_table import deal

DEAL = (
    "8C 9C TC 8D 9D TD JD 8H 9H TH JH 2S 3S",
    "2C 3C 4C QC KC AC 2H 3H 4H 5H 4S 5S AS",
    "5C 6C 2D 3D 4D QD KD 6H QH KH 6S 7S 8S",
    "7C JC 5D 6D 7D AD 7H AH 9S TS JS QS KS",
)
FIRST_TRICK = "2H KH AC QC 8C 5C KD JD 7D 4D AS JS 6S"


def verdict_on(hand, move):
    return judge(Decision(1, 0, hand.view(hand.turn), parse_card(move) if isinstance(move, str) else move))


def north_holding(cards, **options):
    return written_hand([" ".join(held) for held in deal(3, cards)["deal"]], **options)


def said(side, reason):
    return Wording("en", Rules(), ["North", "East", "South", "West"]).reason(side, reason)


@pytest.mark.parametrize(
    ("position", "move", "best", "code", "stake"),
    [
        ((FIRST_TRICK, "4H 9H 6H", (5, 3, 0, 3), (0, 0, 0, 0)), "2H", "KH", "uncovered", "partner_nil"),
        ((FIRST_TRICK, "4H 6H 9H", (5, 3, 2, 0), (0, 0, 0, 0)), "KH", "2H", "rescues", "rival_nil"),
        (("KH 2H", "4H 9H 6H", (0, 3, 4, 3), (0, 4, 4, 3)), "KH", "2H", "nil_over", "own_nil"),
        (("KC 3C", "9C 2C TC", (3, 4, 2, 3), (2, 4, 2, 3)), "3C", "KC", "beat", "contract"),
    ],
)
def test_a_blunder_is_called_a_mistake_for_the_right_reason(position, move, best, code, stake):
    verdict = verdict_on(north_to_play(*position), move)
    reason = verdict["reason"]
    assert (verdict["mistake"], verdict["best"], reason["code"], reason["also"]["code"]) == (
        True,
        best,
        code,
        stake,
    )
    assert verdict["loss"] > 10 and verdict["win_loss"] > 2.5 * verdict["error"]


def test_a_reason_gives_the_cards_the_fact_and_the_consequence():
    verdict = verdict_on(north_to_play(FIRST_TRICK, "4H 6H 9H", (5, 3, 2, 0), (0, 0, 0, 0)), "KH")
    assert said("reason", verdict["reason"]).startswith(
        "West bid nil and is winning with ♥9. ♥K beats it and rescues them; after ♥2 they take the trick 100%"
    )


def test_a_bid_that_is_wrong_for_the_score_is_explained_by_the_cards_too():
    hand = north_holding("3C 4C 8C 9C TC KC 2H 3H 7H JH 3S 4S 9S", standing=Standing((427, 479), (0, 0)))
    reason = verdict_on(hand, 2)["reason"]
    assert reason["code"].startswith("bid_to_") and reason["also"]["code"] in ("nil_safe", "nil_clean")


def test_the_tenth_bag_is_called_needless():
    standing = Standing((209, 200), (9, 0))
    hand = north_to_play("KD 2D", "9D 4D 6D", (3, 3, 2, 3), (3, 3, 2, 3), standing=standing)
    assert verdict_on(hand, "KD")["reason"]["also"]["code"] == "bag"


def test_a_nil_is_blamed_on_the_cards_that_really_take_the_trick():
    reason = verdict_on(north_holding("AS KS QS 4S 2H 3H 5H 2D 4D 6D 3C 4C 7C"), 0)["reason"]
    assert (reason["code"], reason["values"]["cards"]) == ("nil_top_trumps", "♠A ♠K ♠Q")
    reason = verdict_on(north_holding("KS QS 2H 3H 4H 5H 2D 3D 4D 2C 3C 4C 5C"), 0)["reason"]
    assert reason["values"]["cards"] == "♠K" and reason["values"]["chance"] == 0


def test_a_nil_that_may_pass_its_top_trump_is_not_called_sure_to_fail():
    hand = north_holding("AS 2S 2H 3H 4H 5H 2D 3D 4D 2C 3C 4C 5C", rules=PRESETS["pagat"])
    reason = verdict_on(hand, 0)["reason"]
    assert (reason["code"], reason["values"]["cards"]) == ("nil_dangers", "♠A")


def test_one_legal_card_among_twelve_is_not_called_an_equal():
    hand = written_hand(DEAL, (1, 3, 3, 5), "8C AC 5C 7C KC")
    assert said("why", hint(hand.view(2))["why"]).startswith(
        "You must follow suit, and ♣6 is your only card in clubs."
    )


def test_equal_choices_come_with_what_they_share_and_the_plan():
    why = hint(written_hand(DEAL, (1, 3, 3, 5), "8H 2H 6H 7H 8C AC 5C 7C KC 6C JC").view(0))["why"]
    assert said("why", why) == ("Your cards here are equals. Your contract needs 3 of the last 11 tricks.")


def test_a_decided_game_is_graded_by_points():
    hand = north_holding("AS AH AD 4S 2H 3H 5H 2D 4D 6D 3C 4C 7C", standing=Standing((-249, 405), (1, 5), 8))
    verdict = verdict_on(hand, 0)
    assert verdict["by_points"] and verdict["mistake"] and verdict["loss"] > 60
    assert verdict["win_loss"] < 0.02 and verdict["cost"] > 0.06


def test_a_missed_nil_is_called_one():
    verdict = verdict_on(north_holding("2S 3S 2H 3H 4H 5H 2D 3D 4D 2C 3C 4C 5C"), 5)
    assert (verdict["best"], verdict["reason"]["code"]) == (0, "nil_clean")


def test_an_example_plays_one_layout_out_legally_after_both_cards():
    hand = north_to_play(FIRST_TRICK, "4H 9H 6H", (5, 3, 0, 3), (0, 0, 0, 0))
    shown = example(hand.view(0), parse_card("2H"), parse_card("KH"))
    layouts = []
    for line in shown["lines"]:
        plays = [((t["leader"] + at) % 4, card) for t in line["tricks"] for at, card in enumerate(t["cards"])]
        layouts.append([" ".join(sorted(card for who, card in plays if who == seat)) for seat in range(4)])
        ended = written_hand(layouts[-1], (3, 0, 3, 5), " ".join(card for _, card in plays), dealer=0)
        assert (plays[3], list(ended.taken)) == ((0, line["move"]), line["taken"])
        assert [side.points for side in ended.sheet().sides] == line["points"]
    assert layouts[0] == layouts[1] and layouts[0][0] == " ".join(sorted(FIRST_TRICK.split()))
    assert [line["taken"][SOUTH] > 0 for line in shown["lines"]] == [True, False]


def test_equal_cards_cost_nothing():
    verdict = verdict_on(written_hand(DEAL, (1, 3, 3, 5), "8H 2H 6H 7H 8C AC 5C 7C KC 6C JC"), "TC")
    assert (verdict["best"], verdict["win_loss"], verdict["mistake"]) == ("TC", 0, False)
    assert verdict["options"][0]["equals"] == ["9C", "TC"]


def test_a_bid_hint_gives_the_chance_of_making_every_number():
    advice = hint(written_hand(DEAL, (1, 3, 3)).view(3))
    makes = {option["move"]: option["makes"] for option in advice["options"]}
    assert sorted(makes) == list(range(11))
    assert makes[0] < 0.05 and makes[2] > 0.95 > 0.3 > makes[10]
    said = advice["why"]["values"]
    assert said.get("chance", said.get("better")) == round(100 * makes[advice["best"]])


def test_a_bid_comes_with_its_count():
    count = hint(north_holding("AS KS 5S 4S 3S AH 3H 2H KD 7D 6D 5D 4C").view(0))["count"]
    assert (count["sure"], count["sure_cards"], count["high_cards"]) == (2, "♠A ♠K", "♥A ♦K")
    assert 1 < count["likely"] <= 2 and count["ruffs"] > 0.3 and 4 < count["tricks"] < 7


def test_the_tracker_counts_from_public_play_alone():
    hand = written_hand(DEAL, (1, 3, 1, 5), "8D 4S 2D 5D AC 5C 7C 8C", standing=Standing((0, 8), (0, 8)))
    assert track(hand.view(0)) == {
        "voids": [[], ["D"], [], []],
        "top": {"C": "KC", "D": "AD", "H": "AH", "S": "AS"},
        "left": {"C": 9, "D": 10, "H": 13, "S": 12},
        "spades_left": 12,
        "contracts": True,
        "needs": [2, 6],
        "spare": 3,
        "to_penalty": [10, 2],
    }
    assert track(hand.view(SOUTH)) == track(hand.view(WEST)) == track(hand.view(0))


def test_the_tracker_counts_jokers_and_promoted_twos_as_spades_and_has_a_figure_for_each_side():
    rules = Rules(players=3, pack="joker-joker-deuce-deuce", first_hand_bids_itself=True)
    first, second = (
        hand.steps()[steps][0] for hand, steps in zip(random_game(rules, 1, 2).hands, (0, 3), strict=True)
    )
    counted = track(first.view(0))
    assert (counted["top"]["S"], counted["left"]) == ("BJ", {"C": 13, "D": 12, "H": 13, "S": 16})
    assert not counted["contracts"] and counted["to_penalty"] == [10, 10, 10]
    counted = track(second.view(0))
    assert (counted["needs"], counted["spare"]) == (list(second.bids), 18 - sum(second.bids))


def test_statistics_leave_out_bids_that_the_seat_did_not_make():
    game = random_game(PRESETS["street"], 2, hands=1)
    assert tally(game, 0)["hands_unbid"] == 1 and "bids" not in tally(game, 0)
    assert rates([tally(game, 0)])["set_rate"] is None


def test_a_review_puts_the_costliest_mistakes_first_and_ends_with_the_winner():
    game = random_game(Rules(max_hands=1), 5)
    result = summarise(game, map(judge, decisions_of(game)))
    costs = sorted((one["win_loss"] for one in result["decisions"] if one["mistake"]), reverse=True)
    assert costs and [result["decisions"][place]["win_loss"] for place in result["costliest"]] == costs[:3]
    assert result["chances"] == [0.5, 1 - game.winner]


def test_statistics_add_up_across_games():
    suits = [" ".join(NAMES[13 * suit : 13 * suit + 13]) for suit in range(4)]
    game = Game().deal(3, written_hand(suits).deal)
    for bid in (0, 1, 2, 10):
        game = game.move(game.turn, bid)
    while game.turn is not None:
        game = game.move(game.turn, game.hand.legal()[0])
    wrong = {"move": 10, "win_loss": 0.03, "options": [{"equals": [10], "worse": True}]}
    losses = [wrong | {"seat": 3, "ask": "bid", "loss": 30}, {"seat": 0, "ask": "play", "loss": 5}]
    assert rates([tally(game, 0), tally(game, 3, losses)]) == {
        "hands": 2,
        "nils_bid": 1,
        "nils_made": 1,
        "nils_faced": 1,
        "nils_broken": 0,
        "accuracy": 0.25,
        "bid_accuracy": 0,
        "tricks_off": 3,
        "set_rate": 0.5,
        "bags_per_hand": 1,
        "lost_in_bidding": 30,
        "lost_in_play": 0,
    }
