"""Keeping a row for each sample name, with sums like those of totals.py, under the same lock."""

import sqlalchemy as sa

from orthocall.server.db.database import upsert
from orthocall.server.store.tables.entries import entries, wells
from orthocall.server.store.tables.totals import sample_totals

# A plate that failed says nothing of its samples.
_IS_TESTED = (wells.c.role == "sample") & wells.c.reason.is_distinct_from("plate_failed")
_IS_CALLED = wells.c.dosage.is_not(None) | (wells.c.reason == "absent")


def count_samples(
    connection: sa.Connection, project_id: int, which: sa.ColumnElement[bool], sign: int, *, all_reads: bool = False
) -> None:
    """Add these entries' wells to the sums, or with a `sign` of -1 take them out.

    Only current reads count, unless `all_reads`. Every name gets a row.
    """
    tested = _IS_TESTED if all_reads else _IS_TESTED & entries.c.current_read
    sums = (sign * sa.func.count().filter(condition) for condition in (tested, tested & _IS_CALLED))
    rows = (
        sa.select(sa.literal(project_id), wells.c.sample, *sums)
        .join_from(entries, wells, (wells.c.entry_id == entries.c.id) & (wells.c.run == 1))
        .where(which, wells.c.sample != "")
        .group_by(wells.c.sample)
    )
    insert = upsert(connection, sample_totals).from_select(["project_id", "sample", "tested", "called"], rows)
    added = {name: sample_totals.c[name] + insert.excluded[name] for name in ("tested", "called")}
    connection.execute(insert.on_conflict_do_update(index_elements=list(sample_totals.primary_key), set_=added))


def forget_samples(connection: sa.Connection, project_id: int) -> None:
    """Drop the names that no well has any more."""
    well = sa.select(1).where(wells.c.project_id == project_id, wells.c.sample == sample_totals.c.sample).limit(1)
    untested = sample_totals.c.project_id == project_id, sample_totals.c.call_rate.is_(None)
    connection.execute(sample_totals.delete().where(*untested, well.scalar_subquery().is_(None)))
