"""What a watcher has seen and sent, in a SQLite file on its own machine.

A file is known by its bytes, so renaming or copying it sends nothing. They are kept until the server has them, since
an instrument may write over its last export during an outage.
"""

import hashlib
import os
import sqlite3
from pathlib import Path
from typing import Literal, NamedTuple

from orthocall.cli.watching.folder import WholeFile

State = Literal["waiting", "sent", "ended", "refused"]
_SCHEMA = """
PRAGMA auto_vacuum = FULL;
CREATE TABLE IF NOT EXISTS files (name BLOB PRIMARY KEY, stamp TEXT, digest TEXT);
CREATE TABLE IF NOT EXISTS exports (
    digest TEXT UNIQUE, name BLOB, size INTEGER, settings TEXT, state TEXT DEFAULT 'waiting', job_id TEXT, data BLOB
);
CREATE INDEX IF NOT EXISTS exports_by_state ON exports (state);
CREATE INDEX IF NOT EXISTS exports_by_name ON exports (name);
"""


class Export(NamedTuple):
    digest: str
    name: str
    job_id: str


class Ledger:
    def __init__(self, file: Path, settings: str) -> None:
        """What was refused under other `settings` is forgotten, and so is tried again."""
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._settings = settings
        self._database = sqlite3.connect(file, timeout=30)
        self._database.executescript(_SCHEMA)
        with self._database as database:
            outdated = "FROM exports WHERE state = 'refused' AND settings != ?"
            database.execute(f"DELETE FROM files WHERE digest IN (SELECT digest {outdated})", [settings])
            database.execute(f"DELETE {outdated}", [settings])
        rows = self._database.execute("SELECT name, stamp FROM files")
        self.stamps: dict[str, str] = {os.fsdecode(name): stamp for name, stamp in rows}

    def close(self) -> None:
        self._database.close()

    def pass_over(self, file: WholeFile) -> None:
        with self._database:
            self._remember(file, None)

    def add(self, file: WholeFile) -> str | None:
        """Queue it. If its bytes are queued or sent already, returns the name that they had."""
        digest = _digest(file.data)
        with self._database as database:
            self._remember(file, digest)
            database.execute("DELETE FROM exports WHERE digest = ? AND state = 'refused'", [digest])
            if first := database.execute("SELECT name FROM exports WHERE digest = ?", [digest]).fetchone():
                return os.fsdecode(first[0])
            row = digest, os.fsencode(file.name), len(file.data), file.data
            database.execute("INSERT INTO exports (digest, name, size, data) VALUES (?, ?, ?, ?)", row)
        return None

    def exports(self, state: State) -> list[Export]:
        """Oldest first."""
        rows = self._database.execute(
            "SELECT digest, name, job_id FROM exports WHERE state = ? ORDER BY rowid", [state]
        )
        return [Export(digest, os.fsdecode(name), job_id) for digest, name, job_id in rows]

    def data(self, export: Export) -> bytes | None:
        """None if another watcher of the folder has just sent it."""
        row = self._database.execute("SELECT data FROM exports WHERE digest = ?", [export.digest]).fetchone()
        return row[0] if row else None

    def job_of_beginning(self, export: Export, data: bytes) -> str | None:
        """The job that this file made when it held only the first of these bytes."""
        earlier = "SELECT digest, size, job_id FROM exports WHERE name = ? AND job_id NOT NULL ORDER BY rowid DESC"
        last = self._database.execute(earlier, [os.fsencode(export.name)]).fetchone()
        return last[2] if last and _digest(data[: last[1]]) == last[0] else None

    def mark(self, export: Export, state: State, job_id: str | None = None) -> None:
        with self._database as database:
            database.execute(
                "UPDATE exports SET state = ?, job_id = ?, settings = ?, data = NULL WHERE digest = ?",
                [state, job_id or export.job_id, self._settings, export.digest],
            )

    def last_ended(self) -> Export | None:
        """Of those that became jobs."""
        last = "SELECT digest, name, job_id FROM exports WHERE state = 'ended' AND job_id NOT NULL ORDER BY rowid DESC"
        row = self._database.execute(last).fetchone()
        return Export(row[0], os.fsdecode(row[1]), row[2]) if row else None

    def forget(self, export: Export) -> None:
        """Its files count as new again."""
        with self._database as database:
            for (name,) in database.execute("SELECT name FROM files WHERE digest = ?", [export.digest]).fetchall():
                self.stamps.pop(os.fsdecode(name), None)
            for table in ("files", "exports"):
                database.execute(f"DELETE FROM {table} WHERE digest = ?", [export.digest])

    def _remember(self, file: WholeFile, digest: str | None) -> None:
        self._database.execute("REPLACE INTO files VALUES (?, ?, ?)", [os.fsencode(file.name), file.stamp, digest])
        self.stamps[file.name] = file.stamp


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
