"""Cancelling and deleting jobs."""

import sqlalchemy as sa

from orthocall.schemas.key import Caller
from orthocall.server.assays.teaching import unteach
from orthocall.server.db.columns import now
from orthocall.server.jobs.attempts import finish_job
from orthocall.server.runtime.service import Service
from orthocall.server.store import events
from orthocall.server.store.errors import ConflictError
from orthocall.server.store.lookup import JobRow, lock_job
from orthocall.server.store.reads import lock_reads, settle_reads, shared_read_keys
from orthocall.server.store.tables.entries import entries, entry_id, wells
from orthocall.server.store.tables.jobs import UNFINISHED, job_deletions, job_labels, jobs
from orthocall.server.store.tables.review import history
from orthocall.server.store.totals import subtract_job


def cancel_job(service: Service, caller: Caller, job_id: str) -> JobRow:
    """The attempt guard does the rest: whoever is running the job can no longer start it or write its result."""
    with service.database.writing() as connection:
        job = lock_job(connection, caller.project_id, job_id)
        if job.status == "cancelled":
            return job
        if job.status not in UNFINISHED:
            raise ConflictError(f"Job {job_id} cannot be cancelled: its status is already {job.status}.")
        connection.execute(
            history.insert().values(
                project_id=job.project_id,
                job_id=job.id,
                action="cancel",
                actor=caller.name,
                key_id=caller.key_id,
                created_at=now(),
                before={"status": job.status},
                after={"status": "cancelled"},
            )
        )
        return finish_job(connection, job, "cancelled") or job


def delete_job(service: Service, caller: Caller, job_id: str, reason: str | None) -> None:
    """Remove the job with its input, calls and history, and record who did. Reads that it superseded return."""
    with service.database.writing() as connection:
        job = lock_job(connection, caller.project_id, job_id)
        lock_reads(connection, job.project_id)
        read_keys = shared_read_keys(connection, job.id)
        if released := connection.scalars(
            sa.select(entries.c.id).where(entries.c.job_id == job.id, entries.c.released)
        ).all():
            events.released_calls_changed(connection, job.project_id, released, deleted=True)
        subtract_job(connection, job)
        first, last = entry_id(job.number, 0), entry_id(job.number, job.plate_count - 1)
        unteach(connection, caller, first, last, f"Job {job.id} was deleted.")
        connection.execute(jobs.delete().where(jobs.c.id == job.id))
        connection.execute(job_labels.delete().where(job_labels.c.job_number == job.number))
        connection.execute(wells.delete().where(wells.c.entry_id.between(first, last)))
        settle_reads(connection, job.project_id, read_keys, f"Job {job.id} was deleted.")
        connection.execute(
            job_deletions.insert().values(
                id=job.id,
                project_id=job.project_id,
                external_id=job.external_id,
                plate_count=job.plate_count,
                well_count=job.well_count,
                created_at=job.created_at,
                deleted_at=now(),
                deleted_by=caller.name,
                key_id=caller.key_id,
                reason=reason,
            )
        )
