"""Everyone's results on one set of deals, as much of them as one person may see.

A score on a hand says something of its cards, so it is shown only to those who have played that hand.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from typing_extensions import TypedDict

AttemptState: TypeAlias = Literal["none", "playing", "finished", "given_up"]


Finisher = tuple[str, bool, int, str]
"""A name, whether it is a guest's, the score and the table."""


class StandingsRow(TypedDict):
    rank: int | None
    """None for a guest. Equal scores share a rank."""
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
    me: OwnResult | None


class Attempt(NamedTuple):
    """The reader's own."""

    table: str
    state: AttemptState
    rank: int | None
    """Where its score stands among the accounts', if it was finished in time."""
    parts: Sequence[tuple[int, Others]]


def standings(best_first: Iterable[Finisher], reader: Attempt | None) -> list[StandingsRow]:
    own_table = reader.table if reader else None
    may_replay = reader is not None and reader.state == "finished"
    rows: list[StandingsRow] = []
    accounts, rank, last_score = 0, 0, None
    for name, guest, score, table in best_first:
        if not guest:
            accounts += 1
            if score != last_score:
                rank, last_score = accounts, score
        rows.append(
            {
                "rank": None if guest else rank,
                "name": name,
                "guest": guest,
                "score": score,
                "you": table == own_table,
                "table": table if may_replay else None,
            }
        )
    return rows


def own_result(own: Attempt, guest: bool, bots: Mapping[str, Sequence[int]], is_open: bool) -> OwnResult:
    """`bots` holds each level's scores so far. The streak and the text to share are left for the caller."""
    parts = [_part(number, score, others, bots) for number, (score, others) in enumerate(own.parts)]
    finished = own.state == "finished"
    is_late = own.rank is None if finished else not is_open
    by_edge = sorted(range(len(parts)), key=lambda number: parts[number]["edge"]) if finished else []
    totals = {level: sum(scores) if len(scores) == len(parts) else None for level, scores in bots.items()}
    return {
        "state": own.state,
        "table": own.table,
        "score": sum(part["score"] for part in parts),
        "rank": None if guest else own.rank,
        "ranked": not (is_late or guest or own.state == "given_up"),
        "why_unranked": "late" if is_late else "guest" if guest else None,
        "streak": 0,
        "parts": parts,
        "bots": totals if finished else {},
        "best_part": next((number for number in by_edge[-1:] if parts[number]["edge"] > 0), None),
        "worst_part": next((number for number in by_edge[:1] if parts[number]["edge"] < 0), None),
        "share": None,
    }


def squares(parts: Sequence[PartResult]) -> str:
    """Above, level with or below the field on each part, which tells nothing of the cards."""
    return "".join("🟩" if part["edge"] > 0 else "🟥" if part["edge"] < 0 else "⬜" for part in parts)


def _part(number: int, score: int, others: Others, bots: Mapping[str, Sequence[int]]) -> PartResult:
    by_level = {level: scores[number] if number < len(scores) else None for level, scores in bots.items()}
    known = [theirs for theirs in by_level.values() if theirs is not None]
    total, count = sum(known) + (others["mean"] or 0) * others["count"], len(known) + others["count"]
    edge = round(score - total / count, 1) if count else 0.0
    return {"score": score, "bots": by_level, "field": others, "edge": edge}
