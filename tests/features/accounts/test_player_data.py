"""Every SQL column that names a player is covered by the export, by deletion and by a guest's merge.

The columns are read from the database, so a new feature's are tested as soon as it has a migration. It must
then also be used in `take_part`.
"""

from contextlib import closing
from itertools import permutations

import pytest
from sqlalchemy import Text, delete, insert, select, update

from cardhall.store.database import Database, sqlite_url, tables_of
from cardhall.store.schema import TRANSIENT, players
from tests.support.coach import record_text, upload
from tests.support.deals import begin, challenge, finish
from tests.support.server import PASSWORD, Server, admin, seat_rated, wait_for
from tests.support.tournaments import make

BARE_IDS = {"seats.player_id", "tables.summary", "events.body", "ratings.opponents"}
"""Other people's games keep a deleted player's id, which then leads to nobody."""
STAY_WITH_A_GUEST = {"events.body", "ratings.opponents", "merged_guests.guest_id", "tournaments.body"}
"""A log only grows, and gains an event that hands the seats over. A guest is neither rated nor entered."""
NOT_THEIRS = {"blocks.other_id", "reports.about_id"}
"""Nobody is told who has blocked or reported them."""
NO_HISTORY = {"sightings.player_id", "evictions.player_id"}
"""What nodes tell each other, for some minutes at most."""


def take_part(server, database):
    """Gives an account that has used every feature."""
    ann, *others = people = [server.account() for _ in range(4)]
    bob = others[0]
    server.guest().post("/api/sessions", name=ann.name, password=PASSWORD, bring_guest=True)
    for person in (ann, bob):
        person.post("/api/me/visible", visible=True)
    waiting, bobs = (person.table(["me", "open", "open", "open"]) for person in (ann, bob))
    ann.do(waiting, "chat", text="hello")
    ann.do(waiting, "invitations", name=bob.name)
    bob.do(bobs, "invitations", name=ann.name)
    ann.do(waiting, "title", title="Ann's table")
    pest = server.account()
    for one, other in permutations([ann, bob]):
        one.post(f"/api/friends/{other.id}")
    ann.get("/api/news")
    for one, other in permutations([ann, pest]):
        one.post(f"/api/blocks/{other.id}")
        one.post("/api/reports", player=other.id, reason="Rude")
    admin(server, "operator", ann.name)
    ann.post(f"/api/operator/members/{pest.id}/mute", hours=1)
    finish(ann, challenge(ann, game="burst"))
    ann.do(begin(ann, "/api/ladder/burst", level="bold"), "leave")
    rated, _ = seat_rated(people)
    others[1].do(rated, "leave")
    ann.post("/api/queue", partner=bob.name)
    bob.post("/api/queue", partner=ann.name)
    club = ann.post("/api/clubs", name="Friday")["id"]
    bob.post(f"/api/clubs/{club}/join")
    ann.post(f"{make(ann, 'mixer', club=club)}/entries")
    playtest = ann.post("/api/burst/playtests")["id"]
    ann.post(f"/api/burst/playtests/{playtest}/games", key="k", sheets=[{"score": 4}], fun=3)
    ann.post("/api/coach/lessons/bags/1", move=None)
    # A real review would start the search, which takes seconds.
    own = {"player_id": ann.id, "game_id": upload(ann, record_text())["id"], "seat": 0, "hand": 1}
    losses = {"mistakes": 1, "lost_in_bidding": 0, "lost_in_play": 0, "body": "{}"}
    with database.writing() as connection:
        tables = {table.name: table for table in tables_of(connection)}
        connection.execute(insert(tables["verdicts"]), own | losses)
        connection.execute(insert(tables["puzzles"]), own | {"step": 0, "cost": 1, "streak": 0})
    wait_for(lambda: "visits.player_id" in naming(database, ann.id))
    return ann


@pytest.fixture
def hall(tmp_path):
    limits = {"exports_per_minute": 100, "ticket_s": 600}
    with (
        Server(tmp_path, limits=limits) as server,
        closing(Database(sqlite_url(server.data / "hall.db"))) as database,
    ):
        yield server, database, take_part(server, database)


def columns_of(database):
    with database.reading() as connection:
        return {str(column): column for table in tables_of(connection) for column in table.c}


def naming(database, player_id):
    """The columns in which this id stands, alone or among other text."""
    columns = {name: column for name, column in columns_of(database).items() if isinstance(column.type, Text)}
    with database.reading() as connection:
        found = {
            name
            for name, column in columns.items()
            if connection.scalar(select(column).where(column.contains(player_id)))
        }
    return found - {"players.id"}


def test_the_export_shows_every_column(hall):
    _, database, ann = hall
    columns, used = columns_of(database), naming(database, ann.id)
    declared = {
        name
        for name, column in columns.items()
        if column.name.endswith("player_id")
        or any(key.target_fullname == "players.id" for key in column.foreign_keys)
    }
    assert declared - NO_HISTORY - used == set(), "take_part does not use these"

    def export():
        return ann.get("/api/me/export")

    # The export is asked with the first session, so it is the second that may go.
    ann.post("/api/sessions", name=ann.name, password=PASSWORD)
    whole = export()
    for name in sorted(used - BARE_IDS - NOT_THEIRS - {"tables.maker_id"} | {"seats.player_id"}):
        table, hers = columns[name].table, [columns[name].contains(ann.id)]
        if table.name in TRANSIENT:
            continue
        if table.name == "sessions":
            hers.append(table.c.created_at > min(whole["signed_in_at"]))
        with database.writing() as connection:
            rows = connection.execute(delete(table).where(*hers).returning(table)).mappings().all()
        without = export()
        with database.writing() as connection:
            connection.execute(insert(table), rows)
        assert without != whole, f"{name} is not exported"
        whole = export()


def test_deletion_clears_every_column(hall):
    _, database, ann = hall
    ann.post("/api/me/delete", password=PASSWORD)
    assert naming(database, ann.id) <= BARE_IDS


def test_a_guests_merge_hands_every_column_over(hall):
    server, database, ann = hall
    used, account = naming(database, ann.id), server.account()
    # So that the columns which only an account can fill today are covered too.
    with database.writing() as connection:
        connection.execute(update(players).filter_by(id=ann.id).values(name_key=None, password_hash=None))
    ann.post("/api/sessions", name=account.name, password=PASSWORD, bring_guest=True)
    assert naming(database, ann.id) <= STAY_WITH_A_GUEST
    assert used - STAY_WITH_A_GUEST - naming(database, account.id) == set()
