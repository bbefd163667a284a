"""Keeping each plate's current read as `scoring/reads.py` would have it, while jobs come and go."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import sqlalchemy as sa

from orthocall.scoring.reads import Read, current_of, group_rivals
from orthocall.server.db.columns import now
from orthocall.server.db.database import take_lock
from orthocall.server.store import events
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.tables.entries import entries
from orthocall.server.store.tables.review import history

_Read: TypeAlias = sa.Row[*tuple[Any, ...]]
_KEYS_AT_ONCE = 500
_READS = sa.select(
    *entries.c["id", "job_id", "position", "read", "read_key", "created_at", "picked_at", "current_read", "released"]
)
_others = entries.alias("others")
_KEYS_SHARED_WITH_OTHER_JOBS = (
    sa.select(entries.c.read_key)
    .distinct()
    .where(
        entries.c.job_id == sa.bindparam("job_id"),
        sa.exists().where(_others.c.read_key == entries.c.read_key, _others.c.read >= 0),
        sa.exists().where(_others.c.read_key == entries.c.read_key, _others.c.job_id != entries.c.job_id),
    )
)


def lock_reads(connection: sa.Connection, project_id: int) -> None:
    """Take this before locking any entry, in a transaction that will call `settle_reads`."""
    take_lock(connection, f"reads of project {project_id}")


def shared_read_keys(connection: sa.Connection, job_id: str) -> Sequence[str]:
    """The job's plates whose current read depends on other jobs."""
    return connection.scalars(_KEYS_SHARED_WITH_OTHER_JOBS, {"job_id": job_id}).all()


def settle_reads_of_job(connection: sa.Connection, job: JobRow) -> None:
    """For a job whose entries have just been written."""
    lock_reads(connection, job.project_id)
    keys = shared_read_keys(connection, job.id)
    settle_reads(connection, job.project_id, keys, f"Job {job.id} read this plate again.", new_job_id=job.id)


def settle_reads(
    connection: sa.Connection,
    project_id: int,
    keys: Sequence[str],
    reason: str,
    new_job_id: str | None = None,
) -> None:
    """Work out the current reads afresh. Each entry that changes gets a new version and a line in its history."""
    for start in range(0, len(keys), _KEYS_AT_ONCE):
        rows = _load(connection, entries.c.read_key.in_(keys[start : start + _KEYS_AT_ONCE]))
        current = {current_of(rivals).id for rivals in group_rivals(map(_as_read, rows))}
        release_changed = []
        for read in rows:
            if read.current_read == (read.id in current):
                continue
            if read.job_id == new_job_id:  # No one has seen it yet.
                connection.execute(_flip(read))
            elif _flip_and_record(connection, project_id, read, reason):
                release_changed.append(read.id)
        if release_changed:
            events.released_calls_changed(connection, project_id, release_changed)


def rival_reads(connection: sa.Connection, entry_id: int) -> list[_Read]:
    """The reads, this entry among them, of which just one is current."""
    key = sa.select(_others.c.read_key).where(_others.c.id == entry_id).scalar_subquery()
    rows = {row.id: row for row in _load(connection, entries.c.read_key == key)}
    (rivals,) = (group for group in group_rivals(map(_as_read, rows.values())) if _as_read(rows[entry_id]) in group)
    return [rows[read.id] for read in rivals]


def _load(connection: sa.Connection, which: sa.ColumnElement[bool]) -> Sequence[_Read]:
    return connection.execute(_READS.where(which)).all()


def _as_read(row: _Read) -> Read:
    return Read(row.id, row.job_id, row.read_key, row.read, row.created_at, row.picked_at)


def _flip(read: _Read) -> sa.Update:
    return entries.update().where(entries.c.id == read.id).values(current_read=not read.current_read)


def _flip_and_record(connection: sa.Connection, project_id: int, read: _Read, reason: str) -> bool:
    """Returns whether that released the entry or withdrew it."""
    flip = _flip(read).values(version=entries.c.version + 1).returning(entries.c.version, entries.c.released)
    version, released = connection.execute(flip).one()
    connection.execute(
        history.insert().values(
            project_id=project_id,
            job_id=read.job_id,
            plate=read.position,
            version=version,
            action="supersede" if read.current_read else "reinstate",
            actor="Orthocall",
            created_at=now(),
            reason=reason,
            before={"current_read": read.current_read},
            after={"current_read": not read.current_read},
        )
    )
    return bool(released != read.released)
