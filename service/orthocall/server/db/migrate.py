"""Bringing a database to this version's schema, safely when several processes start together."""

import sqlite3
import time
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from dbos import DBOS

from orthocall.server.db.database import SQLITE_BUSY_SECONDS, Database, take_lock
from orthocall.server.db.requirements import UnsuitableDatabaseError, check_requirements
from orthocall.version import VERSION

# A wheel carries the migrations inside the package; a checkout has them at its top.
_PACKAGED = Path(__file__).parents[2] / "migrations"
MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[4] / "migrations"


def migrate(database: Database) -> None:
    check_requirements(database)
    if database.is_sqlite:
        _create_sqlite_file(database)
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with database.writing() as connection:
        take_lock(connection, "migration")
        revision = MigrationContext.configure(connection).get_current_revision()
        if revision is not None and revision not in known:
            raise UnsuitableDatabaseError(
                f"This database was made by a newer version of Orthocall (schema {revision}) than this one "
                f"({VERSION}), and has been left as it is. Upgrade Orthocall, or restore an older backup."
            )
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
    DBOS.migrate(database.url.render_as_string(hide_password=False))


def _create_sqlite_file(database: Database) -> None:
    file = Path(str(database.url.database))
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not file.exists():  # Closing a handle on an open database would drop this process's locks on it.
        file.touch(mode=0o600)
    deadline = time.monotonic() + SQLITE_BUSY_SECONDS
    while True:
        try:
            with database.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except sa.exc.OperationalError as error:
            # This one statement fails at once, ignoring the busy timeout, if another process is running it too.
            if getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
