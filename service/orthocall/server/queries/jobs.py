"""Lists of jobs."""

import sqlalchemy as sa

from orthocall.schemas.job import Job
from orthocall.server.db.matching import contains
from orthocall.server.db.paging import BY_DATE, Page, PageRequest, cut_page, read_cursor
from orthocall.server.queries.entries import plate_matches
from orthocall.server.queries.filters import JobFilter
from orthocall.server.queries.samples import of_sample
from orthocall.server.queries.search import Condition, Window, keep_to_indexes
from orthocall.server.store.labels import filter_labels
from orthocall.server.store.lookup import JOBS, describe_job
from orthocall.server.store.tables.entries import ENTRY_IDS_PER_JOB, entries, wells
from orthocall.server.store.tables.jobs import job_labels, jobs

JOB_NAMES = jobs.c.external_id, jobs.c.file_name


def list_jobs(connection: sa.Connection, project_id: int, filters: JobFilter, paging: PageRequest) -> Page[Job]:
    """Newest first."""
    keep_to_indexes(connection)
    window = Window(filters.since, filters.until, read_cursor(paging, BY_DATE))
    labels = filter_labels(filters.metadata or (), filters.assay, filters.instrument, filters.plate_id)
    columns = {jobs.c.status: filters.status, jobs.c.external_id: filters.external_id, jobs.c.study: filters.study}
    tests = [column == value for column, value in columns.items() if value is not None]
    for kind, label in labels:
        labelled = sa.select(job_labels.c.job_number).filter_by(project_id=project_id, kind=kind, label=label)
        tests.append(jobs.c.number.in_(labelled))
    if filters.sample is not None:
        numbers = sa.select(wells.c.entry_id // ENTRY_IDS_PER_JOB).where(*of_sample(project_id, filters.sample))
        tests.append(jobs.c.number.in_(numbers))
    if filters.search.strip():
        tests.append(job_matches(connection, project_id, filters.search))
    place = jobs.c.created_at, jobs.c.number
    rows = JOBS.where(jobs.c.project_id == project_id, *tests, *window.holds(*place)).order_by(*window.order(*place))
    found = connection.execute(rows.limit(paging.limit + 1)).all()
    page, next_cursor = cut_page(found, paging, lambda job: (job.created_at, job.number))
    return {"items": [describe_job(job) for job in page], "next_cursor": next_cursor}


def job_matches(connection: sa.Connection, project_id: int, text: str) -> Condition:
    own = contains(connection, text, *JOB_NAMES, jobs.c.study)
    return own | has_plate(project_id, plate_matches(connection, text))


def has_plate(project_id: int, *where: Condition) -> Condition:
    """For a row of `jobs`."""
    numbers = sa.select(entries.c.id // ENTRY_IDS_PER_JOB).where(entries.c.project_id == project_id, *where)
    return jobs.c.number.in_(numbers)
