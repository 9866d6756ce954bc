"""What the routes for a player's own games send. Hands are counted from 1, and chances run from 0 to 1."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from typing_extensions import TypedDict

from cardhall.spades.coach.analysis.wire import Frame, Option, Posed, Verdict, Worth
from cardhall.spades.screen import Sheet

Rates: TypeAlias = dict[str, float | None]


class Advised(TypedDict):
    """The course for the commonest kind of mistake, and how many were of that kind."""

    name: str
    mistakes: int


class Summary(TypedDict):
    format: str
    version: int
    chances: list[float]
    """Side 0's, before the first hand and after each."""
    chances_by_side: list[list[float]]
    accuracy: list[float | None]
    """By seat, for those that are judged."""
    course: Advised | None
    costliest: list[int]
    """The places in `decisions` of the worst mistakes, worst first."""
    decisions: list[Verdict]


class Review(Summary):
    seat: int
    pending: list[int]
    """The hands still to judge."""


class Split(TypedDict):
    """For one side. `deals`, `seats` and `rest` add up to `result`."""

    start: float
    """Its chance of winning before the first hand."""
    deals: Worth
    seats: list[Worth | None]
    """What each one's mistakes were worth to it. None until that seat is reviewed."""
    rest: Worth
    result: Worth


class Sitter(TypedDict):
    name: str | None
    bot: str | None


class Studied(TypedDict):
    """A game's finished hands."""

    id: str
    at: float
    players: list[Sitter]
    seat: int | None
    """The player's own."""
    first_seat: int
    """The one to review unless another is asked for."""
    first_number: int
    """What the first hand is called."""
    winner: int | None
    practice: bool
    running: bool
    sheets: Sequence[Sheet]
    record: dict[str, Any]


class RecordSummary(TypedDict):
    players: list[Sitter]
    hands: int
    scores: Sequence[int]
    winner: int | None


class Listed(TypedDict):
    """A row of the list of games."""

    id: str
    at: float
    imported: bool
    seat: int | None
    outcome: str | None
    scores: Sequence[int] | None
    """By side."""
    players: Sequence[Sitter]
    hands_reviewed: int
    mistakes: int
    accuracy: float | None


class PuzzleCounts(TypedDict):
    total: int
    due: int
    learnt: int
    next_at: float | None


class Puzzle(Posed):
    game: str
    hand: int
    step: int
    streak: int
    at: float
    players: list[Sitter]


class Attempt(TypedDict):
    """What came of an answer to a puzzle."""

    solved: bool
    answer: Option | None
    verdict: Verdict
    streak: int
    due_at: float | None


class Counted(TypedDict):
    id: str
    at: float
    reviewed: bool
    rates: Rates
    trend: Rates


class Dealt(TypedDict):
    """How many cards of a kind a player got in an average hand, beside what a fair pack gives."""

    kind: str
    own: float
    fair: float
    least: float
    most: float
    """Over as many hands, a fair pack stays between these 19 times in 20."""


class Statistics(TypedDict):
    cards: list[Dealt]
    total: Rates
    games: list[Counted]
    """Oldest first."""
    trend_games: int
    pending: int
    """The games still to count."""


class Frames(TypedDict):
    frames: list[Frame]


class Judged(TypedDict):
    decisions: list[Verdict]


class NextPuzzle(PuzzleCounts):
    puzzle: Puzzle | None


class GameList(TypedDict):
    games: list[Listed]
    older: float | None
    """The `before` of the next page, if there is one."""
    puzzles: PuzzleCounts
