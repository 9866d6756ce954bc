"""The route that works out the scorepad's totals."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from cardhall import shapes
from cardhall.api.routes import Aside, route
from cardhall.i18n import Refusal
from cardhall.spades import rules as spades
from cardhall.spades.hosting.adapter import read_rules
from cardhall.spades.rules import Rules, Standing
from cardhall.spades.rules.bidding import may_go_blind
from cardhall.spades.rules.options import MOST
from cardhall.spades.rules.scorepad import Entry, SideRefusal, corrected, score_entry
from cardhall.spades.rules.sheet import Ending
from cardhall.spades.screen import Sheet, sets_left, sheet_json

MAX_HANDS = MAX_CORRECTIONS = 200


class Correction(NamedTuple):
    after: int
    """The number of hands played by then."""
    side: int
    points: int


class Fault(TypedDict):
    hand: int
    """Counted from 1."""
    side: int | None
    """Whose bids are wrong, if that is the fault."""
    message: str


class NextHand(TypedDict):
    blind_nil: list[bool]
    """Whether each side may bid it."""
    blind_bid: list[bool]


class Scored(TypedDict):
    """A game with real cards, up to its first impossible hand."""

    sheets: list[Sheet]
    corrected: list[Sequence[int] | None]
    """The totals after each correction, or None for one that was not reached."""
    scores: Sequence[int]
    bags: Sequence[int]
    sets_left: Sequence[int | None]
    fault: Fault | None
    winner: int | None
    ending: Ending | None
    next: NextHand | None


class ScorepadRoutes:
    def __init__(self, aside: Aside) -> None:
        self._aside = aside

    @route("POST /api/spades/score", door=True)
    async def score(
        self,
        language: str,
        *,
        rules: Any = "standard",
        hands: Any = (),
        corrections: Any = (),
        playing: Any = None,
    ) -> Scored:
        """From the finished `hands`. `playing` may give the next hand's bids, to be checked."""
        return await self._aside(_score, read_rules(rules), hands, corrections, playing, language)


def _score(rules: Rules, hands: object, corrections: object, playing: object, language: str) -> Scored:
    listed = shapes.entries(shapes.sequence(hands, "hands", most=MAX_HANDS), "hands")
    entries = [_read_entry(rules, *hand) for hand in listed]
    listed = shapes.entries(shapes.sequence(corrections, "corrections", most=MAX_CORRECTIONS), "corrections")
    changes = [_read_correction(rules, *change) for change in listed]
    sheets: list[Sheet] = []
    totals: list[Sequence[int] | None] = [None] * len(changes)
    last, fault = spades.Sheet((), Standing.opening(rules), None), None
    try:
        for played, entry in enumerate([*entries, None]):
            for place, change in enumerate(changes):
                if change.after == played:
                    last = corrected(rules, last, change.side, change.points)
                    totals[place] = last.after.scores
            if entry and last.winner is not None:
                raise Refusal("game_is_won")
            if entry:
                last = score_entry(rules, last.after, entry)
                sheets.append(sheet_json(rules, last, entry))
        if playing is not None and last.winner is None:
            _check_bids(rules, last.after, playing)
    except Refusal as reason:
        side = reason.side if isinstance(reason, SideRefusal) else None
        fault = Fault(hand=len(sheets) + 1, side=side, message=reason.message(language))
    return {
        "sheets": sheets,
        "corrected": totals,
        "scores": last.after.scores,
        "bags": last.after.bags,
        "sets_left": sets_left(rules, last.after),
        "fault": fault,
        "winner": last.winner,
        "ending": last.ending,
        "next": _next_hand(rules, last.after) if last.winner is None else None,
    }


def _read_entry(rules: Rules, written: object, place: str) -> Entry:
    """Its lists go by seat, or by side if `taken` does."""
    hand, sides = shapes.table(written, place), len(rules.seating.sides)
    size = sides if len(shapes.sequence(hand.get("taken"), f"{place}.taken")) == sides else rules.players

    def figures(key: str, size: int, missing: object) -> Sequence[Any]:
        return shapes.sequence(hand.get(key, [missing] * size), f"{place}.{key}", size)

    return Entry(
        [None if bid is None else shapes.number(bid, f"{place}.bids") for bid in figures("bids", size, None)],
        [shapes.flag(flag, f"{place}.blind") for flag in figures("blind", size, False)],
        [shapes.number(tricks, f"{place}.taken") for tricks in figures("taken", size, None)],
        [shapes.number(count, f"{place}.reneges") for count in figures("reneges", sides, 0)],
    )


def _read_correction(rules: Rules, written: object, place: str) -> Correction:
    change = shapes.table(written, place)
    return Correction(
        shapes.number(change.get("after"), f"{place}.after", 0, MAX_HANDS),
        shapes.number(change.get("side"), f"{place}.side", 0, len(rules.seating.sides) - 1),
        shapes.number(change.get("points"), f"{place}.points", -MOST, MOST),
    )


def _check_bids(rules: Rules, standing: Standing, playing: object) -> None:
    # Bids are legal or not whoever takes the tricks.
    hand = shapes.table(playing, "playing")
    anyhow = [rules.deck.hand_size] + [0] * (len(shapes.sequence(hand.get("bids"), "playing.bids")) - 1)
    score_entry(rules, standing, _read_entry(rules, {**hand, "taken": anyhow}, "playing"))


def _next_hand(rules: Rules, standing: Standing) -> NextHand:
    behind = [may_go_blind(rules, standing, side) for side in range(len(rules.seating.sides))]
    return {
        "blind_nil": [may and rules.blind_nil > 0 for may in behind],
        "blind_bid": [may and rules.blind_bid > 0 for may in behind],
    }
