"""Lists of jobs."""

import sqlalchemy as sa

from orthocall.schemas.job import Job
from orthocall.server.db.paging import BY_DATE, Page, PageRequest, cut_page, read_cursor
from orthocall.server.queries.filters import JobFilter
from orthocall.server.queries.samples import has_sample, of_sample
from orthocall.server.queries.search import Condition, Source, Window, keep_to_indexes, probe, search
from orthocall.server.store.labels import filter_labels
from orthocall.server.store.lookup import JOBS, describe_job
from orthocall.server.store.tables.entries import ENTRY_IDS_PER_JOB, wells
from orthocall.server.store.tables.jobs import job_labels, jobs


def list_jobs(connection: sa.Connection, project_id: int, filters: JobFilter, paging: PageRequest) -> Page[Job]:
    """Newest first."""
    keep_to_indexes(connection)
    window = Window(filters.since, filters.until, read_cursor(paging, BY_DATE))
    labels = filter_labels(filters.metadata or (), filters.assay, filters.instrument, filters.plate_id)
    columns = {jobs.c.status: filters.status, jobs.c.external_id: filters.external_id}
    sources = [_by_label(project_id, window, *label) for label in labels]
    sources += [_by_column(project_id, window, key == value) for key, value in columns.items() if value is not None]
    sources = sources or [_by_column(project_id, window, sa.true())]
    if filters.sample is not None:
        sources.append(_by_sample(project_id, filters.sample))
    found = search(connection, jobs.c.created_at, jobs.c.number, window, sources, paging.limit + 1)
    page, next_cursor = cut_page(found, paging)
    listed = JOBS.where(jobs.c.number.in_([number for _, number in page]))
    rows = sorted(connection.execute(listed), key=lambda job: (job.created_at, job.number), reverse=True)
    return {"items": [describe_job(job) for job in rows], "next_cursor": next_cursor}


def _by_column(project_id: int, window: Window, test: Condition) -> Source:
    walk = window.walk(jobs.c.created_at, jobs.c.number, jobs.c.project_id == project_id, test)
    return Source(walk.limit, test)


def _by_label(project_id: int, window: Window, kind: str, label: str) -> Source:
    labels = job_labels.c
    where = [labels.project_id == project_id, labels.kind == kind, labels.label == label]
    walk = window.walk(labels.created_at, labels.job_number, *where)
    return Source(walk.limit, probe(*where, labels.created_at == jobs.c.created_at, labels.job_number == jobs.c.number))


def _by_sample(project_id: int, sample: str) -> Source:
    numbers = sa.select((wells.c.entry_id // ENTRY_IDS_PER_JOB).label("id")).where(*of_sample(project_id, sample))
    first = jobs.c.number * ENTRY_IDS_PER_JOB
    in_job = wells.c.entry_id.between(first, first + jobs.c.plate_count)
    return Source(numbers.limit, has_sample(project_id, sample, in_job), in_order=False)
