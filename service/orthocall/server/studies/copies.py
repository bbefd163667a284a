"""Marking the stored wells whose samples have one copy of a marker that was scored as diploid, as a male has of X."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from orthocall.samples.wells import LINKED
from orthocall.server.assays.tables import assays
from orthocall.server.db.database import upsert
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.tables.entries import entries, entry_id
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.store.tables.samples import holds

IS_LINKED = sa.exists().where(
    assays.c.project_id == entries.c.project_id, assays.c.name == entries.c.assay, assays.c.inheritance.in_(LINKED)
)
"""Of an entry: its calls can show a sex, or depend on one."""
HAS_LINKED = sa.exists().where(entries.c.job_id == jobs.c.id, IS_LINKED)
"""Of a job."""


def settle_copies(
    connection: sa.Connection, chosen: Sequence[JobRow], one_copy: Mapping[tuple[str, int], list[int]]
) -> set[int]:
    """Mark just those of the jobs' wells. Returns the entries that changed. Hold `lock_reads`."""
    numbers = {job.id: job.number for job in chosen}
    wanted = {
        (entry_id(numbers[job], n), position)
        for (job, n), positions in one_copy.items()
        if job in numbers
        for position in positions
    }
    marked: set[tuple[int, int]] = set()
    for job in chosen:
        in_job = holds.c.entry_id.between(entry_id(job.number, 0), entry_id(job.number, job.plate_count - 1))
        marked.update(
            map(tuple, connection.execute(sa.select(*holds.c["entry_id", "position"]).where(in_job, holds.c.one_copy)))
        )
    if changed := sorted(wanted ^ marked):
        insert = upsert(connection, holds)
        connection.execute(
            insert.on_conflict_do_update(
                index_elements=list(holds.primary_key), set_={"one_copy": insert.excluded.one_copy}
            ),
            [{"entry_id": well[0], "position": well[1], "one_copy": well in wanted} for well in changed],
        )
    return {entry for entry, _ in changed}
