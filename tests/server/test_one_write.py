"""The watch that every test's server keeps on its routes."""

import subprocess
import sys

TWICE = """
import asyncio, sys
from sqlalchemy import make_url
from cardhall.api.routes import Caller, Endpoint, route
from cardhall.store.database import Database
from tests.support import writes

writes.watch()
database = Database(make_url(f"sqlite:///{sys.argv[1]}"))

@route("POST /api/twice")
async def twice(*, times: int) -> None:
    for _ in range(times):
        await database.write(lambda connection: None)

for times in (1, 2):
    asyncio.run(Endpoint(twice).answer(Caller(None, "en"), {}, {"times": times}, b""))
    print(times)
"""


def test_a_route_that_commits_twice_fails_whichever_test_calls_it(tmp_path):
    done = subprocess.run([sys.executable, "-c", TWICE, tmp_path / "hall.db"], capture_output=True, text=True)
    assert (done.stdout, "/api/twice commits in" in done.stderr) == ("1\n", True)
