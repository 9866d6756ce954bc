from contextlib import closing

import pytest

from cardhall.store import Store
from cardhall.store.database import Database
from cardhall.store.place import locate


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    named = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    return locate(tmp_path / "hall", named)


@pytest.fixture
def store(database_url):
    with closing(Database.open(database_url)) as database:
        yield Store(database)


@pytest.fixture
def anyio_backend():
    return "asyncio"
