"""The shapes of the coach's findings. Hands are counted from 1, and chances run from 0 to 1."""

from typing import Any, NotRequired, TypeAlias

from typing_extensions import TypedDict

from cardhall.spades.rules import Ask
from cardhall.spades.screen import Sheet, Trick, View

Move: TypeAlias = bool | int | str | list[str]
Values: TypeAlias = dict[str, int | float | str]


class Sentence(TypedDict):
    """A text of the catalogues, and what fills it."""

    code: str
    values: Values


class Reason(Sentence):
    also: NotRequired[Sentence]
    """What follows it: the stake, the cost or the plan."""


class Count(TypedDict):
    """The tricks that a hand can expect. The four parts add up to `tricks`."""

    tricks: float
    sure: int
    """Top trumps."""
    likely: float
    """Taken with the other high cards."""
    ruffs: float
    """Taken by trumping a side suit with a low trump."""
    length: float
    """Taken with a low card in its own suit."""
    sure_cards: str
    high_cards: str


class Option(TypedDict):
    """One choice, valued for the mover's side."""

    move: Move
    equals: list[Move]
    """Every legal move that is as good by force, this one included: cards that touch."""
    win: float
    error: float
    """The standard error of the gap between `win` and the best choice's."""
    points: float
    as_good: NotRequired[bool]
    """Whether it is shown to be at most a little behind the best. Reviews of 0.2.0 and before lack it."""
    worse: bool
    """Whether it is shown to be behind. A choice that is neither is probably worse."""
    makes: float | None
    """For a bid, the chance of making the side's contract, or the nil."""
    reason: Reason | None
    """Its text is `reason.CODE`."""


class Hint(TypedDict):
    ask: Ask
    best: Move
    ready: bool
    """False while there are no figures yet."""
    why: Reason | None
    """Its text is `why.CODE`."""
    options: list[Option]
    """The best first."""
    by_points: bool
    """Whether the game is all but decided, so that points put the choices in order."""
    count: Count | None


class Verdict(TypedDict):
    hand: int
    trick: int
    """0 before the play."""
    step: int
    """How many moves of the hand came before."""
    seat: int
    ask: Ask
    move: Move
    best: Move
    win: float
    """The side's chance of winning after the best move, as the seat could judge it."""
    win_loss: float
    error: float
    loss: float
    """In points."""
    mistake: bool
    reason: Reason | None
    options: list[Option]
    by_points: NotRequired[bool]
    """This and the rest are missing from reviews that 0.1.0 stored."""
    cost: NotRequired[float]
    """What it is graded by: `win_loss`, or in a decided game the worth of `loss`."""
    count: NotRequired[Count | None]


class Worth(TypedDict):
    """To one side: a change in its chance of winning, and points gained on the mean of the others."""

    win: float
    points: float


class Line(TypedDict):
    """How the rest of a hand goes after one choice."""

    move: Move
    bids: list[int | None]
    blind: list[bool]
    tricks: list[Trick]
    """From the open trick on. They hold every card that is still to be played."""
    taken: list[int]
    points: list[int]
    """By side."""


class Example(TypedDict):
    """One layout of the unseen cards on which the best choice does better than another."""

    seat: int
    first_trick: int
    """The number of the open trick."""
    on_table: int
    """How many of its cards were played before the choice."""
    share: float
    """Of the layouts tried, those on which the best choice does better."""
    lines: list[Line]
    """The other choice's, then the best's."""


class Tracker(TypedDict):
    voids: list[list[str]]
    top: dict[str, str | None]
    left: dict[str, int]
    spades_left: int
    contracts: bool
    """False during the bidding, and in a hand that has no bids."""
    needs: list[int]
    spare: int
    to_penalty: list[int | None]


class Made(TypedDict):
    seat: int
    ask: Ask
    move: Move
    trick: int


class Frame(TypedDict):
    """A position in a finished hand."""

    view: View
    """As a watcher saw it."""
    made: Made | None
    """The move that led here."""
    cards: list[list[str]]
    looked: list[bool]
    """False while a seat may still bid blind."""
    passes: list[list[str]]
    tracker: Tracker


class Compared(TypedDict):
    """A hand of a practice table, beside what the same deal scored in the record."""

    number: int
    first: Sheet
    again: Sheet


class Posed(TypedDict):
    """A position to answer, as its seat knew it."""

    rules: dict[str, Any]
    view: View
    tricks: list[Trick]
    tracker: Tracker


class Shown(TypedDict):
    example: Example | None


class Comparison(TypedDict):
    hands: list[Compared]
