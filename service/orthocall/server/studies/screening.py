"""Finding mixtures among stored jobs, so that every route holds back their calls, and not only the exports.

A job is screened alone as it is stored. A study's jobs are then screened together, since each may have only a marker
or two: at once if the study is small, and otherwise by the worker, which takes a burst of jobs in one go.
"""

import sqlalchemy as sa

from orthocall.samples.judging import find_mixed_samples
from orthocall.samples.mixtures import FEWEST_BETWEEN
from orthocall.schemas.batch import Batch
from orthocall.scoring import ScoredBatch
from orthocall.server.assays.registry import load_assays
from orthocall.server.db.database import Database, upsert
from orthocall.server.runtime.periodic import logging_failure
from orthocall.server.runtime.service import Service
from orthocall.server.store.errors import NotFoundError
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.reads import lock_reads
from orthocall.server.store.tables.jobs import jobs as job_table
from orthocall.server.store.tables.samples import unscreened_studies
from orthocall.server.studies.holds import announce, settle_holds, standing_mends
from orthocall.server.studies.scope import is_large, jobs_of_study, load_scope

SCREEN_SECONDS = 5


def find_mixed_in_batch(database: Database, job: JobRow, batch: Batch, scored: ScoredBatch) -> set[str]:
    if len(names := {plate["assay"] for plate in batch["plates"]}) < FEWEST_BETWEEN:
        return set()
    with database.connect() as connection:
        assays = load_assays(connection, job.project_id, names)
    return find_mixed_samples({job.id: scored.plates()}, assays)


def hold_on_arrival(connection: sa.Connection, job: JobRow, mixed: set[str]) -> None:
    """For a job whose entries have just been written, and which no one has yet seen."""
    excluded = {mend.sample for mend in standing_mends(connection, [job])} if job.study else set()
    settle_holds(connection, [job], excluded, mixed)
    mark_unscreened(connection, job)


def mark_unscreened(connection: sa.Connection, job: JobRow) -> None:
    if job.study:
        insert = upsert(connection, unscreened_studies).values(project_id=job.project_id, study=job.study, mark=1)
        key = list(unscreened_studies.primary_key)
        connection.execute(
            insert.on_conflict_do_update(index_elements=key, set_={"mark": unscreened_studies.c.mark + 1})
        )


def screen_if_small(service: Service, job: JobRow, *, was_queued: bool = False) -> None:
    """Call it once the job's change is committed. Should it not finish, the worker takes the study up.

    A job from the queue leaves it to any of its study that is still queued, so that a burst pays for it once.
    """
    if job.study:
        with logging_failure("study screening"):
            if not (was_queued and _has_queued_jobs(service, job)):
                _screen(service, job.project_id, job.study, only_if_small=True)


def screen_studies(service: Service) -> None:
    """The worker's chore."""
    with service.database.connect() as connection:
        waiting = connection.execute(unscreened_studies.select()).all()
    for project_id, study, _ in waiting:
        with logging_failure("study screening"):
            _screen(service, project_id, study, only_if_small=False)


def _screen(service: Service, project_id: int, study: str, *, only_if_small: bool) -> None:
    marked = unscreened_studies.c.project_id == project_id, unscreened_studies.c.study == study
    with service.database.reading() as connection:
        mark = connection.scalar(sa.select(unscreened_studies.c.mark).where(*marked))
        jobs = _done_jobs(connection, project_id, study)
    if mark is None or (only_if_small and is_large(jobs)):
        return
    try:
        mixed = service.children.run(_find_mixed, jobs) if is_large(jobs) else _find_mixed(service, jobs)
    except NotFoundError:  # A job was deleted meanwhile. The mark stays.
        return
    with service.database.writing() as connection:
        lock_reads(connection, project_id)
        changed = settle_holds(connection, _done_jobs(connection, project_id, study), set(), mixed)
        announce(connection, None, changed, "Held back mixed DNA", f"Found among the jobs of study {study}.")
        connection.execute(unscreened_studies.delete().where(*marked, unscreened_studies.c.mark == mark))


def _has_queued_jobs(service: Service, job: JobRow) -> bool:
    of_study = job_table.c.project_id == job.project_id, job_table.c.study == job.study
    with service.database.connect() as connection:
        return bool(connection.scalar(sa.select(sa.exists().where(*of_study, job_table.c.status == "queued"))))


def _done_jobs(connection: sa.Connection, project_id: int, study: str) -> list[JobRow]:
    try:
        return [job for job in jobs_of_study(connection, project_id, study) if job.status == "done"]
    except NotFoundError:
        return []


def _find_mixed(service: Service, jobs: list[JobRow]) -> set[str]:
    if len(jobs) < 2:
        return set()
    scope = load_scope(service.database, jobs, with_sheet=False)
    return find_mixed_samples(scope.plates, scope.assays)
