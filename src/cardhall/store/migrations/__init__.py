"""Brings a database up to the current schema, in one transaction."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, inspect, select

from cardhall.i18n import Refusal

_MIGRATION_LOCK = 0x0CA2D4A11


def upgrade(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        # Nodes may start together.
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is None and inspect(connection).get_table_names():
        raise Refusal("database_foreign")
    if current is not None and current not in known:
        raise Refusal("database_newer")
    command.upgrade(config, "head")
