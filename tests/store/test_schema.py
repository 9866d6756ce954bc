import sqlite3
import sys
from contextlib import closing

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import exc, inspect

from cardhall.i18n import Refusal
from cardhall.store import migrations
from cardhall.store.database import Database, parse_url, sqlite_url
from cardhall.store.schema import metadata
from tests.support.routes import hall_app
from tests.support.server import Server


def test_the_migrations_build_the_schema(store):
    hall_app()  # Each feature and game declares its tables when it is imported.
    with store.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_migrations_are_one_chain_in_the_order_of_their_names():
    chain = [script.revision for script in ScriptDirectory(str(migrations.FOLDER)).walk_revisions()]
    assert chain[::-1] == migrations.REVISIONS


def test_commits_reach_the_disk(store):
    question, answer = (
        ("PRAGMA synchronous", 2) if store.database.is_sqlite else ("SHOW synchronous_commit", "on")
    )
    with store.database.writing() as connection:
        assert connection.exec_driver_sql(question).scalar() == answer
        if store.database.is_sqlite:
            assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_failed_migration_leaves_nothing_behind(database_url, monkeypatch):
    monkeypatch.setattr("alembic.op.create_index", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Database.open(database_url)
    with closing(Database(database_url)) as database, database.reading() as connection:
        assert inspect(connection).get_table_names() == []


def test_a_later_releases_database_is_left_alone(store):
    with store.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Refusal, match="later release"):
        Database.open(store.database.url)


def test_another_programs_database_is_left_alone(database_url):
    with closing(Database(database_url)) as database, database.writing() as connection:
        connection.exec_driver_sql("CREATE TABLE invoices (id integer)")
    with pytest.raises(Refusal, match="another program"):
        Database.open(database_url)


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(Refusal, match=r"SQLite 3\.34\.1, and Cardhall needs 3\.35"):
        Database.open(sqlite_url(tmp_path / "hall.db"))


@pytest.mark.parametrize("statement", ["SELEKT 1", "SELECT nothing_of_the_kind FROM players"])
def test_an_sql_error_is_no_outage(store, statement):
    with pytest.raises(exc.DBAPIError), store.database.writing() as connection:
        connection.exec_driver_sql(statement)


def database_in(postgres, encoding):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        name = f"{connection.info.dbname}_{encoding.lower()}"
        connection.execute(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
    return f"{url}_{encoding.lower()}"


def test_a_database_made_in_the_c_locale_works(postgres, tmp_path):
    with Server(tmp_path, database=database_in(postgres, "SQL_ASCII")) as server:
        minji = server.account("민지")
        table = minji.table()
        minji.do(table, "moves", turn=minji.my_turn(table)["turn"], id="입찰\x01", move=3)
        assert minji.look(table)["seats"][0]["name"] == "민지"


def test_an_encoding_that_cannot_hold_korean_is_named(postgres):
    with pytest.raises(Refusal, match="encoding is LATIN1"):
        Database.open(parse_url(database_in(postgres, "LATIN1")))


def test_a_missing_postgresql_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(Refusal, match="libpq"):
        Database(parse_url("postgresql://127.0.0.1/hall"))
