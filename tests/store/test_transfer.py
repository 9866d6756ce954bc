from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import select, text

from cardhall.app import features
from cardhall.i18n import Refusal
from cardhall.store import Store, backups, transfer
from cardhall.store.database import Database, parse_url, sqlite_url, tables_of
from cardhall.store.schema import TRANSIENT, metadata
from tests.support.routes import hall_app
from tests.support.server import wait_for
from tests.support.tables import Dealer, add_accounts, write_down

pytestmark = pytest.mark.anyio


def contents(database):
    with database.reading() as connection:
        kept = [table for table in tables_of(connection) if table.name not in TRANSIENT]
        return {table.name: set(connection.execute(select(table))) for table in kept}


async def fill(store):
    dealer = Dealer(
        await add_accounts(store, ["민지", "bob", "cy", "di"]), rules={"max_hands": 1}, rated=True
    )
    dealer.now = 1798172436.2129786
    dealer.play_until()
    await write_down(store, dealer)
    return contents(store.database)


async def test_a_backup_restores_the_hall_as_it_was(store, tmp_path):
    then, file, url = await fill(store), tmp_path / "월요일 #1?.backup", store.database.url
    assert backups.back_up(url, file)["archives"] == 1
    await add_accounts(store, ["later"])
    written = file.read_bytes()
    with pytest.raises(Refusal, match="--replace"):
        backups.restore(file, url, replace=False)
    assert contents(store.database) != then
    assert backups.restore(file, url, replace=True).damaged_file is None
    assert contents(store.database) == then
    assert file.read_bytes() == written
    with pytest.raises(Refusal, match="already exists"):
        backups.back_up(url, file)


async def test_every_table_of_every_game_is_in_a_backup(store, tmp_path):
    hall_app()  # Each feature and game declares its tables when it is imported.
    declared = {name for name in metadata.tables if name not in TRANSIENT}
    assert {"studies", "players"} < declared
    assert backups.back_up(store.database.url, tmp_path / "backup").keys() == declared


def test_a_backup_does_not_upgrade_the_hall_that_it_reads(database_url, tmp_path):
    with closing(Database.open(database_url, "0001")) as hall:
        backups.back_up(database_url, tmp_path / "backup")
        with closing(Database(sqlite_url(tmp_path / "backup"))) as backup:
            assert (hall.revision(), backup.revision()) == ("0001", "0001")


async def test_a_sqlite_hall_moves_into_postgresql_whole(postgres, tmp_path):
    with (
        closing(Database.open(sqlite_url(tmp_path / "hall.db"))) as source,
        closing(Database.open(parse_url(postgres.new_database()))) as target,
    ):
        then = await fill(Store(source, features()))
        assert transfer.copy(source, target)["ratings"] == 4
        assert contents(target) == then


async def test_a_restore_gives_way_to_a_writer_that_locks_in_another_order(postgres, tmp_path):
    with closing(Database.open(parse_url(postgres.new_database()))) as hall, ThreadPoolExecutor() as threads:
        then = await fill(Store(hall, features()))
        backups.back_up(hall.url, tmp_path / "backup")
        waiting = text("SELECT count(*) FROM pg_locks WHERE NOT granted")
        with hall.writing() as writer:
            writer.execute(text("UPDATE players SET rating = 5"))
            restored = threads.submit(backups.restore, tmp_path / "backup", hall.url, replace=True)
            wait_for(lambda: writer.scalar(waiting))
            writer.execute(text("UPDATE tables SET chat_lines = 5"))
        restored.result()
        assert contents(hall) == then


def overwritten(data, start, length):
    return data[:start] + b"\xff" * length + data[start + length :]


def in_a_packed_game(data):
    return overwritten(data, data.index(b"\x78\x9c") + 200, 8)


DAMAGE = {
    "empty": lambda data: b"",
    "another file": lambda data: b"hello" * 1000,
    "cut short": lambda data: data[: len(data) // 2],
    "bad schema": lambda data: overwritten(data, 100, 3000),
    "bad pages": lambda data: overwritten(data, 4096 * 3, 4096 * 8),
    "bad game": in_a_packed_game,
}


@pytest.fixture
async def backed_up(tmp_path):
    """A hall's file, its backup, and what both hold."""
    hall, backup = tmp_path / "hall.db", tmp_path / "backup"
    with closing(Database.open(sqlite_url(hall))) as database:
        then = await fill(Store(database, features()))
    backups.back_up(sqlite_url(hall), backup)
    return hall, backup, then


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_backup_is_named_and_the_hall_is_left_alone(backed_up, damage):
    hall, backup, _ = backed_up
    before = hall.read_bytes()
    backup.write_bytes(DAMAGE[damage](backup.read_bytes()))
    with pytest.raises(Refusal) as refused:
        backups.restore(backup, sqlite_url(hall), replace=True)
    assert refused.value.code == ("not_a_backup" if damage in ("empty", "another file") else "backup_damaged")
    assert hall.read_bytes() == before


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_hall_is_restored_and_kept_beside(backed_up, damage):
    hall, backup, then = backed_up
    hall.write_bytes(damaged := DAMAGE[damage](hall.read_bytes()))
    kept = backups.restore(backup, sqlite_url(hall), replace=True).damaged_file
    assert (kept.parent, kept.read_bytes()) == (hall.parent, damaged)
    with closing(Database.open(sqlite_url(hall))) as database:
        assert contents(database) == then


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_hall_is_named_and_makes_no_backup(backed_up, damage, tmp_path):
    hall, _, _ = backed_up
    hall.write_bytes(DAMAGE[damage](hall.read_bytes()))
    with pytest.raises(Refusal) as refused:
        backups.back_up(sqlite_url(hall), tmp_path / "another")
    assert refused.value.code == ("database_empty" if damage == "empty" else "database_damaged")
    assert not (tmp_path / "another").exists()
