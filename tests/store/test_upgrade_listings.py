"""What 0.1.0 stored, seen through today's lists and names."""

from contextlib import closing
from pathlib import Path

import orjson
import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import column, insert, table

from cardhall.hall.players import name_key
from cardhall.store import Store, migrations
from cardhall.store.accounts import AccountStore
from cardhall.store.database import Database

pytestmark = pytest.mark.anyio

HUGE = {"name": "long", "rounds": 6, "tracks": [{"id": "score", "boxes": [[1, 1]] * 24_999}]}


def add(connection, into, **values):
    connection.execute(insert(table(into, *map(column, values))), values)


def add_table(connection, table_id, game, rules, practice=False):
    summary = orjson.dumps({"rules": rules, "clock": None, "scores": None}).decode()
    zeros = dict.fromkeys(("seq", "lease_until", "chat_lines", "created_at"), 0) | {"updated_at": 1}
    flags = {"status": "waiting", "listed": True, "rated": False, "unaided": True}
    add(connection, "tables", id=table_id, game=game, summary=summary, **zeros, **flags)
    opened = {"seats": [{}] * 4, "host": "ann", "setup": {"rules": rules, "practice": practice}}
    add(connection, "events", table_id=table_id, seq=1, at=0, body=orjson.dumps(opened).decode())


@pytest.fixture
def upgraded(database_url):
    with closing(Database(database_url)) as database, database.writing() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(migrations.__file__).parent))
        command.upgrade(config, "0001")
        numbers = ("created_at", "rating", "mu", "sigma", "rated_played", "rated_won", "rated_streak")
        account = dict.fromkeys(numbers, 0) | {"queue_after": 0, "banned": False, "password_hash": "x"}
        for name in ("악기", "パンナ", "Alice"):
            add(connection, "players", id=name, name=name, name_key=name_key(name).split()[0], **account)
        add_table(connection, "a", "burst", HUGE)
        add_table(connection, "b", "spades", {"target": 300}, practice=True)
    with closing(Database.open(database_url)) as database:
        yield Store(database)


async def test_accounts_are_found_by_their_own_names_only_and_listings_are_small(upgraded):
    names = ("악기", "パンナ", "A1ice", "아끼", "ハンナ")
    assert [bool(await AccountStore(upgraded, float).find(name)) for name in names] == [True] * 3 + [
        False
    ] * 2
    listed = sorted(await upgraded.games.public(0, ()), key=lambda listing: listing["id"])
    assert [(listing["kind"], listing["rules"], listing["sides"]) for listing in listed] == [
        ("game", {"name": "long", "rounds": 6}, [0, 1, 2, 3]),
        ("practice", {"target": 300}, [0, 1, 0, 1]),
    ]
