"""Finding a project's jobs and entries. Another project's are not found."""

from typing import Any, TypeAlias, cast

import sqlalchemy as sa

from orthocall.schemas.job import Job
from orthocall.server.store.errors import ConflictError, NotFoundError
from orthocall.server.store.tables.entries import entry_id
from orthocall.server.store.tables.jobs import job_deletions, jobs

# A row of JOB_COLUMNS.
JobRow: TypeAlias = sa.Row[*tuple[Any, ...]]
JOB_COLUMNS = [column for column in jobs.columns if column is not jobs.c.summary]
JOBS = sa.select(*JOB_COLUMNS)
_ONE_JOB = JOBS.where(jobs.c.id == sa.bindparam("id"), jobs.c.project_id == sa.bindparam("project_id"))


def find_job(connection: sa.Connection, project_id: int, job_id: str) -> JobRow:
    """Raises NotFoundError."""
    if job := connection.execute(_ONE_JOB, {"id": job_id, "project_id": project_id}).first():
        return job
    deleted = job_deletions.select().where(job_deletions.c.id == job_id, job_deletions.c.project_id == project_id)
    if record := connection.execute(deleted).first():
        raise NotFoundError(f"This job was deleted by {record.deleted_by} at {record.deleted_at:%F %T} UTC.")
    raise NotFoundError(f"There is no job {job_id}.")


def lock_job(connection: sa.Connection, project_id: int, job_id: str) -> JobRow:
    """As `find_job`, and keeps other writers of its row waiting until the transaction ends."""
    # A lock that still lets others add to the job's history, which they may do while they hold `lock_reads`.
    this_job = sa.select(jobs.c.id).where(jobs.c.id == job_id, jobs.c.project_id == project_id)
    connection.execute(this_job.with_for_update(key_share=True))
    return find_job(connection, project_id, job_id)


def find_done_job(connection: sa.Connection, project_id: int, job_id: str) -> JobRow:
    """Raises NotFoundError, or ConflictError if the job has no result."""
    job = find_job(connection, project_id, job_id)
    if job.status == "done":
        return job
    advice = {"failed": job.error, "cancelled": "Submit the batch again."}.get(job.status, "Ask again shortly.")
    raise ConflictError(f"Job {job_id} has no result: its status is {job.status}. {advice}")


def find_entry_id(connection: sa.Connection, project_id: int, job_id: str, position: int) -> int:
    """Raises as `find_done_job` does, or NotFoundError if the job has no such entry."""
    job = find_done_job(connection, project_id, job_id)
    if not 0 <= position < job.plate_count:
        raise NotFoundError(f"There is no plate {position}: this job's are 0 to {job.plate_count - 1}.")
    return entry_id(job.number, position)


def describe_job(job: JobRow) -> Job:
    columns = job._mapping
    return cast(Job, {name: columns[name] for name in Job.__annotations__})
