"""Room on the disks: knowing when there is none, and keeping enough to make more."""

import errno
import os
import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from orthocall.server.db.database import Database

# With less free than this a disk is full.
FULL_BYTES = 2 * 2**20
# A full disk is given this much of the reserve, for small writes such as signing in.
LEEWAY_BYTES = FULL_BYTES // 2
# Deleting a job from SQLite first takes about as much room as it will free, so the reserve grows with the database.
LEAST_RESERVE_BYTES = 8 * 2**20
MOST_RESERVE_BYTES = 512 * 2**20
POSTGRES_FULL_SECONDS = 30
ABANDONED_SECONDS = 24 * 3600
_REQUEST_FOLDER = "orthocall-request-"

DATA_DISK_FULL = "The disk that holds the database is full. Make room on it, or delete jobs, and try again."
TEMPORARY_DISK_FULL = "The server's temporary folder (TMPDIR) is full. Make room in it, and try again."


class DiskFullError(RuntimeError):
    pass


def describe_full_disk(error: BaseException) -> str | None:
    """None unless the error comes of a full disk."""
    cause = getattr(error, "orig", error)
    if isinstance(cause, DiskFullError):
        return str(cause)
    if isinstance(cause, psycopg.errors.DiskFull) or getattr(cause, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
        return DATA_DISK_FULL
    if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT):
        return TEMPORARY_DISK_FULL
    return None


@contextmanager
def request_folder() -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=_REQUEST_FOLDER) as folder:
            yield Path(folder)
    except OSError as error:
        if full := describe_full_disk(error):
            raise DiskFullError(full) from error
        raise


def remove_abandoned_folders() -> None:
    """Those of requests whose process was killed."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_REQUEST_FOLDER}*"):
        with suppress(OSError):
            if time.time() - folder.lstat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(folder)


class Disks:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._file = Path(str(database.url.database))
        self._reserve = self._file.with_name("reserve")
        self._lock = threading.Lock()
        self._postgres_full_until = 0.0

    def note(self, error: Exception) -> None:
        """Postgres's disk cannot be seen from here, so it counts as full for a while after a write has found it so."""
        if not self._database.is_sqlite and describe_full_disk(error) == DATA_DISK_FULL:
            self._postgres_full_until = time.monotonic() + POSTGRES_FULL_SECONDS

    def check_data_disk(self) -> None:
        if self._database.is_sqlite and _free(self._file.parent) < FULL_BYTES:
            raise DiskFullError(DATA_DISK_FULL)

    def check_both(self) -> None:
        self.check_data_disk()
        if time.monotonic() < self._postgres_full_until:
            raise DiskFullError(DATA_DISK_FULL)
        if _free(Path(tempfile.gettempdir())) < FULL_BYTES:
            raise DiskFullError(TEMPORARY_DISK_FULL)

    def keep_reserve(self) -> None:
        """Grow the reserve, to at most half of the room that there is, or give up a little of it to a full disk."""
        if not self._database.is_sqlite:
            return
        with self._lock:
            if _free(self._file.parent) < FULL_BYTES:
                self._empty_log()  # A write that failed leaves it at its largest.
            with suppress(OSError), self._reserve.open("ab", buffering=0) as reserve:
                held = reserve.tell()
                room = held + _free(self._file.parent)
                wanted = min(LEAST_RESERVE_BYTES + self._file.stat().st_size, MOST_RESERVE_BYTES, room // 2)
                if held > room - LEEWAY_BYTES:
                    reserve.truncate(max(room - LEEWAY_BYTES, 0))
                for _ in range((wanted - held) // 2**20):
                    reserve.write(os.urandom(2**20))  # Zeros take no room on a disk that compresses.

    @contextmanager
    def using_reserve(self) -> Iterator[None]:
        """For a deletion. SQLite keeps the room that it frees, for later jobs."""
        if not self._database.is_sqlite or _free(self._file.parent) > 2 * MOST_RESERVE_BYTES:
            yield
            return
        with self._lock:
            self._reserve.unlink(missing_ok=True)
            try:
                yield
            finally:
                self._empty_log()
        self.keep_reserve()

    def _empty_log(self) -> None:
        with suppress(sqlite3.OperationalError), self._database.connect() as connection:
            connection.connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _free(folder: Path) -> int:
    return shutil.disk_usage(folder).free
