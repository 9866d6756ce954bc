"""Backs a hall up, and restores it.

A backup is an ordinary SQLite hall, whichever database it was taken from, so migrations keep it readable.
"""

import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import URL, delete

from cardhall.i18n import Refusal
from cardhall.store import engines, migrations, transfer
from cardhall.store.database import Database, sqlite_url, tables_of
from cardhall.store.location import sole_server
from cardhall.store.schema import TRANSIENT, archives, records

_SQLITE_HEADER = b"SQLite format 3\0"


class Restored(NamedTuple):
    rows: dict[str, int]
    place: str
    damaged_file: Path | None
    """Where the hall that was replaced has been kept, if it was damaged."""


def back_up(url: URL, path: Path) -> dict[str, int]:
    """Leaves the hall as it is, even one from an earlier release. Gives the rows written, by table."""
    if path.exists():
        raise Refusal("backup_exists", path=path)
    try:
        # Written beside its place and then renamed, so that a file of that name is always whole.
        with (
            closing(Database(url)) as hall,
            TemporaryDirectory(dir=path.parent, prefix=".cardhall-") as folder,
        ):
            draft = Path(folder, "backup.db")
            counts = _write_backup(hall, draft)
            with closing(sqlite3.connect(draft)) as file:
                file.execute("PRAGMA journal_mode = DELETE")
            draft.chmod(engines.PRIVATE)
            draft.rename(path)
    except OSError as error:
        raise Refusal("unwritable_file", path=path, cause=error.strerror) from error
    return counts


def _write_backup(hall: Database, draft: Path) -> dict[str, int]:
    revision = hall.revision()
    if revision is None:
        raise Refusal("no_hall", path=hall.name)
    if hall.is_sqlite:
        with transfer.naming_failures(), hall.naming_damage(), closing(sqlite3.connect(hall.file)) as file:
            file.execute("VACUUM INTO ?", [str(draft)])
            if _is_damaged(draft):
                raise Refusal("database_damaged", path=hall.file)
    with closing(Database.open(sqlite_url(draft), revision)) as backup:
        if not hall.is_sqlite:
            transfer.copy(hall, backup)
        with backup.writing() as connection:
            for table in tables_of(connection):
                if table.name in TRANSIENT:
                    connection.execute(delete(table))
            return transfer.count_rows(connection)


def restore(path: Path, url: URL, replace: bool) -> Restored:
    with _opened(path) as backup:
        if url.drivername != "sqlite":
            with closing(Database.open(url)) as hall:
                return Restored(transfer.copy(backup, hall, replace), hall.name, None)
        with backup.writing() as connection:
            transfer.mark_restored(connection)
            counts = transfer.count_rows(connection)
        with closing(Database(url)) as hall, transfer.naming_failures():
            damaged_file = _set_aside(hall) if replace and _is_damaged(hall.file) else None
            if hall.revision():
                with hall.reading() as connection:
                    transfer.require_empty(connection, hall, replace)
            # SQLite's own backup copies the pages in one transaction, which a running server waits for.
            with (
                closing(sqlite3.connect(backup.file)) as source,
                closing(sqlite3.connect(hall.file)) as target,
            ):
                source.backup(target)
            return Restored(counts, hall.name, damaged_file)


@contextmanager
def _opened(path: Path) -> Iterator[Database]:
    """Opens a copy, since an old backup needs migrating and the file itself must stay as it is."""
    try:
        with path.open("rb") as file:
            if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
                raise Refusal("not_a_backup", path=path)
    except OSError as error:
        raise Refusal("unreadable_file", path=path, cause=error.strerror) from error
    with TemporaryDirectory() as folder:
        draft = Path(folder, "restore.db")
        with transfer.naming_failures():
            if _is_damaged(path):
                raise Refusal("backup_damaged", path=path)
            with closing(_read_only(path)) as original, closing(sqlite3.connect(draft)) as duplicate:
                original.backup(duplicate)
                if not _has_table(duplicate, "alembic_version"):
                    raise Refusal("not_a_backup", path=path)
        with closing(Database(sqlite_url(draft))) as backup:
            try:
                backup.migrate(migrations.REVISIONS[-1])
            except ValueError as error:
                # An old backup's events are parsed to be packed, which finds damage that SQLite cannot.
                raise error if isinstance(error, Refusal) else Refusal("backup_damaged", path=path) from error
            backup.compact()
            yield backup


def _is_damaged(path: Path) -> bool:
    if not path.exists():
        return False
    if engines.is_empty_file(path):
        return True
    try:
        with closing(_read_only(path)) as file:
            file.text_factory = bytes
            if file.execute("PRAGMA integrity_check(1)").fetchall() != [(b"ok",)]:
                return True
            # SQLite checks its own structure only. Most of a hall is packed games, which carry checksums.
            for table in (archives, records):
                for (packed,) in (
                    file.execute(f"SELECT body FROM {table}") if _has_table(file, table.name) else ()
                ):
                    zlib.decompress(packed)
    except (zlib.error, UnicodeDecodeError):
        return True
    except sqlite3.Error as error:
        if not engines.is_damage(error):
            raise
        return True
    return False


def _set_aside(hall: Database) -> Path:
    kept = hall.file.with_name(f"{hall.file.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}")
    # A running server would go on writing to the file under its new name.
    with sole_server(hall.url):
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{hall.file}{suffix}")).exists():
                part.rename(f"{kept}{suffix}").chmod(engines.PRIVATE)
    return kept


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _has_table(file: sqlite3.Connection, name: str) -> bool:
    return bool(file.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchall())
