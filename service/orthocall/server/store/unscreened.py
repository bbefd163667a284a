"""Noting which jobs' samples must be screened again. `studies/screening.py` does it."""

import sqlalchemy as sa

from orthocall.server.db.database import upsert
from orthocall.server.store.revisions import new_mark
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.store.tables.samples import unscreened


def mark_unscreened(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> None:
    """The jobs that meet the conditions, with their studies. Hold `lock_reads`."""
    own_id = sa.case((jobs.c.study.is_(None), jobs.c.id), else_="")
    scopes = sa.select(
        jobs.c.project_id, sa.func.coalesce(jobs.c.study, ""), own_id, sa.literal(new_mark(), sa.BigInteger)
    )
    insert = upsert(connection, unscreened).from_select(list(unscreened.columns), scopes.where(*which).distinct())
    key = list(unscreened.primary_key)
    connection.execute(insert.on_conflict_do_update(index_elements=key, set_={"mark": insert.excluded.mark}))
