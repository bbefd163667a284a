"""Screening stored jobs for mixed DNA and for sex, so that every route obeys what is found, and not only the exports.

A job is screened alone as it is stored. A study's jobs are then screened together, since each may have only a marker
or two, and again after whatever could change a sex: at once if they are small, and otherwise by the worker, which
takes a burst of jobs in one go.
"""

import time
from collections.abc import AsyncIterator

import sqlalchemy as sa
from anyio import to_thread
from fastapi import Request

from orthocall.samples.wells import Screened, needs_screening, screen_jobs
from orthocall.schemas.batch import Batch
from orthocall.scoring import ScoredBatch
from orthocall.server.db.database import Database
from orthocall.server.runtime.periodic import logging_failure
from orthocall.server.runtime.service import Service
from orthocall.server.store.errors import NotFoundError
from orthocall.server.store.lookup import JOBS, JobRow
from orthocall.server.store.reads import lock_reads
from orthocall.server.store.tables.jobs import jobs as job_table
from orthocall.server.store.tables.samples import unscreened
from orthocall.server.store.unscreened import mark_unscreened
from orthocall.server.studies.copies import HAS_LINKED, settle_copies
from orthocall.server.studies.holds import Row, announce, settle_holds, standing_mends
from orthocall.server.studies.scope import is_large, load_batch_scope, load_scope
from orthocall.server.web.dependencies import CurrentService

SCREEN_SECONDS = 5
_SECONDS_IN_A_REQUEST = 1
# Studies first, since an upgrade leaves every old job waiting.
_WAITING = unscreened.select().order_by(unscreened.c.job_id).limit(1000)
_others = job_table.alias("others")
_HAS_COMPANY = sa.exists().where(
    _others.c.project_id == job_table.c.project_id, _others.c.study == job_table.c.study, _others.c.id != job_table.c.id
)
_IS_OPEN = sa.select(_HAS_COMPANY | HAS_LINKED).select_from(job_table).where(job_table.c.id == sa.bindparam("job_id"))


def screen_batch(database: Database, job: JobRow, batch: Batch, scored: ScoredBatch) -> Screened:
    with database.connect() as connection:
        assays, facts = load_batch_scope(connection, job.project_id, job.study, batch)
    if not needs_screening(scored, assays):
        return Screened(set(), {})
    return screen_jobs({job.id: scored.plates()}, assays, facts)


def hold_on_arrival(connection: sa.Connection, job: JobRow, screened: Screened) -> bool:
    """For a job whose entries have just been written, and which no one has yet seen. Says if it needs `screen_job`."""
    excluded = {mend.sample for mend in standing_mends(connection, [job])} if job.study else set()
    settle_holds(connection, [job], excluded, screened.mixed)
    if screened.one_copy:
        settle_copies(connection, [job], screened.one_copy)
    # The sheet or the registry may have changed while it was scored.
    is_open = bool(connection.scalar(_IS_OPEN, {"job_id": job.id}))
    if is_open:
        mark_unscreened(connection, job_table.c.id == job.id)
    return is_open


def screen_job(service: Service, job: JobRow, *, was_queued: bool = False) -> None:
    """With its study, if that is small. Call it once the job's change is committed.

    A job from the queue leaves it to any of its study that is still queued, so that a burst pays for it once.
    """
    with logging_failure("screening"):
        if not (was_queued and job.study and _has_queued_jobs(service, job)):
            own = unscreened.c.study == job.study if job.study else unscreened.c.job_id == job.id
            _screen_waiting(service, _SECONDS_IN_A_REQUEST, unscreened.c.project_id == job.project_id, own)


async def screen_after_changes(request: Request, service: CurrentService) -> AsyncIterator[None]:
    """A dependency of routes that can change a sex. What is small is screened before they answer."""
    yield
    if request.method != "GET":
        own = unscreened.c.project_id == request.scope["caller"].project_id
        with logging_failure("screening"):
            await to_thread.run_sync(_screen_waiting, service, _SECONDS_IN_A_REQUEST, own)


def screen_studies(service: Service) -> None:
    """The worker's chore."""
    _screen_waiting(service, SCREEN_SECONDS, takes_large=True)


def _screen_waiting(
    service: Service, seconds: float, *which: sa.ColumnElement[bool], takes_large: bool = False
) -> None:
    deadline = time.monotonic() + seconds
    with service.database.connect() as connection:
        waiting = connection.execute(_WAITING.where(*which)).all()
    for scope in waiting:
        with logging_failure("screening"):
            _screen(service, scope, takes_large)
        if time.monotonic() > deadline:
            break


def _screen(service: Service, scope: Row, takes_large: bool) -> None:
    with service.database.connect() as connection:
        jobs = _done_jobs(connection, scope)
    if is_large(jobs) and not takes_large:
        return
    try:
        screened = service.children.run(_screen_stored, jobs) if is_large(jobs) else _screen_stored(service, jobs)
    except NotFoundError:  # A job was deleted meanwhile. The mark stays.
        return
    this = [column == scope._mapping[column] for column in unscreened.primary_key]
    with service.database.writing() as connection:
        lock_reads(connection, scope.project_id)
        if not connection.scalar(sa.select(sa.exists().where(*this))):  # Another has finished, on later facts.
            return
        standing = _done_jobs(connection, scope)
        why = f"Found among the jobs of study {scope.study}." if scope.study else None
        announce(
            connection, None, settle_holds(connection, standing, set(), screened.mixed), "Held back mixed DNA", why
        )
        seen = {job.id for job in jobs}
        halved = settle_copies(connection, [job for job in standing if job.id in seen], screened.one_copy)
        announce(connection, None, halved, "Changed which samples have one copy", why)
        connection.execute(unscreened.delete().where(*this, unscreened.c.mark == scope.mark))


def _has_queued_jobs(service: Service, job: JobRow) -> bool:
    of_study = job_table.c.project_id == job.project_id, job_table.c.study == job.study
    with service.database.connect() as connection:
        return bool(connection.scalar(sa.select(sa.exists().where(*of_study, job_table.c.status == "queued"))))


def _done_jobs(connection: sa.Connection, scope: Row) -> list[JobRow]:
    alone = (job_table.c.id == scope.job_id) & job_table.c.study.is_(None)
    query = JOBS.where(
        job_table.c.project_id == scope.project_id, job_table.c.study == scope.study if scope.study else alone
    )
    found = connection.execute(query.order_by(job_table.c.number))
    return [job for job in found if job.status == "done" and job.replaced_by is None]


def _screen_stored(service: Service, jobs: list[JobRow]) -> Screened:
    return screen_jobs(*load_scope(service.database, jobs, only_sexes=True)) if jobs else Screened(set(), {})
