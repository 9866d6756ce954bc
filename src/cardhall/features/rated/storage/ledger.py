"""Writes ratings and achievements, inside the transaction that decides a game."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, func, insert, select, update

from cardhall.features.achievements import rules as settlement
from cardhall.features.achievements.rules import Award, Career
from cardhall.features.rated.rules.rating import MEMORY_S, Meeting, RatedPlayer, RatingChange, Skill
from cardhall.hall.storage import Awards, SeatRating
from cardhall.hall.table import Table
from cardhall.store.schema import achievements, players, ratings, seats, tables


def settle(connection: Connection, decided: Sequence[Table]) -> None:
    everyone = {seat.player for table in decided for seat in table.seats if seat.player}
    # Always in order of id, so that two nodes cannot deadlock.
    in_order = select(players.c.id).where(players.c.id.in_(everyone)).order_by(players.c.id)
    connection.execute(in_order.with_for_update(key_share=True)).all()
    for table in decided:
        for seat, award in settlement.settle(table, _careers(connection, table)).items():
            if award.rated:
                _write_rating(connection, table, seat, award, award.rated)
            if award.achievements:
                _write_achievements(connection, table, seat, award)


def awards(connection: Connection, table_id: str) -> Awards:
    changes = select(ratings.c.seat, ratings.c.change, ratings.c.rating).where(ratings.c.table_id == table_id)
    won_here = select(achievements.c.player_id, achievements.c.name).where(
        achievements.c.table_id == table_id
    )
    earned: dict[str, list[str]] = defaultdict(list)
    for player_id, name in connection.execute(won_here.order_by(achievements.c.name)):
        earned[player_id].append(name)
    rated = [
        SeatRating(seat=seat, change=change, rating=rating)
        for seat, change, rating in connection.execute(changes.order_by(ratings.c.seat))
    ]
    return Awards(rated or None, earned)


def _careers(connection: Connection, table: Table) -> dict[str, Career]:
    assert table.decided_at is not None
    ids = {seat.player for seat in table.seats if seat.player}
    recent: dict[str, list[Meeting]] = defaultdict(list)
    if table.terms.rated:
        lately = ratings.c.player_id.in_(ids), ratings.c.at > table.decided_at - MEMORY_S
        for game in connection.execute(select(ratings).where(*lately)):
            recent[game.player_id].append(Meeting(game.at, frozenset(game.opponents.split()), game.has_left))
    wins = (
        select(func.count())
        .select_from(seats.join(tables, tables.c.id == seats.c.table_id))
        .where(seats.c.player_id == players.c.id, seats.c.outcome == "won", tables.c.unaided)
        .scalar_subquery()
    )
    return {
        row.id: Career(
            RatedPlayer(row.id, row.rating, Skill(row.mu, row.sigma), recent[row.id]),
            row.wins,
            row.rated_streak,
        )
        for row in connection.execute(select(players, wins.label("wins")).where(players.c.id.in_(ids)))
    }


def _write_rating(connection: Connection, table: Table, seat: int, award: Award, rated: RatingChange) -> None:
    assert table.decided_at is not None
    player_id = table.seats[seat].player
    line = insert(ratings).values(
        table_id=table.id,
        player_id=player_id,
        seat=seat,
        at=table.decided_at,
        change=rated.change,
        rating=rated.rating,
        opponents=" ".join(sorted(rated.opponents)),
        has_left=award.outcome == "left",
    )
    standing = update(players).values(
        rating=rated.rating,
        mu=rated.skill.mu,
        sigma=rated.skill.sigma,
        rated_played=players.c.rated_played + 1,
        rated_won=players.c.rated_won + int(award.outcome == "won"),
        rated_streak=award.rated_streak,
        queue_after=table.decided_at + rated.wait_s if rated.wait_s else 0.0,
    )
    connection.execute(line)
    connection.execute(standing.where(players.c.id == player_id))


def _write_achievements(connection: Connection, table: Table, seat: int, award: Award) -> None:
    player_id = table.seats[seat].player
    held = connection.scalars(select(achievements.c.name).where(achievements.c.player_id == player_id))
    if new := award.achievements.difference(held):
        earned = {"player_id": player_id, "table_id": table.id, "at": table.decided_at}
        connection.execute(insert(achievements), [earned | {"name": name} for name in new])
