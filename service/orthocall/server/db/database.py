"""Connections and transactions, on Postgres or a SQLite file."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import orjson
import psycopg
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from orthocall.server.settings import Settings

SQLITE_FILE = "orthocall.sqlite"
SQLITE_BUSY_SECONDS = 30
# The database cannot be reached or is too busy: worth trying again later. Bulk writes raise the drivers' own errors.
UNAVAILABLE = (sa.exc.OperationalError, sa.exc.TimeoutError, psycopg.OperationalError, sqlite3.OperationalError)
# Without these, a statement sent to a host that has vanished waits for hours.
_NOTICE_A_DEAD_SERVER = {
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "60000",
}
# Writers take a lock and then read what its last holder wrote, which a stricter default would hide from them.
_READ_COMMITTED = "SET default_transaction_isolation = 'read committed'"


class Database:
    """Connects only when first used."""

    def __init__(self, settings: Settings) -> None:
        self.is_sqlite = settings.database_url is None
        options: dict[str, Any]
        if settings.database_url is None:
            self.url = sa.URL.create("sqlite", database=str(settings.data_dir.expanduser().absolute() / SQLITE_FILE))
            options = {"max_overflow": -1, "connect_args": {"timeout": SQLITE_BUSY_SECONDS, "isolation_level": None}}
        else:
            url = sa.make_url(settings.database_url.get_secret_value())
            query = {**_NOTICE_A_DEAD_SERVER, **url.query, "client_encoding": "utf8"}
            self.url = url.set(drivername="postgresql+psycopg", query=query)
            options = {"max_overflow": 5, "pool_pre_ping": True}
        # Transactions are begun by hand below, so that a lone statement pays for none.
        self.engine = sa.create_engine(
            self.url,
            isolation_level="AUTOCOMMIT",
            pool_size=10,
            hide_parameters=True,
            json_serializer=to_json,
            json_deserializer=orjson.loads,
            **options,
        )
        configure = _configure_sqlite if self.is_sqlite else partial(_configure_postgres, settings)
        sa.event.listen(self.engine, "connect", configure)
        self._sqlite_writer = threading.Lock()

    def connect(self) -> sa.Connection:
        """A connection outside any transaction, for single statements."""
        return self.engine.connect()

    def connect_when_possible(self, give_up: threading.Event) -> Any:
        """A connection of the Postgres driver's own, outside our pool. It waits out an outage."""
        arguments, options = self.engine.dialect.create_connect_args(self.url)
        while True:
            try:
                connection: Any = self.engine.dialect.connect(*arguments, **options)
                connection.execute(_READ_COMMITTED)
                connection.commit()
                return connection
            except psycopg.OperationalError:
                if give_up.wait(1):
                    raise

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A transaction whose statements all see one moment. It must not write."""
        with self._transaction("BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that commits when the block ends, or rolls back if it raises."""
        if not self.is_sqlite:
            with self._transaction("BEGIN") as connection:
                yield connection
            return
        # SQLite's own wait sleeps in steps and is unfair; threads of one process queue here instead.
        if not self._sqlite_writer.acquire(timeout=SQLITE_BUSY_SECONDS):
            raise sqlite3.OperationalError("database is locked")
        try:
            with self._transaction("BEGIN IMMEDIATE") as connection:
                yield connection
        finally:
            self._sqlite_writer.release()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sa.Connection]:
        with self.engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection


def to_json(value: object) -> str:
    return orjson.dumps(value).decode()


def is_postgres(connection: sa.Connection) -> bool:
    return connection.dialect.name == "postgresql"


def upsert(connection: sa.Connection, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return postgresql.insert(table) if is_postgres(connection) else sqlite.insert(table)


def take_lock(connection: sa.Connection, name: str) -> None:
    """Wait for other transactions that took this name. On SQLite a writer is already alone."""
    if is_postgres(connection):
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", (f"orthocall {name}",))


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA cache_size = -32000")
    connection.execute("PRAGMA journal_size_limit = 64000000")


def _configure_postgres(settings: Settings, connection: psycopg.Connection[Any], _record: object) -> None:
    stalled = round(settings.stalled_transaction_seconds * 1000)
    connection.execute(f"SET idle_in_transaction_session_timeout = {stalled}; SET timezone = 'UTC'; SET jit = off")
    connection.execute(_READ_COMMITTED)
    connection.commit()
