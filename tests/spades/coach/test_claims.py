"""A seeded sample of `benchmarks/coach.py claims`, and proof that its checks can fail."""

import copy
import json
from pathlib import Path
from random import Random

import pytest

from cardhall import spades
from cardhall.cards import parse_card
from cardhall.spades import bots
from cardhall.spades.coach.analysis.decisions import Decision
from cardhall.spades.coach.analysis.hint import hint_from
from cardhall.spades.coach.analysis.ranking import rank
from cardhall.spades.rules import Hand, Standing, shuffled_deal
from cardhall.spades.rules.request import read_request
from tests.support.claims import faults
from tests.support.claims.said import CHECKS
from tests.support.coach_cases import TABLES, Audit, played_hand, playouts_of
from tests.support.positions import north_to_play

CATALOGUES = Path(spades.__file__).with_name("i18n")


def texts(language, *areas):
    files = (CATALOGUES / language / f"{area}.json" for area in areas)
    return {key: text for file in files for key, text in json.loads(file.read_text("utf-8")).items()}


@pytest.mark.parametrize("table", TABLES)
def test_every_sentence_is_true_of_its_position(table):
    audit = Audit()
    for _, decision in played_hand(table, "sample")[1::6]:
        audit.verdict(decision) if decision.step % 4 == 1 else audit.hint(decision.view)
    assert audit.false == [] and audit.sentences.total() > 5


@pytest.mark.parametrize("card", ["KC", "KS"])
def test_a_slim_chance_that_a_longer_search_does_not_find_leaves_points_to_decide(card):
    tricks = [(3, "AH 2H 8H 5H"), (3, "9H 7H JH QH"), (2, "KD 6D 2D AD"), (1, "3D 5D QD TD")]
    tricks += [(3, "3H 5S TH KH"), (0, "")]
    held = ["2C", "7C", "8C", "KC", "6S", "8S", "TS", "KS"]
    request = {
        "protocol": 1,
        "ask": "play",
        "seat": 0,
        "dealer": 2,
        "rules": {"target": 300, "partners": False},
        "hand_number": 3,
        "scores": [221, 189, 132, 288],
        "bags": [4, 1, 3, 2],
        "hand": held,
        "bids": [4, 2, 2, 3],
        "blind": [False] * 4,
        "passed": [],
        "received": [],
        "tricks": [{"leader": leader, "cards": cards.split()} for leader, cards in tricks],
        "legal": held,
    }
    audit = Audit()
    verdict = audit.verdict(Decision(1, 0, read_request(request), parse_card(card)))
    assert audit.false == [] and verdict["by_points"]


def test_the_coach_says_what_a_last_set_would_cost():
    rules, audit = TABLES["tournament"], Audit()
    hand = Hand.dealt(rules, Standing((120, 110), (0, 0), 4, (1, 1)), 3, shuffled_deal(Random(2), rules))
    for _ in range(8):
        audit.hint(view := hand.view(hand.turn))
        hand = hand.move(hand.turn, bots.choose("strong", view, 0))
    assert audit.false == [] and "bid_to_stay_in" in audit.sentences
    assert {"contract_last", "set_last"} & audit.sentences.keys()


def test_every_sentence_has_a_check():
    codes = {key.split(".")[1] for key in texts("en", "reasons") if key.startswith(("reason.", "why."))}
    assert codes == set(CHECKS)


def test_a_false_word_or_figure_is_caught():
    ranking = rank(north_to_play("KC 3C", "9C 2C TC", (3, 4, 2, 3), (2, 4, 2, 3)).view(0))
    advice = hint_from(ranking)

    def found(change):
        altered = copy.deepcopy(advice)
        change(altered)
        return faults(ranking.view.to_json(), altered, playouts_of(ranking))[0]

    assert not found(lambda _: None)
    for name, false in {"top": "♣9", "card": "♣K", "better": 90, "who": "E"}.items():
        assert found(lambda hint, lie={name: false}: hint["why"]["values"].update(lie))
    assert found(lambda hint: hint["why"]["also"].update(code="set"))
    assert found(lambda hint: hint["why"].update(code="any_card"))
    assert found(lambda hint: hint["options"][1].update(win=1))
