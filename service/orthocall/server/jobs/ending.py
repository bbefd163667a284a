"""Cancelling and deleting jobs."""

import sqlalchemy as sa

from orthocall.schemas.key import Caller
from orthocall.server.assays.teaching import unteach_job
from orthocall.server.db.columns import now
from orthocall.server.jobs.attempts import finish_job
from orthocall.server.runtime.service import Service
from orthocall.server.store import events
from orthocall.server.store.errors import ConflictError
from orthocall.server.store.history import record_job_change
from orthocall.server.store.lookup import JobRow, lock_job
from orthocall.server.store.reads import lock_reads
from orthocall.server.store.sample_totals import forget_samples
from orthocall.server.store.succession import find_affected, settle_departure
from orthocall.server.store.tables.entries import entries, entry_id, wells
from orthocall.server.store.tables.jobs import UNFINISHED, job_deletions, job_labels, jobs
from orthocall.server.store.totals import recount_entries
from orthocall.server.store.unscreened import mark_unscreened
from orthocall.server.studies.copies import HAS_LINKED
from orthocall.server.studies.screening import screen_job


def cancel_job(service: Service, caller: Caller, job_id: str) -> JobRow:
    """The attempt guard does the rest: whoever is running the job can no longer start it or write its result."""
    with service.database.writing() as connection:
        job = lock_job(connection, caller.project_id, job_id)
        if job.status == "cancelled":
            return job
        if job.status not in UNFINISHED:
            raise ConflictError(f"Job {job_id} cannot be cancelled: its status is already {job.status}.")
        record_job_change(connection, caller, job.id, "cancel", None, {"status": job.status}, {"status": "cancelled"})
        return finish_job(connection, job, "cancelled") or job


def delete_job(service: Service, caller: Caller, job_id: str, reason: str) -> None:
    """Remove the job and all that it left, and record who did. Reads that it superseded return."""
    with service.disks.using_reserve(), service.database.writing() as connection:
        job = lock_job(connection, caller.project_id, job_id)
        replaced = jobs.c.replaced_by == job.id
        connection.execute(sa.select(jobs.c.id).where(replaced).with_for_update(key_share=True))
        lock_reads(connection, job.project_id)
        affected = find_affected(connection, job)
        events.job_deleted(connection, job)
        mark_unscreened(connection, (jobs.c.id == job.id) | replaced, HAS_LINKED)
        recount_entries(connection, job.project_id, (entries.c.job_id == job.id) & entries.c.current_read, -1)
        unteach_job(connection, job.project_id, job.id, caller.name, "was deleted")
        first, last = entry_id(job.number, 0), entry_id(job.number, job.plate_count - 1)
        connection.execute(jobs.update().where(replaced).values(replaced_by=job.replaced_by))
        connection.execute(jobs.delete().where(jobs.c.id == job.id))
        connection.execute(job_labels.delete().where(job_labels.c.job_number == job.number))
        connection.execute(wells.delete().where(wells.c.entry_id.between(first, last)))
        forget_samples(connection, job.project_id)
        settle_departure(connection, job, affected)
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
    screen_job(service, job)
