"""Running a job. Every write is guarded by the attempt, so a worker that was given up on can write nothing."""

import logging
from codecs import BOM_UTF8
from contextlib import AbstractContextManager, suppress
from functools import partial

import orjson
import sqlalchemy as sa

from orthocall.errors import InputError
from orthocall.schemas.batch import Batch
from orthocall.server.assays.registry import catch_up, last_change
from orthocall.server.assays.teaching import unteach_job
from orthocall.server.db.columns import now
from orthocall.server.db.database import UNAVAILABLE, is_postgres
from orthocall.server.runtime import threads
from orthocall.server.runtime.disks import describe_full_disk
from orthocall.server.runtime.processes import ChildDiedError, ChildStoppedError
from orthocall.server.runtime.service import Service, load_engine
from orthocall.server.runtime.task_queue import workflow_id
from orthocall.server.score.projects import score_for_project
from orthocall.server.store import events
from orthocall.server.store.inputs import load_input
from orthocall.server.store.labels import label_contents
from orthocall.server.store.lookup import JOB_COLUMNS, JobRow
from orthocall.server.store.reads import lock_reads
from orthocall.server.store.sample_totals import count_samples
from orthocall.server.store.sign_off import load_sign_off
from orthocall.server.store.storing import store_entries
from orthocall.server.store.succession import settle_arrival
from orthocall.server.store.tables.entries import entries
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.store.totals import Tally
from orthocall.server.studies.screening import hold_on_arrival, screen_batch, screen_job

SMALL_JOBS = "small_jobs"
LARGE_JOBS = "large_jobs"
RETRIED_JOBS = "retried_jobs"
# A job is given ORTHOCALL_JOB_SECONDS, and as much again for each of these.
WELLS_IN_A_SPELL, PLATES_IN_A_SPELL = 200_000, 2_000
logger = logging.getLogger(__name__)

_GUARDED_UPDATE = (
    jobs.update()
    .where(
        jobs.c.id == sa.bindparam("job_id"),
        jobs.c.attempt == sa.bindparam("held_attempt"),
        jobs.c.status == sa.bindparam("held_status"),
    )
    .returning(*JOB_COLUMNS)
)


def queue_for(job: JobRow) -> str:
    return LARGE_JOBS if job.large else RETRIED_JOBS if job.tries else SMALL_JOBS


def enqueue_job(service: Service, connection: sa.Connection, job: JobRow) -> None:
    service.queue.enqueue(connection, queue_for(job), job.id, job.attempt)


def run_queued(service: Service, job_id: str, attempt: int, *, turn: AbstractContextManager[object]) -> None:
    """The queue's task. If the database is away, the sweep takes the job up later."""
    with service.leases.holding(job_id, attempt), turn, suppress(*UNAVAILABLE):
        with service.database.writing() as connection:
            start = _GUARDED_UPDATE.values(status="running", tries=jobs.c.tries + 1, started_at=now(), touched_at=now())
            held = {"job_id": job_id, "held_attempt": attempt, "held_status": "queued"}
            job = connection.execute(start, held).first()
        if job:
            run_attempt(service, job)


def run_attempt(service: Service, job: JobRow, batch: Batch | None = None) -> JobRow | None:
    """Score a running job and store its result. Returns it as this attempt left it, if the attempt changed it."""
    counts = True
    with service.leases.holding(job.id, job.attempt), suppress(*UNAVAILABLE):
        try:
            service.disks.check_data_disk()
            load_engine()  # Compiling it is no part of the job's time.
            limit, is_wanted = _time_limit(service, job), partial(_is_wanted, service, job)
            # A job that has failed once may be what killed its worker, and must not take its neighbours down again.
            if job.large or job.tries > 1:
                return service.children.run_within(limit, is_wanted, _score_and_store, job, None)
            return threads.run_within(limit, is_wanted, partial(_score_and_store, service, job, batch))
        except InputError as error:
            with service.database.writing() as connection:
                return finish_job(connection, job, "failed", error=str(error))
        except ChildStoppedError:
            cause = f"it had not finished after {_time_limit(service, job):,.0f} seconds (see ORTHOCALL_JOB_SECONDS)"
        except ChildDiedError:
            cause = "the process that was scoring it died, perhaps for lack of memory"
        except Exception as error:
            if describe_full_disk(error):  # The job waits for room, however long that takes.
                service.stopping.wait(service.settings.stale_seconds / 4)
                cause, counts = "a disk was full", False
            elif isinstance(error, UNAVAILABLE):
                cause = "the database was unavailable, or could not store the result"
            else:
                logger.exception("Job met an error", extra={"facts": {"job_id": job.id}})
                cause = f"Orthocall met an error of its own ({type(error).__name__}), which is in the server's log"
        with service.database.writing() as connection:
            return retry_or_fail(service, connection, job, cause, counts)
    return None


