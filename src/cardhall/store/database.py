"""Connections, transactions and the threads that they run on."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Executable, MetaData, Select, Table, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from cardhall.hall.errors import Unavailable
from cardhall.i18n import Refusal
from cardhall.store import engines, migrations

T = TypeVar("T")

READERS = 4
POSTGRESQL_WRITERS = 4
_PAGE_COUNTS = ("freelist_count", "page_count")

log = logging.getLogger(__name__)


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError) as error:
        raise Refusal("database_url") from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise Refusal("database_url")
    return url


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.drivername == "sqlite"
        pool_size = READERS + POSTGRESQL_WRITERS
        self.engine = (
            engines.sqlite_engine(url) if self.is_sqlite else engines.postgresql_engine(url, pool_size)
        )
        self._readers = ThreadPoolExecutor(READERS, "read")
        self._writers = ThreadPoolExecutor(1 if self.is_sqlite else POSTGRESQL_WRITERS, "write")
        self._failing = False

    @classmethod
    def open(cls, url: URL, revision: str = migrations.REVISIONS[-1]) -> "Database":
        """Connects, and brings the schema up to date."""
        database = cls(url)
        try:
            database.migrate(revision)
        except BaseException:
            database.close()
            raise
        return database

    def revision(self) -> str | None:
        """Of the schema, or None where there is no hall yet. A database that cannot be used is refused."""
        if self.is_sqlite and engines.is_empty_file(self.file):
            raise Refusal("database_empty", path=self.file)
        with self._opening() as connection:
            return migrations.revision_of(connection)

    def migrate(self, to: str) -> None:
        revision = self.revision()
        if revision == to:
            return
        if revision:
            log.warning(
                "Upgrading the database. A large hall can take some minutes, and is safe to interrupt."
            )
        with self._opening() as connection:
            if self.is_sqlite:
                # Altering a table in SQLite drops it, which would cascade to its children.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                # Some builds overwrite every page that is freed, which could be most of the hall.
                connection.exec_driver_sql("PRAGMA secure_delete = FAST")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            migrations.upgrade(connection, to)
            connection.commit()
        self.engine.dispose()

    def compact(self) -> None:
        """Shrinks a SQLite file that a migration or a purge has left largely unused. It holds up writers."""
        if self.is_sqlite:
            # A disk too full for the copy is logged, and the hall works as it is.
            with suppress(Unavailable), self.reading() as connection:
                free, total = (connection.exec_driver_sql(f"PRAGMA {n}").scalar_one() for n in _PAGE_COUNTS)
                if free > total / 4:
                    connection.exec_driver_sql("VACUUM")
                    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _opening(self) -> Iterator[Connection]:
        """A connection whose failure is told to the operator, with its cause."""
        try:
            with self.naming_damage(), self.engine.connect() as connection:
                yield connection
        except exc.DBAPIError as error:
            raise Refusal("database_unopened", database=self.name, cause=engines.cause_of(error)) from error

    @contextmanager
    def naming_damage(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if engines.is_damage(error):
                raise Refusal("database_damaged", path=self.file) from error
            raise

    @property
    def file(self) -> Path:
        """On SQLite only."""
        return Path(str(self.url.database))

    @property
    def name(self) -> str:
        """For messages, so without a password."""
        if self.is_sqlite:
            return str(self.url.database)
        return self.url.set(drivername="postgresql", query={}).render_as_string()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Each statement stands alone, and sees all that has been committed."""
        with self._connection() as connection:
            yield connection if self.is_sqlite else connection.execution_options(isolation_level="AUTOCOMMIT")

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Every statement sees the same moment, and holds up no writer."""
        with self._connection() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, durable when the block ends."""
        with self._connection() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (exc.DBAPIError, exc.TimeoutError) as error:
            if not engines.is_outage(error):
                raise
            if not self._failing:
                log.warning("The database is unavailable: %s", engines.cause_of(error))
            self._failing = True
            raise Unavailable("unavailable") from error
        self._failing = False

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, _within, self.reading, work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._writers, _within, self.writing, work)

    async def rows(self, query: Executable) -> list[Any]:
        return await self.read(partial(rows_of, query=query))

    async def value(self, query: Select[T]) -> T | None:
        """Of the first row, if there is one."""
        return await self.read(lambda connection: connection.scalars(query).first())

    async def execute(self, statement: Executable) -> None:
        await self.write(lambda connection: connection.execute(statement))

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can say ON CONFLICT."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def close(self) -> None:
        self._readers.shutdown()
        self._writers.shutdown()
        self.engine.dispose()


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """As `Database.insert`, inside a transaction."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def rows_of(connection: Connection, query: Executable) -> list[Any]:
    """As dicts, whose type the caller declares."""
    return [{str(key): value for key, value in row.items()} for row in connection.execute(query).mappings()]


def tables_of(connection: Connection) -> list[Table]:
    """Parents first. Read from the database, so a feature's own are there even if it is not imported."""
    metadata = MetaData()
    metadata.reflect(connection, only=lambda name, _: name != "alembic_version")
    return metadata.sorted_tables


def _within(scope: Callable[[], AbstractContextManager[Connection]], work: Callable[[Connection], T]) -> T:
    with scope() as connection:
        return work(connection)
