"""Table talk. It is kept apart from the game's log."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from typing_extensions import TypedDict

from cardhall.hall.errors import Forbidden
from cardhall.hall.table import Table
from cardhall.hall.text import one_line
from cardhall.i18n import Refusal

MAX_LENGTH = 300
HISTORY = 50
PHRASES = ("hello", "good_luck", "nice_play", "well_done", "thanks", "sorry", "oops", "good_game")


@dataclass(frozen=True, slots=True)
class Remark:
    player: str
    seat: int | None
    text: str | None
    phrase: str | None


class Line(TypedDict):
    id: int
    player: str
    name: str
    guest: bool
    seat: int | None
    text: str | None
    phrase: str | None
    at: float


class Said(NamedTuple):
    line: Line
    unheard_by: Collection[str]
    """Those who have blocked the speaker."""


def heard_by(player_id: str, said: Sequence[Said]) -> list[Line]:
    return [line for line, unheard_by in said if player_id not in unheard_by]


def remark(table: Table, player_id: str, text: str | None, phrase: str | None) -> Remark:
    seat = next(iter(table.seats_of(player_id)), None)
    if table.terms.rated and (seat is None or phrase is None):
        raise Forbidden("phrases_only")
    if phrase is None:
        return Remark(player_id, seat, _clean(text or ""), None)
    if phrase not in PHRASES:
        raise Refusal("no_such_phrase", phrases=", ".join(PHRASES))
    return Remark(player_id, seat, None, phrase)


def _clean(typed: str) -> str:
    if line := one_line(typed, MAX_LENGTH):
        return line
    raise Refusal("chat_length", most=MAX_LENGTH)
