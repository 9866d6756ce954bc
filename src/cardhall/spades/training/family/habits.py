"""The ways in which players by rule of thumb differ."""

from random import Random
from typing import NamedTuple

WAYS = {
    "tops": ("counted", "counted", "honours"),
    "wants": (
        "always",
        "contract",
        "contract",
        "set_0",
        "set_1",
        "set_3",
        "until_both_made",
        "own_bid",
        "few_bags",
    ),
    "cashes": ("any", "side_first", "side_only", "aces", "none"),
    "cashes_from": ("short", "long", "highest"),
    "leads": ("low_short", "low_long", "lowest", "highest", "high_long"),
    "leads_spades": ("last", "last", "when_long", "freely"),
    "minds_ruffs": ("no", "theirs", "both"),
    "second": ("low", "top_or_low", "cheapest", "top_or_cheapest", "highest"),
    "third": ("top_or_low", "cheapest", "top_or_cheapest", "top_or_highest", "highest"),
    "leaves_partner": ("always", "on_top", "on_honour", "when_last"),
    "ruffs": ("low", "low", "high_if_short"),
    "discards": ("lowest", "short", "long"),
    "false_cards": ("no", "no", "no", "yes"),
    "ducks": ("high", "high", "high_side", "low"),
    "must_win": ("low", "high_if_last", "high_if_last", "high"),
    "exits": ("lowest", "lowest_side", "low_short"),
    "nil_sheds": ("rank", "spades_first", "short"),
    "covers": ("as_casual", "highest", "cheapest", "only_behind"),
    "attacks": ("as_casual", "always", "once_made", "only_behind", "never"),
}
"""A way that is listed twice is twice as common."""

AMOUNTS = {
    "king": (0.5, 1.1),
    "bare_king": (-0.1, 0.7),
    "queen": (-0.1, 0.6),
    "long_suit_doubt": (0, 0.6),
    "spade_honour": (0.6, 1.1),
    "bare_spade_honour": (0, 0.8),
    "third_spade": (-0.1, 0.4),
    "long_spade": (0.5, 1.1),
    "ruff": (-0.1, 0.9),
    "optimism": (-0.8, 0.6),
    "crowding": (-0.05, 0.2),
    "nil_bar": (0.3, 0.85),
    "nil_most_tricks": (0.6, 2.5),
    "nil_trusts_partner": (0, 0.06),
    "slips": (-0.2, 0.15),
}
"""The range of each. Most are what a card counts for in a bid, and `slips` is the share of random cards."""


class Habits(NamedTuple):
    ways: dict[str, str]
    amounts: dict[str, float]

    @classmethod
    def draw(cls, rng: Random) -> "Habits":
        ways = {habit: rng.choice(options) for habit, options in WAYS.items()}
        return cls(ways, {habit: rng.uniform(*span) for habit, span in AMOUNTS.items()})

    def traits(self) -> list[float]:
        """As numbers that average zero."""
        ways = [
            (self.ways[habit] == way) - options.count(way) / len(options)
            for habit, options in WAYS.items()
            for way in dict.fromkeys(options)
        ]
        amounts = [
            (2 * self.amounts[habit] - low - high) / (high - low) for habit, (low, high) in AMOUNTS.items()
        ]
        return ways + amounts