def _time_limit(service: Service, job: JobRow) -> float:
    """Longer for each try, so that a machine that is merely slow gets there."""
    size = 1 + job.well_count / WELLS_IN_A_SPELL + job.plate_count / PLATES_IN_A_SPELL
    return float(service.settings.job_seconds * size * job.tries)


def _is_wanted(service: Service, job: JobRow) -> bool:
    """No longer, once it has been cancelled, deleted or given to another worker."""
    with suppress(*UNAVAILABLE), service.database.connect() as connection:
        ours = sa.exists().where(jobs.c.id == job.id, jobs.c.attempt == job.attempt, jobs.c.status != "cancelled")
        return bool(connection.scalar(sa.select(ours)))
    return True


def retry_or_fail(
    service: Service, connection: sa.Connection, job: JobRow, cause: str, counts: bool = True
) -> JobRow | None:
    """End the job's attempt, and queue another unless it has been started too often."""
    tries = job.tries - (not counts or _database_restarted_under(connection, job))  # No fault of the job's.
    if tries >= service.settings.max_tries:
        error = f"It was tried {tries} times. The last time, {cause}."
        return finish_job(connection, job, "failed", error=error)
    queued = _update_guarded(connection, job, status="queued", attempt=job.attempt + 1, tries=tries, touched_at=now())
    if queued:
        logger.warning("Job queued again: %s", cause, extra={"facts": {"job_id": job.id}})
        enqueue_job(service, connection, queued)
    return queued


def _database_restarted_under(connection: sa.Connection, job: JobRow) -> bool:
    if job.status != "running" or not is_postgres(connection):
        return False
    return bool(connection.scalar(sa.select(sa.func.pg_postmaster_start_time() > job.started_at)))


def finish_job(connection: sa.Connection, job: JobRow, status: str, **values: object) -> JobRow | None:
    finished = _update_guarded(connection, job, status=status, finished_at=now(), **values)
    if finished:
        events.job_finished(connection, finished)
    return finished


def writer_name(job: JobRow) -> str:
    """How Postgres lists the connection that is writing this attempt's result."""
    return f"orthocall {workflow_id(job.id, job.attempt)}"


def _score_and_store(service: Service, job: JobRow, batch: Batch | None) -> JobRow | None:
    if was_queued := batch is None:
        if not (sent := load_input(service.database, job.id, "batch")):  # The job has been deleted.
            return None
        batch = orjson.loads(sent.removeprefix(BOM_UTF8))
    assert batch is not None
    with service.database.connect() as connection:
        registry_seen = last_change(connection, job.project_id)
    scored = score_for_project(service.database, job.project_id, batch)
    summary = scored.summary  # Worked out here, before any lock is held.
    screened = screen_batch(service.database, job, batch, scored)
    with service.database.writing() as connection:
        if is_postgres(connection):
            connection.exec_driver_sql("SELECT set_config('application_name', %s, true)", (writer_name(job),))
        # This locks the job's row until the commit, so that nothing can take the attempt away meanwhile.
        if not (locked := _update_guarded(connection, job, touched_at=job.touched_at)):
            return None
        if job.replaces:
            _mark_replaced(connection, job)
        tally, rules = Tally(job.project_id), load_sign_off(connection, job.project_id)
        plate_statuses = store_entries(connection, job, batch, scored, tally, rules["require_approval"])
        label_contents(connection, job, batch)
        lock_reads(connection, job.project_id)
        tally.add_to_totals(connection)
        count_samples(connection, job.project_id, entries.c.job_id == job.id, 1)
        catch_up(connection, job.project_id, job.id, registry_seen)
        needs_screening = hold_on_arrival(connection, locked, screened)
        repeats, notes = settle_arrival(connection, job)
        if job.replaces:
            unteach_job(connection, job.project_id, job.replaces, job.submitted_by, "was scored again")
        counts = {"plate_statuses": plate_statuses, "conflict_count": len(summary["qc"]["replicate_conflicts"])}
        finished = finish_job(
            connection, job, "done", summary=summary, repeats=repeats, notes=[*job.notes, *notes], **counts
        )
    if needs_screening:
        screen_job(service, locked, was_queued=was_queued)
    return finished


def _mark_replaced(connection: sa.Connection, job: JobRow) -> None:
    standing = jobs.update().where(jobs.c.id == job.replaces, jobs.c.replaced_by.is_(None))
    if not connection.execute(standing.values(replaced_by=job.id)).rowcount:
        raise InputError(f"Job {job.replaces} was deleted, or scored again by another job, in the meantime.")


def _update_guarded(connection: sa.Connection, job: JobRow, **values: object) -> JobRow | None:
    """Change the job only if its attempt and status are still those of this row."""
    held = {"job_id": job.id, "held_attempt": job.attempt, "held_status": job.status}
    return connection.execute(_GUARDED_UPDATE, held | values).first()
