"""Which read of a plate is the current one, within a job and across jobs."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeAlias

import orjson
import sqlalchemy as sa

from orthocall.samples.reads import latest_reads, read_order, sample_layout
from orthocall.schemas.batch import Batch
from orthocall.schemas.validation import entry_key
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


def read_keys(job: JobRow, batch: Batch) -> list[str]:
    """A key for each entry, equal for reads of one plate. It is equal across jobs only if the samples match."""
    keys = {
        name: hashlib.sha256(orjson.dumps([job.project_id, name, sample_layout(plate) or job.id])).hexdigest()[:32]
        for name, plate in latest_reads(batch).items()
    }
    return [keys[entry_key(plate)[:3]] for plate in batch["plates"]]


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
        plates: defaultdict[str, list[_Read]] = defaultdict(list)
        for read in connection.execute(_READS.where(entries.c.read_key.in_(keys[start : start + _KEYS_AT_ONCE]))):
            plates[read.read_key].append(read)
        release_changed = []
        for reads in plates.values():
            current = _current_ids(reads)
            for read in reads:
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
    reads = connection.execute(_READS.where(entries.c.read_key == key)).all()
    rivals, this = _rivals(reads), [read for read in reads if read.id == entry_id]
    return rivals if any(read.id == entry_id for read in rivals) else this


def _rivals(reads: Sequence[_Read]) -> list[_Read]:
    """Only a numbered read supersedes one in an earlier job, so later jobs without a number stand alone."""
    last_numbered = max((read for read in reads if read.read is not None), key=lambda read: read.id, default=None)
    if last_numbered is None:
        return []
    return [read for read in reads if read.id <= last_numbered.id or read.job_id == last_numbered.job_id]


def _current_ids(reads: Sequence[_Read]) -> set[int]:
    rivals = _rivals(reads)
    alone = {read.id for read in reads} - {read.id for read in rivals}
    if not rivals:
        return alone
    latest = max(rivals, key=lambda read: (read_order(read.read), read.id))
    # A reviewer's pick holds until a later read arrives, which they have not seen.
    picks = [read for read in rivals if read.picked_at and read.picked_at >= latest.created_at]
    return alone | {max(picks, key=lambda read: read.picked_at, default=latest).id}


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
