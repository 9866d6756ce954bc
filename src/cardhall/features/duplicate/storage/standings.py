"""Reads the results of daily deals and challenges.

A popular day has thousands of attempts, so these block, and routes run them within the caller's share.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from sqlalchemy import Boolean, ColumnElement, Connection, and_, func, or_, select
from typing_extensions import TypedDict

from cardhall.features.duplicate.rules.comparison import Attempt, Finisher, NamedScore, Others
from cardhall.features.duplicate.rules.deals import Deals
from cardhall.features.duplicate.storage.schema import attempts, part_scores
from cardhall.store.database import rows_of
from cardhall.store.games import LEADERS
from cardhall.store.players import IS_GUEST, friends_of
from cardhall.store.schema import players, tables

NAMES_PER_PART = 10

_NAME = func.coalesce(attempts.c.name, players.c.name)
_IS_GUEST = func.coalesce(attempts.c.guest, IS_GUEST, type_=Boolean)
_IS_LISTED = and_(attempts.c.in_time == True, ~players.c.banned)  # noqa: E712 (so that it uses the index)
_IS_RANKED = and_(_IS_LISTED, ~_IS_GUEST)
_WITH_PLAYERS = attempts.join(players)


class WeekRow(TypedDict):
    rank: int
    name: str
    points: int
    days: int
    you: bool


def _in_standings(deals: Deals) -> ColumnElement[bool]:
    """Among friends, guests are ranked too."""
    return and_(attempts.c.set_id == deals.id, _IS_RANKED if deals.day else _IS_LISTED)


def finishers(
    connection: Connection, deals: Deals, limit: int | None = None, circle_of: str | None = None
) -> Sequence[Finisher]:
    """Best first, and of equals the earliest. With `circle_of`, only that player and their friends."""
    query = select(_NAME, _IS_GUEST, attempts.c.score, attempts.c.table_id).select_from(_WITH_PLAYERS)
    if circle_of:
        query = query.where(or_(players.c.id == circle_of, players.c.id.in_(friends_of(circle_of))))
    best_first = attempts.c.score.desc(), attempts.c.updated_at
    return connection.execute(query.where(_in_standings(deals)).order_by(*best_first).limit(limit)).all()


def count_finished(connection: Connection, deals: Deals) -> int:
    return _count(connection, _in_standings(deals))


def count_playing(connection: Connection, deals: Deals) -> int:
    return _count(connection, attempts.c.set_id == deals.id, attempts.c.state == "playing")


def _count(connection: Connection, *conditions: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).select_from(_WITH_PLAYERS).where(*conditions)).scalar_one()


def attempt(connection: Connection, deals: Deals, player_id: str, now: float) -> Attempt | None:
    query = select(
        *attempts.c["table_id", "state", "in_time", "score"], _IS_GUEST.label("guest"), tables.c.created_at
    )
    joined = query.select_from(_WITH_PLAYERS).join(tables, tables.c.id == attempts.c.table_id)
    own = connection.execute(
        joined.where(attempts.c.set_id == deals.id, attempts.c.player_id == player_id)
    ).first()
    if own is None:
        return None
    known = select(part_scores.c.gain).filter_by(table_id=own.table_id).where(part_scores.c.gain.is_not(None))
    scores = connection.scalars(known.order_by(part_scores.c.part)).all()
    in_time = own.in_time if own.state == "finished" else deals.counts(own.created_at, now)
    why_unranked: Literal["guest", "late"] | None = (
        "guest" if own.guest and deals.day else None if in_time else "late"
    )
    is_ranked = own.in_time and not why_unranked
    rank = _count(connection, _in_standings(deals), attempts.c.score > own.score) + 1 if is_ranked else None
    parts = [
        (score, _others(connection, deals, own.table_id, part, score)) for part, score in enumerate(scores)
    ]
    return Attempt(own.table_id, own.state, own.score, rank, why_unranked, parts)


def _others(connection: Connection, deals: Deals, own_table: str, part: int, own_score: int) -> Others:
    score, others = part_scores.c.gain, part_scores.c.table_id != own_table
    theirs = part_scores.c.set_id == deals.id, part_scores.c.part == part, score.is_not(None), others
    figures = select(func.count(), func.sum(score), func.max(score), func.count().filter(score < own_score))
    count, total, best, beaten = connection.execute(figures.where(*theirs)).one()
    named = select(_NAME, _IS_GUEST, score).select_from(part_scores.join(attempts).join(players))
    leaders = connection.execute(
        named.where(*theirs, ~players.c.banned).order_by(score.desc()).limit(NAMES_PER_PART)
    )
    top = [NamedScore(name=name, guest=guest, score=made) for name, guest, made in leaders]
    return Others(count=count, mean=total / count if count else None, best=best, beaten=beaten, top=top)


def parts_by_table(connection: Connection, which_attempts: ColumnElement[bool]) -> dict[str, list[int]]:
    query = select(part_scores.c.table_id, part_scores.c.score).join(attempts).where(which_attempts)
    scores = defaultdict(list)
    for table_id, score in connection.execute(query.order_by(part_scores.c.part)):
        scores[table_id].append(score)
    return scores


def parts_of_set(connection: Connection, deals: Deals) -> dict[str, list[int]]:
    return parts_by_table(connection, attempts.c.set_id == deals.id)


def parts_of_player(connection: Connection, player_id: str) -> dict[str, list[int]]:
    return parts_by_table(connection, attempts.c.player_id == player_id)


def ranked_counts(connection: Connection, set_ids: Sequence[str]) -> dict[str, int]:
    query = select(attempts.c.set_id, func.count()).select_from(_WITH_PLAYERS).group_by(attempts.c.set_id)
    counted = connection.execute(query.where(attempts.c.set_id.in_(set_ids), _IS_RANKED))
    return {set_id: count for set_id, count in counted}  # noqa: C416


def week(connection: Connection, set_ids: Sequence[str], reader_id: str) -> list[WeekRow]:
    """The leaders and the reader. A day is worth the percentage of its field that one matched or beat."""
    share = func.cume_dist().over(partition_by=attempts.c.set_id, order_by=attempts.c.score).label("share")
    days = select(attempts.c.player_id, share).select_from(_WITH_PLAYERS)
    each = days.where(attempts.c.set_id.in_(set_ids), _IS_RANKED).subquery()
    points = func.round(100 * func.sum(each.c.share))
    rank = func.rank().over(order_by=points.desc()).label("rank")
    summed = select(each.c.player_id, rank, points.label("points"), func.count().label("days"))
    totals = summed.group_by(each.c.player_id).subquery()
    you = totals.c.player_id == reader_id
    query = select(players.c.name, *totals.c["rank", "points", "days"], you.label("you"))
    query = query.join(players, players.c.id == totals.c.player_id).where(or_(totals.c.rank <= LEADERS, you))
    rows = rows_of(connection, query.order_by(totals.c.rank, players.c.name))
    return [row | {"points": int(row["points"])} for n, row in enumerate(rows) if n < LEADERS or row["you"]]
