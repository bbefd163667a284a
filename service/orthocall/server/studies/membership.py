"""Which jobs make up a study. A study exists for as long as a job names it."""

from collections.abc import Sequence
from typing import cast

import sqlalchemy as sa

from orthocall.schemas.key import Caller
from orthocall.schemas.study import Study, StudyChoice
from orthocall.server.db.matching import contains
from orthocall.server.db.paging import BY_NAME, Page, PageRequest, cut_page, read_cursor
from orthocall.server.runtime.service import Service
from orthocall.server.store import feed
from orthocall.server.store.history import record_job_change
from orthocall.server.store.lookup import JobRow, find_job, lock_job
from orthocall.server.store.reads import lock_reads
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.store.unscreened import mark_unscreened
from orthocall.server.studies.copies import HAS_LINKED
from orthocall.server.studies.holds import announce, settle_holds, standing_mends


def list_studies(connection: sa.Connection, project_id: int, paging: PageRequest, search: str = "") -> Page[Study]:
    figures = (
        sa.func.count().label("jobs"),
        sa.cast(sa.func.sum(jobs.c.well_count), sa.BigInteger).label("well_count"),
        sa.func.max(jobs.c.created_at).label("last_job_at"),
    )
    query = (
        sa.select(jobs.c.study.label("name"), *figures)
        .where(jobs.c.project_id == project_id, jobs.c.study > (read_cursor(paging, BY_NAME) or ""))
        .where(contains(connection, search, jobs.c.study))
        .group_by(jobs.c.study)
        .order_by(jobs.c.study)
    )
    rows: Sequence[sa.RowMapping] = connection.execute(query.limit(paging.limit + 1)).mappings().all()
    page, next_cursor = cut_page(rows, paging, lambda row: row["name"])
    return {"items": [cast(Study, dict(row)) for row in page], "next_cursor": next_cursor}


def move_job(service: Service, caller: Caller, job_id: str, choice: StudyChoice) -> JobRow:
    """The old study's exclusions and acceptances stop applying to it, and the new one's start."""
    with service.database.writing() as connection:
        before = lock_job(connection, caller.project_id, job_id)
        if before.study == choice["study"]:
            return before
        lock_reads(connection, caller.project_id)
        mark_unscreened(connection, jobs.c.id == job_id, HAS_LINKED)  # The study that it leaves.
        connection.execute(jobs.update().where(jobs.c.id == job_id).values(study=choice["study"]))
        job, reason = find_job(connection, caller.project_id, job_id), choice.get("reason")
        record_job_change(connection, caller, job_id, "move", reason, {"study": before.study}, {"study": job.study})
        names = {mend.sample for mend in standing_mends(connection, [before, job])}
        announce(connection, caller, settle_holds(connection, [job], names), "Moved to another study", reason)
        feed.add_job(connection, job)  # Its calls are another study's.
        mark_unscreened(connection, jobs.c.id == job_id)
    return job
