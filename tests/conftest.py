import os

import pytest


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
