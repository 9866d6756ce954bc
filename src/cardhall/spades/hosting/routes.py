"""Spades' own routes: the house rules on offer, and the scorepad's totals."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired

from typing_extensions import TypedDict

from cardhall import shapes
from cardhall.api.routes import route
from cardhall.cards import NAMES, names
from cardhall.i18n import Refusal
from cardhall.spades.hosting.adapter import read_rules
from cardhall.spades.rules import PRESETS, Rules, Standing, combinations
from cardhall.spades.rules.bidding import may_go_blind
from cardhall.spades.rules.combinations import CONFLICTS, IDLE
from cardhall.spades.rules.deck import PACKS, Deck, deck_of
from cardhall.spades.rules.options import BLIND_BIDS, CHOICES, DEFAULTS, RANGES
from cardhall.spades.rules.scorepad import read_entries, score_entries, score_entry
from cardhall.spades.screen import Sheet, sheet_json


class Option(TypedDict):
    """One of `choices` if it has them, else a number from `least` to `most`, else true or false."""

    default: Any
    least: NotRequired[int]
    most: NotRequired[int]
    choices: NotRequired[Sequence[int | str]]


class Condition(TypedDict):
    """That an option has one of these values, or with `among` false that it has none of them."""

    option: str
    values: Sequence[object]
    among: bool


class Pack(TypedDict):
    hand_size: int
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


class Fault(TypedDict):
    hand: int
    """Counted from 1."""
    message: str


class NextHand(TypedDict):
    hand_number: int
    bids_itself: bool
    blind_nil: list[bool]
    """Whether each side may bid it."""
    blind_bid: list[bool]


class Scored(TypedDict):
    """A game with real cards, up to its first impossible hand."""

    sheets: list[Sheet]
    fault: Fault | None
    winner: int | None
    next: NextHand | None


class RulesRoutes:
    @route("GET /api/spades/presets")
    async def presets(self) -> Mapping[str, Rules]:
        return PRESETS

    @route("GET /api/spades/options")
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

    @route("POST /api/spades/score")
    async def score(
        self, language: str, *, rules: Any = "standard", hands: Any = (), playing: Any = None
    ) -> Scored:
        """From the finished `hands`. `playing` may give the next hand's bids, to be checked."""
        return _score(read_rules(rules), hands, playing, language)


def _score(rules: Rules, hands: object, playing: object, language: str) -> Scored:
    entries = read_entries(rules, hands)
    sheets: list[Sheet] = []
    standing, winner = Standing.opening(rules), None
    fault: Fault | None = None
    try:
        for sheet, entry in zip(score_entries(rules, entries), entries, strict=True):
            sheets.append(sheet_json(sheet, *entry))
            standing, winner = sheet.after, sheet.winner
        if playing is not None and winner is None:
            _check_bids(rules, standing, playing)
    except Refusal as reason:
        fault = {"hand": len(sheets) + 1, "message": reason.message(language)}
    following = _next_hand(rules, standing) if winner is None else None
    return {"sheets": sheets, "fault": fault, "winner": winner, "next": following}


def _check_bids(rules: Rules, standing: Standing, playing: object) -> None:
    # Bids are legal or not whoever takes the tricks.
    anyhow = [rules.deck.hand_size] + [0] * (rules.players - 1)
    (entry,) = read_entries(rules, [{**shapes.table(playing, "playing"), "taken": anyhow}])
    score_entry(rules, standing, entry)


def _option(key: str) -> Option:
    described: Option = {"default": DEFAULTS[key]}
    if key in RANGES:
        described["least"], described["most"] = RANGES[key]
    if choices := [0, *BLIND_BIDS] if key == "blind_bid" else CHOICES.get(key):
        described["choices"] = choices
    return described


def _condition(condition: combinations.Condition) -> Condition:
    return {"option": condition.option, "values": condition.values, "among": condition.among}


def _deck(deck: Deck) -> Pack:
    promoted = [NAMES[card] for card in reversed(deck.sorted(deck.promoted))]
    return {"hand_size": deck.hand_size, "promoted": promoted, "removed": names(deck.removed)}


def _next_hand(rules: Rules, standing: Standing) -> NextHand:
    behind = [may_go_blind(rules, standing, side) for side in range(len(rules.seating.sides))]
    return {
        "hand_number": standing.hand_number,
        "bids_itself": rules.bids_itself(standing.hand_number),
        "blind_nil": [may and rules.blind_nil > 0 for may in behind],
        "blind_bid": [may and rules.blind_bid > 0 for may in behind],
    }
