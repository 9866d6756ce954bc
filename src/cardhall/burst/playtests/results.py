"""What a playtest keeps of a game. It names nobody."""

from collections.abc import Sequence
from operator import gt
from typing import Annotated, NotRequired, cast

from annotated_types import Interval, MaxLen
from typing_extensions import TypedDict

from cardhall.burst.rules.game import Game
from cardhall.burst.rules.ruleset import Ruleset
from cardhall.i18n import Refusal

Count = Annotated[int, Interval(ge=0, le=10**6)]


class Sheet(TypedDict):
    """One person's. From paper, only the score is needed."""

    score: Count
    busts: NotRequired[Count]
    stops: NotRequired[Annotated[list[Count], MaxLen(99)]]
    """The totals that they stopped on."""
    boxes: NotRequired[Annotated[list[Count], MaxLen(99)]]
    """By track."""
    role: NotRequired[str]


class Played(TypedDict):
    on_paper: bool
    sheets: list[Sheet]
    bots: int
    minutes: float | None
    assisted: bool
    """With a hint or an undo, which keeps it out of the figures."""


def sheet_of(game: Game, seat: int) -> Sheet:
    return {
        "score": game.scores[seat],
        "busts": game.busts[seat],
        "stops": [stop for played in game.rounds if (stop := played.rows[seat].stop)],
        "boxes": list(game.ticks[seat]),
        "role": game.role_of(seat).id,
    }


def from_paper(rules: Ruleset, sheets: Sequence[Sheet], minutes: float | None) -> Played:
    for number, sheet in enumerate(sheets, 1):
        if fault := _fault(rules, sheet):
            code, most = fault
            raise Refusal(f"playtest_{code}", number=number, most=most)
    kept = [{**sheet, "role": ""} for sheet in sheets]
    return {
        "on_paper": True,
        "sheets": cast(list[Sheet], kept),
        "bots": 0,
        "minutes": minutes,
        "assisted": False,
    }


def _fault(rules: Ruleset, sheet: Sheet) -> tuple[str, int] | None:
    best = max(rules.score_of(rules.full, role) for role in rules.starts)
    stops, boxes = sheet.get("stops", []), sheet.get("boxes")
    if sheet["score"] > best:
        return "score", best
    if sheet.get("busts", 0) + len(stops) > rules.rounds:
        return "rounds", rules.rounds
    if not all(0 < stop <= rules.highest_total for stop in stops):
        return "stop", rules.highest_total
    if boxes is None:
        return None
    if len(boxes) != len(rules.full) or any(map(gt, boxes, rules.full)):
        return "boxes", 0
    if all(sheet["score"] != rules.score_of(tuple(boxes), role) for role in rules.starts):
        return "sum", rules.score_of(tuple(boxes))
    return None
