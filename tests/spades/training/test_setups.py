from random import Random

from cardhall.spades import PRESETS, Rules
from cardhall.spades.rules.options import DEFAULTS
from cardhall.spades.training.setups import HOUSE_RULES, PRESET_SHARES, draw_rules


def test_training_meets_every_preset_and_every_option():
    dealt_by_a_hall = DEFAULTS.keys() - {"renege_tricks", "renege_gives_tricks"}
    assert (PRESET_SHARES.keys(), HOUSE_RULES.keys()) == (PRESETS.keys(), dealt_by_a_hall)
    rng = Random(0)
    drawn = [draw_rules(rng) for _ in range(2000)]
    assert {key for rules in drawn for key in rules.to_json()} == dealt_by_a_hall
    assert 0.4 < drawn.count(Rules()) / len(drawn) < 0.5
