"""The change feed: each change to a plate's released calls, numbered in the order that they were committed.

Whatever adds to it holds `lock_reads` until it commits, and numbers its rows on from the last. So a row is never
visible before those below it. A writer without the lock would break the primary key, and could still leave no gap.
"""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import sqlalchemy as sa
from pydantic import TypeAdapter

from orthocall.schemas.change import CallsChange, Changes
from orthocall.server.db.columns import Timestamp, now
from orthocall.server.db.database import is_postgres
from orthocall.server.db.paging import Number, PageRequest, read_cursor, write_cursor
from orthocall.server.store.errors import GoneError
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.revisions import new_mark
from orthocall.server.store.tables.changes import changes
from orthocall.server.store.tables.entries import IS_RELEASED, entries
from orthocall.server.store.tables.jobs import job_deletions, jobs

_AT_ONCE = 500
# The last change that was given, the last that there was, and `_seal` of those.
_CURSOR = TypeAdapter(tuple[Number, Number, str])
_OF_PROJECT = changes.c.project_id == sa.bindparam("project")
_HEAD = sa.select(sa.func.coalesce(sa.func.max(changes.c.number), 0)).where(_OF_PROJECT)
_MARK = sa.select(changes.c.mark).where(_OF_PROJECT, changes.c.number == sa.bindparam("head"))
_IS_DELETION = sa.bindparam("is_deletion", type_=sa.Boolean)
_NEW_ROWS = sa.select(
    entries.c.project_id,
    _HEAD.scalar_subquery() + sa.func.row_number().over(order_by=entries.c.id),
    sa.bindparam("new_mark", type_=sa.BigInteger),
    *entries.c["job_id", "position"],
    entries.c.version + sa.case((_IS_DELETION, 1), else_=0),
    sa.case((_IS_DELETION, sa.false()), else_=IS_RELEASED),
    _IS_DELETION,
    sa.bindparam("moment", type_=Timestamp),
)
_ITEMS = (
    sa.select(changes.c.job_id, changes.c.position.label("n"), *changes.c["version", "released", "deleted"])
    .add_columns(changes.c.changed_at, *entries.c["plate_id", "assay"], jobs.c.study)
    .add_columns(sa.func.coalesce(jobs.c.external_id, job_deletions.c.external_id).label("external_id"))
    .outerjoin_from(
        changes, entries, (entries.c.job_id == changes.c.job_id) & (entries.c.position == changes.c.position)
    )
    .outerjoin(jobs, jobs.c.id == changes.c.job_id)
    .outerjoin(job_deletions, job_deletions.c.id == changes.c.job_id)
    .where(_OF_PROJECT, changes.c.number.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(changes.c.number)
)


def add_entries(connection: sa.Connection, project_id: int, entry_ids: Sequence[int]) -> None:
    """As their rows now stand."""
    for start in range(0, len(entry_ids), _AT_ONCE):
        _add(connection, project_id, entries.c.id.in_(entry_ids[start : start + _AT_ONCE]))


def add_job(connection: sa.Connection, job: JobRow, *, is_deletion: bool = False) -> None:
    """Its released entries. Were the project named too, SQLite would walk all of that."""
    _add(connection, job.project_id, IS_RELEASED, entries.c.job_id == job.id, is_deletion=is_deletion)


def add_released(connection: sa.Connection, project_id: int, *which: sa.ColumnElement[bool]) -> None:
    """Those of the project's released entries that meet the conditions."""
    _add(connection, project_id, IS_RELEASED, entries.c.project_id == project_id, *which)


def _add(connection: sa.Connection, project_id: int, *which: sa.ColumnElement[bool], is_deletion: bool = False) -> None:
    values = {"project": project_id, "new_mark": new_mark(), "is_deletion": is_deletion, "moment": now()}
    connection.execute(changes.insert().from_select(list(changes.columns), _NEW_ROWS.where(*which)), values)


def read_changes(connection: sa.Connection, project_id: int, paging: PageRequest) -> Changes:
    """Call it in a transaction. Raises GoneError if what the cursor's holder has seen may be here no longer."""
    after = 0
    if paging.cursor and (cursor := read_cursor(paging, _CURSOR)):
        after, head, seal = cursor
        if seal != _seal(connection, project_id, after, head):
            raise GoneError(
                "This cursor is from before the database was restored, or from another project. "
                "Drop the calls that you have loaded, and start again with no cursor."
            )
    head = connection.execute(_HEAD, {"project": project_id}).scalar_one()
    last = min(after + paging.limit, head)
    rows = connection.execute(_ITEMS, {"project": project_id, "first": after + 1, "last": last}).mappings()
    items = [cast(CallsChange, dict(row)) for row in rows]
    return {"items": items, "next_cursor": write_cursor((last, head, _seal(connection, project_id, last, head)))}


def _seal(connection: sa.Connection, project_id: int, last: int, head: int) -> str:
    """It covers changes that are yet to be given, since a plate that was fetched meanwhile already shows them.

    A restore that loses one loses its mark. One into a new file or table shows, too, where it lost none.
    """
    if is_postgres(connection):
        home = connection.exec_driver_sql("SELECT 'changes'::regclass::oid").scalar()
    else:
        home = Path(str(connection.engine.url.database)).stat().st_ino
    mark = connection.scalar(_MARK, {"project": project_id, "head": head})
    return hashlib.sha256(f"{home} {project_id} {last} {head} {mark}".encode()).hexdigest()[:24]
