"""What a browser is sent of a game of Spades.

Each field is public, or comes from the seat's own view. It is built at every move.
"""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from cardhall.cards import NAMES, names
from cardhall.spades.rules import Ask, Game, Hand, Rules, Standing, tricks
from cardhall.spades.rules import Sheet as ScoreSheet
from cardhall.spades.rules.scorepad import Entry
from cardhall.spades.rules.sheet import Ending, SideSheet

Move: TypeAlias = bool | int | str | list[str]


class Trick(TypedDict):
    leader: int
    cards: list[str]
    winner: NotRequired[int]
    """Once it is complete."""


class NilLine(TypedDict):
    seat: int
    points: int


class SideLines(TypedDict):
    """One side's column of a score sheet."""

    contract: int
    blind: bool
    """Whether the contract was bid blind."""
    tricks: int
    """Those that count towards the contract."""
    contract_points: int
    boston: bool
    """Whether those are the points for taking every trick."""
    nils: list[NilLine]
    new_bags: int
    bag_points: int
    penalty_points: int
    points: int
    """All of the above together."""


class Sheet(TypedDict):
    """A finished hand."""

    number: int
    bids: Sequence[int | None]
    """None for a seat that made none."""
    blind: Sequence[bool]
    taken: Sequence[int]
    sides: list[SideLines]
    scores: Sequence[int]
    """The totals after it."""
    bags: Sequence[int]
    sets_left: Sequence[int | None]
    """How many more in a row would put each side out: 0 if it is out, and None where there is no limit."""
    reneges: Sequence[int]
    """By side. Empty unless the hand was played with real cards."""
    ending: Ending | None
    """The rule by which this hand ended the game."""


class _OnTheTable(TypedDict):
    phase: Ask | Literal["deal", "over"]
    dealer: int | None
    to_act: int | None
    held: Sequence[int]
    """How many cards each seat holds."""
    bids: Sequence[int | None]
    blind: Sequence[bool]
    taken: Sequence[int]
    trick: Trick | None
    """The one being played."""
    last_trick: Trick | None
    broken: bool


class _OwnCards(TypedDict):
    seat: int | None
    """None for a watcher."""
    hand: Sequence[str]
    """Empty while a blind bid may still be made."""
    passed: Sequence[str]
    received: Sequence[str]
    legal: Sequence[Move]
    """Empty unless this seat is to act. For a pass, the cards to choose from."""
    count: int
    """How many cards to pass."""


class _InPlainSight(_OnTheTable):
    """`scores`, `bags` and `sets_left` go by side, and the other lists of numbers by seat."""

    hand_number: int
    scores: Sequence[int]
    bags: Sequence[int]
    sets_left: Sequence[int | None]
    winner: int | None
    """None until the game is over, and after a drawn one."""
    duplicate: int | None
    """The number of hands, where each is scored from 0-0 to be compared with other tables'."""
    sheets: Sequence[Sheet]


class View(_InPlainSight, _OwnCards):
    pass


def screen(game: Game, seat: int | None) -> View:
    """The game as one seat may see it, or with None as a watcher may."""
    return {**in_plain_sight(game), **own_cards(game, seat)}


def in_plain_sight(game: Game, known_sheets: Sequence[Sheet] = ()) -> _InPlainSight:
    """See `score_sheets` for the last argument."""
    hand = game.hand if game.hands else None
    standing = game.standing
    return {
        "hand_number": (hand.standing if hand else standing).hand_number,
        "scores": standing.scores,
        "bags": standing.bags,
        "sets_left": sets_left(game.rules, standing),
        "winner": game.winner,
        "duplicate": game.duplicate,
        "sheets": score_sheets(game, known_sheets),
        **(_on_the_table(hand, game.over) if hand else _before_the_deal(game.rules.players)),
    }


def score_sheets(game: Game, known: Sequence[Sheet] = ()) -> Sequence[Sheet]:
    """Every finished hand. `known` is the answer for an earlier position of this game, and is reused."""
    if len(known) == len(game.sheets):
        return known
    added = zip(game.hands[len(known) :], game.sheets[len(known) :], strict=False)
    entries = ((sheet, Entry(hand.bids, hand.blind, hand.taken)) for hand, sheet in added)
    return [*known, *(sheet_json(game.rules, *entry) for entry in entries)]


def _before_the_deal(players: int) -> _OnTheTable:
    return {
        "phase": "deal",
        "dealer": None,
        "to_act": None,
        "held": (0,) * players,
        "bids": (None,) * players,
        "blind": (False,) * players,
        "taken": (0,) * players,
        "trick": None,
        "last_trick": None,
        "broken": False,
    }


def _on_the_table(hand: Hand, game_over: bool) -> _OnTheTable:
    finished = hand.tricks if hand.over else hand.tricks[:-1]
    return {
        "phase": hand.ask or ("over" if game_over else "deal"),
        "dealer": hand.dealer,
        "to_act": hand.turn,
        "held": [cards.bit_count() for cards in hand.held],
        "bids": hand.bids,
        "blind": hand.blind,
        "taken": hand.taken,
        "trick": _trick(hand.tricks[-1]) if hand.ask is Ask.PLAY else None,
        "last_trick": {**_trick(finished[-1]), "winner": finished[-1].winner} if finished else None,
        "broken": hand.spades_broken,
    }


def own_cards(game: Game, seat: int | None) -> _OwnCards:
    if seat is None or not game.hands:
        return {"seat": seat, "hand": (), "passed": (), "received": (), "legal": (), "count": 0}
    view = game.hand.view(seat)
    in_cards = view.ask in (Ask.PASS, Ask.PLAY)
    return {
        "seat": seat,
        "hand": names(view.hand),
        "passed": names(view.passed),
        "received": names(view.received),
        "legal": [NAMES[card] for card in view.legal] if in_cards else view.legal,
        "count": view.count,
    }


def _trick(trick: tricks.Trick) -> Trick:
    return {"leader": trick.leader, "cards": [NAMES[card] for card in trick.cards]}


def sets_left(rules: Rules, standing: Standing) -> list[int | None]:
    return [standing.sets_left(rules, side) for side in range(len(standing.scores))]


def sheet_json(rules: Rules, sheet: ScoreSheet, entry: Entry) -> Sheet:
    return {
        "number": sheet.after.hand_number - 1,
        "bids": entry.bids,
        "blind": entry.blind,
        "taken": entry.taken,
        "reneges": entry.reneges,
        "sets_left": sets_left(rules, sheet.after),
        "sides": [_side_lines(side) for side in sheet.sides],
        "scores": sheet.after.scores,
        "bags": sheet.after.bags,
        "ending": sheet.ending,
    }


def _side_lines(side: SideSheet) -> SideLines:
    return {
        "contract": side.contract,
        "blind": side.blind,
        "tricks": side.tricks,
        "contract_points": side.contract_points,
        "boston": side.boston,
        "nils": [{"seat": nil.seat, "points": nil.points} for nil in side.nils],
        "new_bags": side.new_bags,
        "bag_points": side.bag_points,
        "penalty_points": side.penalty_points,
        "points": side.points,
    }
