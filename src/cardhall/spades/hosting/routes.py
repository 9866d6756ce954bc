"""Spades' own routes: the house rules on offer."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired

from typing_extensions import TypedDict

from cardhall.api.routes import route
from cardhall.cards import NAMES, names
from cardhall.spades.rules import PRESETS, Rules, combinations
from cardhall.spades.rules.combinations import CONFLICTS, IDLE
from cardhall.spades.rules.deck import PACKS, Deck, deck_of
from cardhall.spades.rules.options import BLIND_BIDS, CHOICES, DEFAULTS, LISTS, RANGES


class Option(TypedDict):
    """One of `choices`, or a list from `entries`, or a number from `least` to `most`, or true or false."""

    default: Any
    least: NotRequired[int]
    most: NotRequired[int]
    choices: NotRequired[Sequence[int | str]]
    entries: NotRequired[Sequence[str]]


class Condition(TypedDict):
    """That an option has one of these values, or with `among` false that it has none of them."""

    option: str
    values: Sequence[object]
    among: bool


class Pack(TypedDict):
    promoted: list[str]
    """The cards above the ace of spades, highest first."""
    removed: list[str]


class Options(TypedDict):
    options: dict[str, Option]
    conflicts: list[list[Condition]]
    """Pairs that may not both hold."""
    idle: dict[str, list[list[Condition]]]
    """An option changes nothing while every condition in one of its lists holds."""
    decks: dict[str, dict[int, Pack]]
    """By pack, and then by the number of players."""


class RulesRoutes:
    @route("GET /api/spades/presets", door=True)
    async def presets(self) -> Mapping[str, Rules]:
        return PRESETS

    @route("GET /api/spades/options", door=True)
    async def options(self) -> Options:
        """What a set-up page needs in order to offer only rules that fit together."""
        return {
            "options": {key: _option(key) for key in DEFAULTS},
            "conflicts": [[_condition(one) for one in pair] for pair in CONFLICTS],
            "idle": {
                key: [[_condition(one) for one in case] for case in cases] for key, cases in IDLE.items()
            },
            "decks": {
                name: {players: _deck(deck_of(name, players)) for players in pack.removed}
                for name, pack in PACKS.items()
            },
        }


def _option(key: str) -> Option:
    described: Option = {"default": DEFAULTS[key]}
    if key in RANGES:
        described["least"], described["most"] = RANGES[key]
    if key in LISTS:
        described["entries"] = LISTS[key]
    if choices := [0, *BLIND_BIDS] if key == "blind_bid" else CHOICES.get(key):
        described["choices"] = choices
    return described


def _condition(condition: combinations.Condition) -> Condition:
    return {"option": condition.option, "values": condition.values, "among": condition.among}


def _deck(deck: Deck) -> Pack:
    return {"promoted": [NAMES[card] for card in deck.top_trumps], "removed": names(deck.removed)}
