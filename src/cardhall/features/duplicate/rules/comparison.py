"""Everyone's results on one set of deals, as much of them as one person may see.

A score on a hand says something of its cards, so it is shown only to those who have played that hand.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from typing_extensions import TypedDict

AttemptState: TypeAlias = Literal["none", "playing", "finished", "given_up"]


Finisher = tuple[str, bool, int, str]
"""A name, whether it is a guest's, the score and the table."""


class Part(NamedTuple):
    score: int
    gain: int
    """What it is compared by: its score, or the change in the final score to expect."""


class StandingsRow(TypedDict):
    rank: int
    """Equal scores share one."""
    name: str
    guest: bool
    score: int
    you: bool
    table: str | None
    """For a replay, once the reader has finished too."""


class NamedScore(TypedDict):
    name: str
    guest: bool
    score: int


class Others(TypedDict):
    """The other people who have played a hand."""

    count: int
    mean: float | None
    best: int | None
    beaten: int
    top: list[NamedScore]


class PartResult(TypedDict):
    """Every score here is a `Part.gain`."""

    score: int
    bots: dict[str, int | None]
    """By level, and None while it is still playing."""
    field: Others
    edge: float
    """The score, less the mean of the bots' and the other people's."""


class OwnResult(TypedDict):
    state: AttemptState
    table: str
    score: int
    rank: int | None
    ranked: bool
    why_unranked: Literal["guest", "late"] | None
    streak: int
    parts: list[PartResult]
    bots: dict[str, int | None]
    """Their totals, once the reader has finished."""
    best_part: int | None
    worst_part: int | None
    share: str | None


class DealSet(TypedDict):
    id: str
    game: str
    kind: Literal["daily", "challenge"]
    date: str | None
    title: str | None
    owner: str | None
    own: bool
    rules: Any
    share_url: str
    parts: int
    closes_at: float | None
    open: bool
    now: float
    finished: int
    playing: int
    standings: list[StandingsRow]
    friends: list[StandingsRow]
    """The reader's, with the reader, ranked among themselves. Empty until a friend has finished."""
    me: OwnResult | None


class Attempt(NamedTuple):
    """The reader's own."""

    table: str
    state: AttemptState
    score: int
    rank: int | None
    """Once it is in the standings."""
    why_unranked: Literal["guest", "late"] | None
    parts: Sequence[tuple[int, Others]]


def standings(best_first: Iterable[Finisher], reader: Attempt | None) -> list[StandingsRow]:
    own_table = reader.table if reader else None
    may_replay = reader is not None and reader.state == "finished"
    rows: list[StandingsRow] = []
    for name, guest, score, table in best_first:
        rank = rows[-1]["rank"] if rows and rows[-1]["score"] == score else len(rows) + 1
        rows.append(
            {
                "rank": rank,
                "name": name,
                "guest": guest,
                "score": score,
                "you": table == own_table,
                "table": table if may_replay else None,
            }
        )
    return rows


def own_result(own: Attempt, bots: Mapping[str, Sequence[Part]]) -> OwnResult:
    """`bots` holds each level's scores so far. The streak and the text to share are left for the caller."""
    parts = [_part(number, score, others, bots) for number, (score, others) in enumerate(own.parts)]
    finished = own.state == "finished"
    by_edge = sorted(range(len(parts)), key=lambda number: parts[number]["edge"]) if finished else []
    totals = {
        level: sum(part.score for part in played) if len(played) == len(parts) else None
        for level, played in bots.items()
    }
    return {
        "state": own.state,
        "table": own.table,
        "score": own.score,
        "rank": own.rank,
        "ranked": not own.why_unranked and own.state != "given_up",
        "why_unranked": own.why_unranked,
        "streak": 0,
        "parts": parts,
        "bots": totals if finished else {},
        "best_part": next((number for number in by_edge[-1:] if parts[number]["edge"] > 0), None),
        "worst_part": next((number for number in by_edge[:1] if parts[number]["edge"] < 0), None),
        "share": None,
    }


def squares(parts: Sequence[PartResult], level: str) -> str:
    """Above, level with or below that bot on each part, which tells nothing of the cards."""
    edges = (part["score"] - (part["bots"][level] or 0) for part in parts)
    return "".join("🟩" if edge > 0 else "🟥" if edge < 0 else "⬜" for edge in edges)


def _part(number: int, score: int, others: Others, bots: Mapping[str, Sequence[Part]]) -> PartResult:
    by_level = {level: parts[number].gain if number < len(parts) else None for level, parts in bots.items()}
    known = [theirs for theirs in by_level.values() if theirs is not None]
    total, count = sum(known) + (others["mean"] or 0) * others["count"], len(known) + others["count"]
    edge = round(score - total / count, 1) if count else 0.0
    return {"score": score, "bots": by_level, "field": others, "edge": edge}
