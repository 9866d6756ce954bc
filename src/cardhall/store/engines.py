"""How each kind of database is connected to, and what its errors mean."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, exc

from cardhall.i18n import Refusal

OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""

PRIVATE = 0o600

_SQLITE_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    # On macOS a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing.
    "fullfsync = ON",
    "foreign_keys = ON",
    # A restore or a migration would leave the write-ahead log as large as the hall.
    f"journal_size_limit = {64 << 20}",
)
_SQLITE_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SQLITE_OUTAGES = (
    *_SQLITE_DAMAGE,
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
)


def sqlite_engine(url: URL) -> Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refusal("sqlite_too_old", found=sqlite3.sqlite_version, least="{}.{}".format(*OLDEST_SQLITE))
    # With no isolation level the driver begins nothing by itself, so that BEGIN IMMEDIATE is ours to say.
    engine = create_engine(url, connect_args={"isolation_level": None, "timeout": 10}, hide_parameters=True)

    event.listen(engine, "do_connect", lambda *_: make_private(Path(str(url.database))))

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        for pragma in _SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def make_private(file: Path) -> None:
    """A hall holds password hashes and live cards. SQLite gives each new journal the file's own mode."""
    # A file that cannot be made is SQLite's to report, and someone else's is not ours to change.
    with suppress(OSError):
        file.touch(PRIVATE, exist_ok=False)
    for suffix in ("", "-wal", "-shm", "-journal"):
        with suppress(OSError):
            Path(f"{file}{suffix}").chmod(PRIVATE)


def postgresql_engine(url: URL, pool_size: int) -> Engine:
    # A node that is cut off or frozen must neither hang nor keep its locks.
    timeouts = {"connect_timeout": "5", "tcp_user_timeout": "10000", "keepalives_idle": "10"}
    # A database made in the C locale names no encoding, and would otherwise answer in bytes.
    url = url.set(query=timeouts | {"client_encoding": "utf8"} | dict(url.query))
    try:
        engine = create_engine(url, pool_size=pool_size, hide_parameters=True)
    except ImportError as error:
        # Where there is no wheel that holds libpq, as on Windows for ARM.
        raise Refusal("no_libpq") from error

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        encoding = connection.info.parameter_status("server_encoding")
        if encoding not in ("UTF8", "SQL_ASCII"):
            connection.close()
            raise Refusal("database_encoding", encoding=encoding)
        # Set here, since PgBouncer refuses settings in the start-up packet.
        connection.execute("SET idle_in_transaction_session_timeout = '30s'")
        connection.commit()

    return engine


def is_outage(error: exc.DBAPIError | exc.TimeoutError) -> bool:
    """Whether the database is at fault, and not the statement. SQLite calls both "operational"."""
    if isinstance(error, exc.TimeoutError) or error.connection_invalidated:
        return True
    if isinstance(error.orig, sqlite3.Error):
        return _sqlite_code(error) in _SQLITE_OUTAGES
    return isinstance(error, exc.OperationalError | exc.InterfaceError)


def is_damage(error: Exception) -> bool:
    return _sqlite_code(error) in _SQLITE_DAMAGE


def cause_of(error: Exception) -> str:
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


def is_empty_file(path: Path) -> bool:
    """SQLite takes such a file for a new database, but it is what a failed copy or a full disk leaves."""
    return path.is_file() and not path.stat().st_size


def _sqlite_code(error: Exception) -> int:
    """The primary result code, or 0 for any other kind of error."""
    code: int = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0)
    return code & 0xFF
