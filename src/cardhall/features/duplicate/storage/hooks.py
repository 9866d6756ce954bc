"""Keeps attempts in step with their tables and their players, inside the store's own transactions."""

from collections.abc import Sequence

import orjson
from sqlalchemy import Connection, delete, insert, select, update

from cardhall.features.duplicate.rules.deals import KINDS
from cardhall.features.duplicate.storage.deal_sets import deals_from, is_open
from cardhall.features.duplicate.storage.schema import attempts, challenges, deal_sets, part_scores
from cardhall.hall.adapter import Games
from cardhall.hall.errors import LostRace
from cardhall.hall.listing import PastGame
from cardhall.hall.storage import Change
from cardhall.hall.table import Table
from cardhall.store.database import rows_of, upsert
from cardhall.store.schema import hand_over, players


def begin(connection: Connection, table: Table) -> None:
    """Keeps the table from opening if its player has an attempt already."""
    if table.kind in KINDS:
        own = {"set_id": table.terms.deal_set, "player_id": table.host, "table_id": table.id}
        blank = {"state": "playing", "in_time": False, "score": 0, "updated_at": table.created_at}
        add = upsert(connection, attempts).values(own | blank).on_conflict_do_nothing()
        if not connection.scalar(add.returning(attempts.c.table_id)):
            raise LostRace


def keep_current(connection: Connection, change: Change) -> None:
    before, table, now = change.before, change.after, change.entries[-1].at
    if table.kind not in KINDS or (before and before.status != "playing"):
        return
    scores, state = table.part_scores, {"over": "finished", "closed": "given_up"}.get(table.status, "playing")
    found = (
        rows_of(connection, select(deal_sets).filter_by(id=table.terms.deal_set))
        if state == "finished"
        else []
    )
    in_time = any(deals_from(row).counts(table.created_at, now) for row in found)
    result = update(attempts).values(state=state, in_time=in_time, score=sum(scores), updated_at=now)
    # The attempt is gone if its player has been deleted, or was merged with one who had an attempt too.
    is_kept = connection.execute(result.where(attempts.c.table_id == table.id)).rowcount
    of_table = {"table_id": table.id, "set_id": table.terms.deal_set}
    new = list(enumerate(scores))[len(before.part_totals) if before else 0 :]
    if is_kept and new:
        is_plain = not (table.game.duplicate and table.game.duplicate.outlook)
        rows = [{"part": n, "score": score, "gain": score if is_plain else None} for n, score in new]
        connection.execute(insert(part_scores), [of_table | row for row in rows])


def keep_listed_name(connection: Connection, player_id: str, now: float) -> None:
    """Closed standings go on showing the guest as they were."""
    is_closed = select(deal_sets.c.id).where(deal_sets.c.id == attempts.c.set_id, ~is_open(now)).exists()
    listed = update(attempts).filter_by(player_id=player_id, in_time=True, name=None).where(is_closed)
    name = select(players.c.name).filter_by(id=player_id).scalar_subquery()
    connection.execute(listed.values(name=name, guest=True))


def superseded(connection: Connection, guest_id: str, account_id: str) -> list[tuple[str, str]]:
    """Where both have an attempt, the table and player of an unfinished one that gives way to the other."""
    guests, accounts = (
        {row.set_id: row for row in connection.execute(select(attempts).filter_by(player_id=player_id))}
        for player_id in (guest_id, account_id)
    )
    pairs = ((guests[set_id], accounts[set_id]) for set_id in guests.keys() & accounts.keys())
    spare = (own if guest.state == "finished" else guest for guest, own in pairs)
    return [(row.table_id, row.player_id) for row in spare if row.state != "finished"]


def merge(connection: Connection, guest_id: str, account_id: str) -> None:
    """Where both finished the same deals, the guest's result stays, under the guest's name."""
    for table_id, _ in superseded(connection, guest_id, account_id):
        connection.execute(delete(attempts).filter_by(table_id=table_id))
    played = select(attempts.c.set_id).filter_by(player_id=account_id).correlate(None)
    moved = update(attempts).filter_by(player_id=guest_id).where(attempts.c.set_id.not_in(played))
    connection.execute(moved.values(player_id=account_id))
    hand_over(connection, [challenges], guest_id, account_id)


def redact_challenges(connection: Connection, player_id: str, games: Games, now: float) -> None:
    made = deal_sets.c.id.in_(select(challenges.c.set_id).filter_by(player_id=player_id))
    for deals in map(deals_from, rows_of(connection, select(deal_sets).where(made))):
        if deals.game in games:
            setup = orjson.dumps(games[deals.game].redacted(deals.setup)).decode()
            connection.execute(update(deal_sets).filter_by(id=deals.id).values(setup=setup))


def add_scores(connection: Connection, player_id: str, games: Sequence[PastGame]) -> None:
    if dealt := {game["id"]: game for game in games if game["kind"] in KINDS}:
        own = select(attempts.c.table_id, attempts.c.score).filter_by(player_id=player_id)
        for table_id, score in connection.execute(own):
            if table_id in dealt:
                dealt[table_id]["own_score"] = score
