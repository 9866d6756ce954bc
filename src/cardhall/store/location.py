"""Where a hall's database lives."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from platformdirs import user_data_path
from sqlalchemy import URL

from cardhall.i18n import Refusal
from cardhall.store.database import parse_url, sqlite_url
from cardhall.store.engines import make_private

FILE_NAME = "hall.db"


def locate(data: Path | None, database: str | None, create: bool = True) -> URL:
    """The database at a URL, or else the one in a data folder, by default the user's own."""
    folder = (data or user_data_path("cardhall", appauthor=False)).expanduser()
    url = parse_url(database) if database else sqlite_url(folder / FILE_NAME)
    if url.drivername == "sqlite":
        file = Path(str(url.database))
        if not create and not file.is_file():
            raise Refusal("no_hall", path=file)
        _prepare(file.parent)
    return url


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Refusal("data_unwritable", path=folder, cause=error.strerror) from error


@contextmanager
def sole_server(url: URL) -> Iterator[None]:
    """Servers on one SQLite file would not hear of each other's moves, so only one may run."""
    if url.drivername != "sqlite":
        yield
        return
    # SQLite's own file lock works on every system, and goes with the process however that ends.
    try:
        lock = sqlite3.connect(f"{url.database}.lock", isolation_level=None, timeout=0.5)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        make_private(Path(f"{url.database}.lock"))
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Refusal("hall_in_use", path=url.database) from error
        raise Refusal("data_unwritable", path=Path(str(url.database)).parent, cause=error) from error
    with closing(lock):
        yield
