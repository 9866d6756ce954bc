"""What every test's server would do for itself, done once in the process that they are all forked from."""

import gc
from importlib import import_module
from typing import get_origin

from cardhall.api.routes import File
from tests.support.launch import adapter_of, empty_hall
from tests.support.routes import hall_app

for module in ("alembic.command", "alembic.config", "httptools", "psycopg", "uvloop"):
    import_module(module)
for endpoint in hall_app().state.endpoints:
    if endpoint.reply and File not in (endpoint.reply, get_origin(endpoint.reply)):
        adapter_of(endpoint.reply)
empty_hall()

# A collection would write to every page that the forks share. The threshold is that of `cardhall serve`.
gc.freeze()
gc.set_threshold(100_000)
