"""Copies a whole hall between databases, table by table, with PostgreSQL's COPY on its side."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Table, delete, exc, func, insert, select

from cardhall.i18n import Refusal
from cardhall.store import engines
from cardhall.store.database import Database, tables_of
from cardhall.store.schema import TRANSIENT, players, restores

LOCK_WAIT_MS, LOCK_TRIES = 400, 150


def copy(source: Database, target: Database, replace: bool = False) -> dict[str, int]:
    """All or nothing, from one moment of the source. Gives the rows copied, by table."""
    with naming_failures(), source.snapshot() as reading, target.writing() as writing:
        tables = tables_of(writing)
        if not target.is_sqlite:
            _lock(writing, tables)
        require_empty(writing, target, replace)
        # TRUNCATE would be quicker, but a backup that is being taken would see the tables as empty.
        for table in reversed(tables):
            writing.execute(delete(table))
        mark_restored(writing)
        for table in tables:
            if table.name not in TRANSIENT:
                _write_rows(writing, table, _read_rows(reading, table))
        return count_rows(writing)


def _lock(connection: Connection, tables: Sequence[Table]) -> None:
    """Writers take their locks in every order, so this lets go before PostgreSQL would call it a deadlock."""
    # Moves are the busiest writers, and they start with this table.
    names = ", ".join(
        _quoted(table.name) for table in sorted(tables, key=lambda table: table.name != "tables")
    )
    for tries_left in reversed(range(LOCK_TRIES)):
        try:
            with connection.begin_nested():
                connection.exec_driver_sql(f"SET LOCAL statement_timeout = {LOCK_WAIT_MS}")
                connection.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
                connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
            return
        except exc.OperationalError as error:
            if error.connection_invalidated:
                raise
            if not tries_left:
                raise Refusal("database_busy") from error


def require_empty(connection: Connection, database: Database, replace: bool) -> None:
    if not replace and connection.scalar(select(players.c.id).limit(1)):
        raise Refusal("database_not_empty", database=database.name)


def count_rows(connection: Connection) -> dict[str, int]:
    kept = (table for table in tables_of(connection) if table.name not in TRANSIENT)
    return {
        table.name: connection.execute(select(func.count()).select_from(table)).scalar_one() for table in kept
    }


def mark_restored(connection: Connection) -> None:
    connection.execute(insert(restores), {"at": time.time()})


def last_restore(connection: Connection) -> float | None:
    """A node that sees this change must forget what it holds in memory."""
    at: float | None = connection.scalar(select(func.max(restores.c.at)))
    return at


@contextmanager
def naming_failures() -> Iterator[None]:
    """Bulk paths use the drivers directly, whose errors would otherwise reach the operator as tracebacks."""
    try:
        yield
    except Exception as error:
        is_driver_error = isinstance(error, sqlite3.Error) or type(error).__module__.startswith("psycopg")
        if is_driver_error or isinstance(error, exc.DBAPIError):
            raise Refusal("copy_failed", cause=engines.cause_of(error)) from error
        raise


def _read_rows(connection: Connection, table: Table) -> Iterator[Sequence[Any]]:
    cursor: Any = connection.connection.cursor()
    query = f"SELECT {_columns(table)} FROM {_quoted(table.name)}"
    if connection.dialect.name == "sqlite":
        yield from cursor.execute(query)
        return
    types = [column.type_code for column in cursor.execute(f"{query} LIMIT 0").description]
    with cursor.copy(f"COPY ({query}) TO STDOUT (FORMAT BINARY)") as stream:
        stream.set_types(types)
        yield from stream.rows()


def _write_rows(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    cursor: Any = connection.connection.cursor()
    place = f"{_quoted(table.name)} ({_columns(table)})"
    if connection.dialect.name == "sqlite":
        cursor.executemany(f"INSERT INTO {place} VALUES ({', '.join('?' * len(table.c))})", rows)
        return
    # As text, in which SQLite's 0 and 1 are also booleans.
    with cursor.copy(f"COPY {place} FROM STDIN") as stream:
        for row in rows:
            stream.write_row(row)


def _columns(table: Table) -> str:
    return ", ".join(_quoted(column.name) for column in table.c)


def _quoted(name: str) -> str:
    return f'"{name}"'
