"""The shapes of what a browser is sent."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NotRequired, TypeAlias

from annotated_types import Interval, MaxLen
from typing_extensions import TypedDict

from cardhall.burst.rules.game import Phase
from cardhall.burst.rules.ruleset import Effect, Theme

Ticks: TypeAlias = Sequence[int]
Move: TypeAlias = bool | str | Mapping[str, int]
Text: TypeAlias = str | dict[str, str]


class Track(TypedDict):
    id: str
    name: NotRequired[Text]
    effect: Effect
    boxes: list[tuple[int, int]]
    """Each is a cost and a gain."""


class Role(TypedDict):
    id: str
    name: NotRequired[Text]
    limit: NotRequired[int]
    bust_points: NotRequired[int]
    insurance: NotRequired[int]
    score: NotRequired[int]
    peek: NotRequired[int]


class Dealer(TypedDict):
    adds: int
    bonus: int


class Bonus(TypedDict):
    name: NotRequired[Text]
    needs: dict[str, int]
    score: int


class Rules(TypedDict):
    name: str
    rounds: int
    deck: list[int]
    limit: int
    bust_points: int
    payout: list[tuple[int, int]]
    """Each row is a lowest total and its points."""
    add: dict[str, list[int]]
    tracks: list[Track]
    exact_bonus: NotRequired[int]
    top_bonus: NotRequired[int]
    high_ace: NotRequired[int]
    dealer: NotRequired[Dealer]
    theme: NotRequired[Theme]
    bonuses: NotRequired[list[Bonus]]
    roles: NotRequired[list[Role]]
    title: NotRequired[Text]
    designer: NotRequired[Text]
    tagline: NotRequired[Text]
    notes: NotRequired[Text]
    minutes: NotRequired[int]
    age: NotRequired[int]
    grades: NotRequired[list[tuple[int, Text]]]


class Row(TypedDict):
    total: int | None
    """Null while the player is still in."""
    bust: bool
    points: int
    bought: Ticks | None
    insured: bool
    exact: bool
    top: bool
    beat_dealer: bool
    """Like `exact` and `top`, whether the points hold that bonus."""


class Round(TypedDict):
    flips: Sequence[int]
    rows: list[Row]
    dealer: int | None


class Standing(TypedDict):
    limit: int
    bust_points: int
    score: int
    busts: int
    role: str | None
    tokens: int
    peeks: int
    """Those left."""
    peeked: bool
    """At the card that is to come."""


class Player(Standing):
    ticks: Ticks
    answered: bool
    answer: bool | Ticks | None
    """Null while it is secret."""
    next_card: int | None
    """Only for the one who peeked at it."""


class Common(TypedDict):
    """What a view shares with a program's request."""

    round: int
    choices: Literal["secret", "aloud"]
    turn_player: int
    total: int
    cards_left: Sequence[int]
    roles_left: list[str]
    """Those that can be taken now."""


class View(Common):
    phase: Phase
    rounds: list[Round]
    players: list[Player]
    target: int | None
    """The score to beat alone."""
    names: Sequence[str | None]
    """By seat, as far as they were given: the people at one device."""
    playtest: str | None


class Hint(TypedDict):
    seat: int
    ask: Phase
    best: Move | None
    """Null while a large ruleset is being solved."""
    bust_chance: NotRequired[float]
    go: NotRequired[float]
    stop: NotRequired[float]
    peek: NotRequired[float]
    insure: NotRequired[float]
    bust: NotRequired[float]
    """Like the four before it, the final score to expect from that answer."""
    expected_score: NotRequired[float]


class Decision(TypedDict):
    round: int
    seat: int
    ask: Phase
    flips: Sequence[int]
    bust_chance: float | None
    points: int
    move: Move
    best: Move
    loss: float


class Review(TypedDict):
    expected_score: float
    expected_by_seat: list[float]
    """For each seat's own role."""
    decisions: list[Decision]


class Moment(TypedDict):
    """One flip of the worked example."""

    card: int
    total: int
    bust: bool
    caption: str


class Fault(TypedDict):
    place: str
    message: str
    """With the place in the form's words."""


class Checked(TypedDict):
    """A draft's fault, or else the draft as the server read it."""

    fault: NotRequired[Fault]
    rules: NotRequired[Rules]
    example: NotRequired[list[Moment]]


class Report(TypedDict):
    expected_score: float
    faults: int
    fragment: str
    document: str


class Bookmark(TypedDict):
    """Where a search has got to. It is sent back to go on from there."""

    step: Annotated[int, Interval(ge=0, le=10**6)]
    current: Annotated[list[int], MaxLen(2_000)]
    best: Annotated[list[int], MaxLen(2_000)]


class Tuning(TypedDict):
    bookmark: Bookmark
    steps: int
    finished: bool
    changed: bool
    rules: Rules
    """The best so far."""
    unmet: int
    parts: list[tuple[str, list[str]]]
    """What it has come to, as headings and their lines."""
