"""Opening the database, for the commands that work on it directly."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

import typer

if TYPE_CHECKING:
    from orthocall.server.db.database import Database
    from orthocall.server.settings import Settings


@contextmanager
def open_database() -> Iterator["Database"]:
    """The database that the settings name, migrated. A fault that an operator can mend ends the command in a line."""
    from pydantic import ValidationError

    from orthocall.server.db.database import UNAVAILABLE, Database
    from orthocall.server.db.migrate import migrate
    from orthocall.server.db.requirements import UnsuitableDatabaseError
    from orthocall.server.settings import Settings

    try:
        database = Database(Settings())
    except ValidationError as error:
        fault = error.errors()[0]
        stop(f"ORTHOCALL_{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}")
    try:
        migrate(database)
        yield database
    except UnsuitableDatabaseError as error:
        stop(str(error))
    except (OSError, *UNAVAILABLE) as error:
        stop(f"Cannot use the database {database.url}: {getattr(error, 'orig', error)}")
    finally:
        database.engine.dispose()


def check_and_start_logs() -> "Settings":
    """How a long-running command begins. A fault is one line here, where later it would be a traceback."""
    from orthocall.server.runtime.logs import configure_logs
    from orthocall.server.settings import Settings

    with open_database():
        settings = Settings()
    configure_logs(settings.log_level)
    return settings


def stop(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
