import gc
import os
from contextlib import closing

import pytest

from cardhall.app import features
from cardhall.store import Store
from cardhall.store.database import Database
from cardhall.store.location import locate

# With so many libraries loaded, collecting as often as usual takes a tenth of the run.
gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that neither stop it nor change its settings."""
    from tests.support.server import Server

    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import Postgres, find_programs

    if not find_programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    named = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    return locate(tmp_path / "hall", named)


@pytest.fixture
def store(database_url):
    from tests.support.launch import skip_migrating

    with closing(Database.open(skip_migrating(database_url))) as database:
        yield Store(database, features())


@pytest.fixture
def anyio_backend():
    return "asyncio"
