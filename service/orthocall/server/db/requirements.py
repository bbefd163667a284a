"""What a database must be. One that is not is refused at the start, and not by the first job that needs more."""

import sqlite3

from orthocall.server.db.database import Database

OLDEST_POSTGRES = 13
OLDEST_SQLITE = (3, 35)


class UnsuitableDatabaseError(RuntimeError):
    """The message tells an operator what to do."""


def check_requirements(database: Database) -> None:
    if database.is_sqlite:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise UnsuitableDatabaseError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Orthocall needs {OLDEST_SQLITE[0]}."
                f"{OLDEST_SQLITE[1]} or later. Use a Python that brings its own, as `uv tool install --managed-python` "
                "does, or set ORTHOCALL_DATABASE_URL to a Postgres database."
            )
        return
    with database.connect() as connection:
        asked = "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')"
        version, encoding = connection.exec_driver_sql(asked).one()
    if version < OLDEST_POSTGRES:
        raise UnsuitableDatabaseError(f"This is Postgres {version}, and Orthocall needs {OLDEST_POSTGRES} or later.")
    if encoding != "UTF8":
        raise UnsuitableDatabaseError(
            f"The database's encoding is {encoding}, and Orthocall needs UTF-8 to hold every name. Make one with "
            "`createdb --encoding=UTF8 --template=template0 --locale=C NAME`, and restore any backup into it."
        )
